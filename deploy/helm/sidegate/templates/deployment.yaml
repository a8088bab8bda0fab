{{- $postgres := .Values.postgres.existingSecret }}
{{- $scheme := include "sidegate.scheme" . | upper }}
{{- if and (gt (int .Values.replicas) 1) (not $postgres) }}
{{- fail "several replicas need PostgreSQL: set postgres.existingSecret" }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "sidegate.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    {{- if $postgres }}
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
    {{- else }}
    type: Recreate
    {{- end }}
  selector:
    matchLabels:
      {{- include "sidegate.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "sidegate.labels" . | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      serviceAccountName: {{ .Release.Name | quote }}
      automountServiceAccountToken: {{ .Values.workloadIdentity.enabled }}
      enableServiceLinks: false
      securityContext: {{ toJson .Values.podSecurityContext }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets: {{ toJson . }}
      {{- end }}
      {{- range $key := list "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $key }}
      {{ $key }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      {{- if $postgres }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "sidegate.selector" $ | nindent 14 }}
        {{- end }}
      {{- end }}
      containers:
        - name: control
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - control
            - "--listen={{ .Values.listenHost }}:7420"
            - --unknown-agents={{ .Values.unknownAgents }}
            - --log-format=json
            {{- if .Values.tls.enabled }}
            - --tls-cert=/etc/sidegate/tls/tls.crt
            - --tls-key=/etc/sidegate/tls/tls.key
            {{- else }}
            - --insecure-plaintext
            {{- end }}
            {{- if .Values.workloadIdentity.enabled }}
            - {{ printf "--kubernetes-audience=%s" .Values.workloadIdentity.audience | quote }}
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          # The store is named here, so that `kubectl exec … sidegate control dump -` finds it too.
          env:
            - {name: SIDEGATE_DATA, value: /var/lib/sidegate}
            {{- if $postgres }}
            - name: SIDEGATE_DATABASE
              valueFrom:
                secretKeyRef: {name: {{ quote $postgres }}, key: {{ quote .Values.postgres.key }}}
            {{- end }}
            - name: SIDEGATE_ADMIN_TOKEN
              valueFrom:
                secretKeyRef:
                  name: {{ include "sidegate.adminSecret" . | quote }}
                  key: {{ quote .Values.adminToken.key }}
            {{- range .Values.extraEnv }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: api, containerPort: 7420}
          # It listens once it has read the whole store.
          startupProbe:
            httpGet: {path: /healthz, port: api, scheme: {{ $scheme }}}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /readyz, port: api, scheme: {{ $scheme }}}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /healthz, port: api, scheme: {{ $scheme }}}
            timeoutSeconds: 5
            failureThreshold: 6
          {{- if $postgres }}
          # Lets the Service stop sending connections before the replica stops taking them.
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          {{- end }}
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            {{- if not $postgres }}
            - {name: data, mountPath: /var/lib/sidegate}
            # For SQLite's temporary files.
            - {name: tmp, mountPath: /tmp}
            {{- end }}
            {{- if .Values.tls.enabled }}
            - {name: tls, mountPath: /etc/sidegate/tls, readOnly: true}
            {{- end }}
            {{- range .Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        {{- if not $postgres }}
        - name: data
          persistentVolumeClaim:
            claimName: {{ .Values.volume.existingClaim | default .Release.Name | quote }}
        - {name: tmp, emptyDir: {}}
        {{- end }}
        {{- if .Values.tls.enabled }}
        - name: tls
          secret:
            secretName: {{ include "sidegate.tlsSecret" . | quote }}
        {{- end }}
        {{- range .Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
