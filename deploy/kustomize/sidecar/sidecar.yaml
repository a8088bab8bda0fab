# Never applied: kustomization.yaml copies the container and its volumes from here.
apiVersion: v1
kind: Pod
metadata:
  name: sidegate-sidecar
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  initContainers:
    - name: sidegate
      image: sidegate:0.5.0
      # A native sidecar: it starts before the agent, and stops after it.
      restartPolicy: Always
      args:
        - sidecar
        # Only this pod can ask for decisions. Probes come to the pod's address.
        - --listen=127.0.0.1:7411
        - --ops-listen=0.0.0.0:7412
        - --data=/var/lib/sidegate
        - --ephemeral
        - --token-file=/var/run/sidegate/token
        - --log-format=json
      env:
        - {name: SIDEGATE_CONTROL, value: "https://sidegate.sidegate.svc:7420"}
        - {name: SIDEGATE_CA_FILE, value: /var/run/sidegate/ca.crt}
        - name: SIDEGATE_AGENT
          valueFrom:
            fieldRef: {fieldPath: "metadata.labels['sidegate/agent']"}
        - name: SIDEGATE_NAME
          valueFrom:
            fieldRef: {fieldPath: metadata.name}
      ports:
        - {name: sidegate-ops, containerPort: 7412}
      # The agent starts once the sidecar has its policy.
      startupProbe:
        httpGet: {path: /readyz, port: 7412}
        periodSeconds: 1
        failureThreshold: 600
      # It does not depend on the control plane.
      livenessProbe:
        httpGet: {path: /healthz, port: 7412}
        timeoutSeconds: 5
        failureThreshold: 6
      resources:
        requests: {cpu: 20m, memory: 32Mi}
        limits: {memory: 768Mi}
      securityContext:
        runAsNonRoot: true
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
        seccompProfile: {type: RuntimeDefault}
      volumeMounts:
        - {name: sidegate-data, mountPath: /var/lib/sidegate}
        - {name: sidegate-identity, mountPath: /var/run/sidegate, readOnly: true}
  # Mount neither in the agent's container.
  volumes:
    # The snapshot, and a journal spool of up to 256 MiB.
    - name: sidegate-data
      emptyDir: {sizeLimit: 1Gi}
    - name: sidegate-identity
      projected:
        sources:
          - serviceAccountToken: {audience: sidegate, expirationSeconds: 3600, path: token}
          - configMap: {name: sidegate-ca}
