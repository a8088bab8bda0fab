apiVersion: v1
kind: Service
metadata:
  {{- include "sidegate.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "sidegate.selector" . | nindent 4 }}
  ports:
    - {name: api, port: 7420, targetPort: api}
