# The same pod as ../agent.yaml, with the sidecar added by the component.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: agents
resources: [agent.yaml]
components: [../../kustomize/sidecar]
images:
  # Where you pushed the image.
  - {name: sidegate, newName: sidegate, newTag: 0.5.0}
