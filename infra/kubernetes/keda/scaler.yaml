apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: lastro-worker
spec:
  scaleTargetRef: { name: lastro-worker }
  minReplicaCount: 1
  # Each worker takes up to 21 of PostgreSQL's connections, so eight take 168.
  maxReplicaCount: 8
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleUp:
          stabilizationWindowSeconds: 60
          policies:
            - { type: Pods, value: 1, periodSeconds: 60 }
        scaleDown:
          stabilizationWindowSeconds: 600
          policies:
            - { type: Pods, value: 1, periodSeconds: 120 }
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring:9090
        threshold: "1"
        # With nothing scraped, the scaler fails and leaves the fleet as it is. It would otherwise read 0.
        ignoreNullValues: "false"
        # A backlog behind a closed gate is not for want of workers. While one holds work up, the query asks for as
        # many as there are, so nobody is added to rush the dependency when it returns.
        query: |
          (
            max(lastro_workers_recommended)
              unless on () (max(lastro_worker_concurrency_limit) == 0)
              unless on () (min(lastro_model_up) == 0 and max(lastro_lane_waiting) > 0)
          )
          or count(lastro_worker_concurrency_limit{lane="bulk"})
