{{- if not .Values.adminToken.existingSecret }}
{{- $name := include "sidegate.adminSecret" . }}
{{- $kept := lookup "v1" "Secret" .Release.Namespace $name | dig "data" .Values.adminToken.key "" }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "sidegate.labels" . | nindent 4 }}
  # The token stays valid in the store, which outlives the release.
  annotations:
    helm.sh/resource-policy: keep
data:
  {{ quote .Values.adminToken.key }}: {{ $kept | default (printf "sg_%s" (randAlphaNum 64 | sha256sum) | b64enc) }}
{{- end }}
