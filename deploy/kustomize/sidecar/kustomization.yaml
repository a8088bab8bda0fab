# Adds the Sidegate sidecar to each workload that has the label `sidegate/agent`.
# Put the label on its pod template too: there, its value names the agent.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [sidecar.yaml]
replacements:
  - source: {kind: Pod, name: sidegate-sidecar, fieldPath: "spec.initContainers.[name=sidegate]"}
    targets:
      - select: {group: apps, labelSelector: sidegate/agent}
        fieldPaths: ["spec.template.spec.initContainers.[name=sidegate]"]
        options: {create: true}
      - select: {kind: Job, labelSelector: sidegate/agent}
        fieldPaths: ["spec.template.spec.initContainers.[name=sidegate]"]
        options: {create: true}
      - select: {kind: CronJob, labelSelector: sidegate/agent}
        fieldPaths: ["spec.jobTemplate.spec.template.spec.initContainers.[name=sidegate]"]
        options: {create: true}
      - select: {kind: Pod, labelSelector: sidegate/agent}
        fieldPaths: ["spec.initContainers.[name=sidegate]"]
        options: {create: true}
  - source: {kind: Pod, name: sidegate-sidecar, fieldPath: "spec.volumes.[name=sidegate-data]"}
    targets:
      - select: {group: apps, labelSelector: sidegate/agent}
        fieldPaths: ["spec.template.spec.volumes.[name=sidegate-data]"]
        options: {create: true}
      - select: {kind: Job, labelSelector: sidegate/agent}
        fieldPaths: ["spec.template.spec.volumes.[name=sidegate-data]"]
        options: {create: true}
      - select: {kind: CronJob, labelSelector: sidegate/agent}
        fieldPaths: ["spec.jobTemplate.spec.template.spec.volumes.[name=sidegate-data]"]
        options: {create: true}
      - select: {kind: Pod, labelSelector: sidegate/agent}
        fieldPaths: ["spec.volumes.[name=sidegate-data]"]
        options: {create: true}
  - source: {kind: Pod, name: sidegate-sidecar, fieldPath: "spec.volumes.[name=sidegate-identity]"}
    targets:
      - select: {group: apps, labelSelector: sidegate/agent}
        fieldPaths: ["spec.template.spec.volumes.[name=sidegate-identity]"]
        options: {create: true}
      - select: {kind: Job, labelSelector: sidegate/agent}
        fieldPaths: ["spec.template.spec.volumes.[name=sidegate-identity]"]
        options: {create: true}
      - select: {kind: CronJob, labelSelector: sidegate/agent}
        fieldPaths: ["spec.jobTemplate.spec.template.spec.volumes.[name=sidegate-identity]"]
        options: {create: true}
      - select: {kind: Pod, labelSelector: sidegate/agent}
        fieldPaths: ["spec.volumes.[name=sidegate-identity]"]
        options: {create: true}
