{{- if and .Values.tls.enabled (not .Values.tls.existingSecret) }}
{{- $name := include "sidegate.tlsSecret" . }}
{{- $data := lookup "v1" "Secret" .Release.Namespace $name | dig "data" dict }}
{{- if not $data }}
  {{- /* The authority signs this one certificate, and its key is not kept. localhost is for port-forward. */}}
  {{- $host := include "sidegate.host" . }}
  {{- $hosts := list $host (printf "%s.cluster.local" $host) (trimSuffix ".svc" $host) .Release.Name "localhost" }}
  {{- $authority := genCA "Sidegate authority" 3650 }}
  {{- $pair := genSignedCert "Sidegate control plane" (list "127.0.0.1") $hosts 3650 $authority }}
  {{- $data = dict "ca.crt" (b64enc $authority.Cert) "tls.crt" (b64enc $pair.Cert) "tls.key" (b64enc $pair.Key) }}
{{- end }}
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "sidegate.labels" . | nindent 4 }}
data: {{ toJson $data }}
{{- range append .Values.agentNamespaces .Release.Namespace | uniq }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $.Release.Name }}-ca
  namespace: {{ quote . }}
  labels:
    {{- include "sidegate.labels" $ | nindent 4 }}
data:
  ca.crt: {{ get $data "ca.crt" | b64dec | quote }}
{{- end }}
{{- end }}
