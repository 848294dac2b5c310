apiVersion: apps/v1
kind: Deployment
metadata:
  name: lastro-api
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: lastro, app.kubernetes.io/component: api }
  template:
    metadata:
      labels: { app.kubernetes.io/name: lastro, app.kubernetes.io/component: api }
    spec:
      containers:
        - name: lastro
          args: [api]
          # Requests keep arriving until every proxy has heard that the pod is going.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          # The limit allows for the three models that check and judge answers, which are loaded when there is a chat model.
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 4Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: lastro-api
spec:
  selector: { app.kubernetes.io/name: lastro, app.kubernetes.io/component: api }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lastro-api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: lastro, app.kubernetes.io/component: api }
