{{- if .Values.monitoring.enabled }}
{{- $metadata := include "sidegate.metadata" . | fromYaml | merge (dict "labels" (deepCopy .Values.monitoring.labels)) }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{ toJson $metadata }}
spec:
  selector:
    matchLabels:
      {{- include "sidegate.selector" . | nindent 6 }}
  endpoints:
    - port: api
      scheme: {{ include "sidegate.scheme" . }}
      {{- if .Values.tls.enabled }}
      tlsConfig:
        serverName: {{ include "sidegate.host" . }}
        ca:
          secret: {name: {{ include "sidegate.tlsSecret" . | quote }}, key: ca.crt}
      {{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{ toJson $metadata }}
spec:
  namespaceSelector:
    matchNames: {{ append .Values.agentNamespaces .Release.Namespace | uniq | toJson }}
  selector:
    matchExpressions:
      - {key: sidegate/agent, operator: Exists}
  podMetricsEndpoints:
    # A pod whose sidecar is not ready is still Pending, and is the one to hear about.
    - {port: sidegate-ops, filterRunning: false}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{ toJson $metadata }}
spec:
  {{- .Files.Get "alerts.yaml" | nindent 2 }}
{{- end }}
