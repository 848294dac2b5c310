# For the Prometheus Operator, which ignores the pods' scrape annotations.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: lastro
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: lastro }
  podMetricsEndpoints:
    - { port: metrics, path: /actuator/prometheus, interval: 15s }
