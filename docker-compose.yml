# The API, two workers, PostgreSQL and RabbitMQ on one machine. docs/deploying.md tells how to run it.
name: lastro

x-lastro: &lastro
  image: lastro:0.2.0
  restart: unless-stopped
  # Longer than the drain, lastro.worker.drain-timeout.
  stop_grace_period: 40s
  # Passes on Lastro's own settings, such as LASTRO_MODELS_*. The variables below take precedence.
  env_file:
    - { path: .env, required: false }
  environment:
    # For Prometheus. The port is not published, so only the other containers reach it.
    MANAGEMENT_SERVER_ADDRESS: 0.0.0.0
    LASTRO_ADMIN_KEY: ${LASTRO_ADMIN_KEY:?set it to a long random string}
    LASTRO_BROKER_MANAGEMENT_URL: http://rabbitmq:15672
    SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/lastro
    SPRING_DATASOURCE_USERNAME: lastro
    SPRING_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long random string}
    SPRING_RABBITMQ_HOST: rabbitmq
    SPRING_RABBITMQ_USERNAME: lastro
    SPRING_RABBITMQ_PASSWORD: ${RABBITMQ_PASSWORD:?set it to a long random string}
  depends_on:
    postgres: { condition: service_healthy }
    rabbitmq: { condition: service_healthy }
  healthcheck:
    # Needs no HTTP client in the image.
    test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/8080 && printf "GET /ready HTTP/1.0\r\n\r\n" >&3 && head -1 <&3 | grep -q " 200"']
    interval: 10s
    timeout: 5s
    start_period: 2m

services:
  api:
    <<: *lastro
    build: { context: ., dockerfile: infra/Dockerfile }
    command: [api]
    ports: ["127.0.0.1:8080:8080"]

  worker:
    <<: *lastro
    # The api's build makes the image.
    pull_policy: never
    command: [worker]
    deploy: { replicas: 2 }

  postgres:
    image: pgvector/pgvector:0.8.6-pg18
    # Enough for two APIs and eight workers.
    command: [postgres, -c, max_connections=250]
    restart: unless-stopped
    environment:
      POSTGRES_USER: lastro
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long random string}
    # Parallel queries and index builds outgrow Docker's 64 MB.
    shm_size: 256mb
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, lastro]
      interval: 5s
      start_period: 1m

  rabbitmq:
    image: rabbitmq:4.2.8-management
    restart: unless-stopped
    # The broker keeps its data under its host's name, so that must not change.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: lastro
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?set it to a long random string}
    ports: ["127.0.0.1:5672:5672", "127.0.0.1:15672:15672"]
    volumes:
      - rabbitmq:/var/lib/rabbitmq
      - ./infra/local/advanced.config:/etc/rabbitmq/advanced.config:ro
    healthcheck:
      test: [CMD, gosu, rabbitmq, rabbitmq-diagnostics, -q, check_port_connectivity]
      interval: 10s
      timeout: 10s
      start_period: 1m

  # docker compose --profile monitoring up; see docs/monitoring.md.
  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./infra/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:9090/-/ready"]
      interval: 10s
      timeout: 5s
      start_period: 1m

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.1.1
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana_password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/lastro.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    secrets: [grafana_password]
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./infra/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./infra/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./infra/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on:
      prometheus: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      timeout: 5s
      start_period: 1m

secrets:
  # A required ${VARIABLE} would be asked even of those who leave the profile off.
  grafana_password: { environment: GRAFANA_PASSWORD }

volumes:
  postgres:
  rabbitmq:
  prometheus:
  grafana:
