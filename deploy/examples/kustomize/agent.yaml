apiVersion: v1
kind: ServiceAccount
metadata:
  name: billing-bot
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: billing-bot
  labels: {sidegate/agent: billing-bot}
spec:
  selector:
    matchLabels: {app: billing-bot}
  template:
    metadata:
      labels: {app: billing-bot, sidegate/agent: billing-bot}
    spec:
      serviceAccountName: billing-bot
      automountServiceAccountToken: false
      containers:
        # Hooks, the MCP proxy and the Python client find the sidecar at 127.0.0.1:7411 by default.
        - name: agent
          image: your-agent:1.0
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
