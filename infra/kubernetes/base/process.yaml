# What the two roles have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: each
spec:
  template:
    metadata:
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9080", prometheus.io/path: /actuator/prometheus }
    spec:
      # The pause before the stop, then the drain of up to 25 s, then closing the connections.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      # A service named lastro-api would otherwise become a set of LASTRO_API_* settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      volumes:
        - { name: tmp, emptyDir: {} }
      containers:
        - name: lastro
          image: lastro
          env:
            # For Prometheus. The port takes no key, and no Service exposes it.
            - { name: MANAGEMENT_SERVER_ADDRESS, value: 0.0.0.0 }
          envFrom:
            - secretRef: { name: lastro }
          ports:
            - { name: http, containerPort: 8080 }
            - { name: metrics, containerPort: 9080 }
          # Liveness asks only whether the process is stuck: a restart mends no outage of PostgreSQL or RabbitMQ.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /ready, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          # For the models' native libraries, and the files being parsed.
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
