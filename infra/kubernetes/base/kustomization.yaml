apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [api.yaml, worker.yaml]
images:
  - { name: lastro, newTag: 0.2.0 }
patches:
  - path: process.yaml
    target: { kind: Deployment }
