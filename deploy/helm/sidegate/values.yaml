image:
  # Build it from deploy/Dockerfile, and push it where the cluster can pull it.
  repository: sidegate
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# More than one needs PostgreSQL.
replicas: 1

postgres:
  # A Secret that holds a URL such as postgres://USER:PASSWORD@HOST/NAME?sslmode=verify-full.
  # Without one, the store is SQLite on a volume.
  existingSecret: ""
  key: url

# The volume for SQLite. It outlives `helm uninstall`.
volume:
  # The journal takes up to 4 GiB unless --journal-max-size says otherwise.
  size: 10Gi
  storageClass: ""
  existingClaim: ""

# The namespaces that run agents, which must exist. The network policy admits their sidecars, and
# each gets the ConfigMap `sidegate-ca` if the chart makes the certificate.
agentNamespaces: []

# What a new store starts with for agents that its policy does not name: deny or open.
unknownAgents: deny

adminToken:
  # A Secret with the first admin token. Without one, the chart makes one and keeps it across upgrades.
  existingSecret: ""
  key: token

tls:
  # Turn it off only if a mesh encrypts the traffic.
  enabled: true
  # A Secret with tls.crt and tls.key, as cert-manager writes. Renewals are served without a restart.
  # Without one, the chart makes an authority and a certificate, good for ten years.
  existingSecret: ""

workloadIdentity:
  # Lets sidecars sign in with service-account tokens. It makes a ClusterRole for TokenReview.
  enabled: true
  audience: sidegate

networkPolicy:
  enabled: true
  # Others that may connect, as NetworkPolicy peers: an ingress controller, say, or a CI runner.
  extraPeers: []

monitoring:
  # Monitors for the control plane and the sidecars, and alert rules. Needs the Prometheus Operator.
  enabled: false
  # Where Prometheus runs, for the network policy.
  namespace: monitoring
  # The labels by which Prometheus selects monitors and rules.
  labels: {}

# Use "[::]" in a cluster whose pods have IPv6 addresses.
listenHost: 0.0.0.0

# More for `sidegate control`, such as --journal-max-age=90d, or SIDEGATE_WEBHOOK_SECRET from a Secret.
extraArgs: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 2Gi}

podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}

# Where the platform assigns ids, as OpenShift does, set the three numbers to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
