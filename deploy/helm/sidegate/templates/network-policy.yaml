{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "sidegate.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "sidegate.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {port: api}
      from:
        - podSelector: {}
        {{- with .Values.agentNamespaces }}
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson . }}}
          podSelector:
            matchExpressions:
              - {key: sidegate/agent, operator: Exists}
        {{- end }}
        {{- if .Values.monitoring.enabled }}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ quote .Values.monitoring.namespace }}}
        {{- end }}
        {{- range .Values.networkPolicy.extraPeers }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
