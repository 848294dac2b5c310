# It has no `replicas`, so that applying it does not undo what a scaler decided.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: lastro-worker
spec:
  # During an outage the scaler asks for as many workers as it sees, and would keep each surge pod for good.
  strategy:
    rollingUpdate: { maxSurge: 0, maxUnavailable: 1 }
  selector:
    matchLabels: { app.kubernetes.io/name: lastro, app.kubernetes.io/component: worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: lastro, app.kubernetes.io/component: worker }
    spec:
      containers:
        - name: lastro
          args: [worker]
          # The limit on processors is also how many threads the model gets. The memory allows for three file parsers.
          resources:
            requests: { cpu: "2", memory: 1536Mi }
            limits: { cpu: "2", memory: 3Gi }
