# Every default that matters, with its reason. docs/settings.md describes the lastro.* settings.

lastro:
  queues:
    live: { max-length: 1000, max-bytes: 64MB, ttl: 5m }
    bulk: { max-length: 20000, max-bytes: 1GB, ttl: 1h }
    dead: { max-length: 50000, max-bytes: 2GB }
  letters:
    max-count: 100000
    max-bytes: 2GB
  worker:
    live: { concurrency: 4, prefetch: 16 }
    # With the live lane's, these threads are the 16 calls that a remote model takes by default. A batch of short
    # documents nearly fills one call.
    bulk: { concurrency: 12, prefetch: 48 }
    slow-start-step: 1s
    long-pause: 30s
    max-hold: 10m
    window-size: 32MB
    drain-timeout: 20s
    retry: { attempts: 3, base: 500ms, cap: 30s, total: 2m }
  files:
    # One is kept for live files. Bulk files have two, so that one that hangs its parser holds up no other. Each starts
    # when it is first needed.
    parsers: 3
    heap: 512MB
    timeout: 2m
    spool-size: 2GB
    ocr: { program: tesseract, languages: eng+por+spa, installer: "" }
  catalog-cache:
    collections: "*"
    size: 1
    idle: 5s
  limits:
    text: 8MB
    message: 15MB
    file: 100MB
    id: 1024B
    metadata: 64KB
    metadata-depth: 16
    batch-lines: 1000
    batch: 32MB
    query-characters: 8000
    filter-depth: 16
  api:
    concurrency: 8
    intake-memory: 64MB
    reply-memory: 64MB
    key-grace: 12h
  hub:
    url: ${HF_ENDPOINT:https://huggingface.co}
    token: ${HF_TOKEN:}
    cache: ${LASTRO_CACHE:${XDG_CACHE_HOME:${user.home}/.cache}/lastro}/models
  search:
    timeout: 5s
    embedding-timeout: 2s
    rerank-timeout: 2s
    embedding-cache: 32MB
  answers:
    timeout: 20s
    # With the instructions and the reply, this fits Ollama's default context of 4,096 tokens.
    context-tokens: 2500
    reply-tokens: 1000
    min-evidence: 0.23
    rerank-borderline: true
    verifier: entailment
    retry: { attempts: 3, base: 500ms, cap: 30s }
    cache: { ttl: 24h, max-count: 100000 }
  traces:
    retention: 7d
    max-count: 1000000
  producer:
    timeout: 5s

server:
  port: 8080
  tomcat:
    # A refused upload is read to its end, or the client would see a reset in place of the reason.
    max-swallow-size: 256MB
    # Also how long a client may leave a reply unread. An upload may stand still for longer; see HttpConfiguration.
    connection-timeout: 10s
    keep-alive-timeout: 30s
  # Three bytes of path for each byte of the longest id.
  max-http-request-header-size: 32KB

management:
  server.port: 9080
  # The metrics name tenants and their costs, and take no key.
  server.address: 127.0.0.1
  endpoints.web.exposure.include: prometheus
  # /ready is the probe; the actuator's indicators would only add calls that hang during an outage.
  health.defaults.enabled: false
  tracing:
    # Of the traces that begin here, once an endpoint is set. Until then none is recorded.
    sampling.probability: 1.0
    # A caller's baggage may hold personal data.
    baggage.enabled: false

springdoc:
  api-docs: { enabled: false, path: /docs/openapi.json }
  swagger-ui: { enabled: false, path: /docs, disable-swagger-default-url: true }

spring:
  application.name: lastro
  main.banner-mode: "off"
  threads.virtual.enabled: true
  lifecycle.timeout-per-shutdown-phase: 25s
  mvc.formcontent.filter.enabled: false
  servlet.multipart.enabled: false
  jackson:
    property-naming-strategy: SNAKE_CASE
  # A process has to start while PostgreSQL is down, so it migrates later and Hibernate asks nothing at start-up.
  flyway.enabled: false
  sql.init.mode: never
  jpa:
    open-in-view: false
    hibernate.ddl-auto: none
    properties:
      jakarta.persistence.database-product-name: PostgreSQL
      jakarta.persistence.database-major-version: 16
      hibernate.boot.allow_jdbc_metadata_access: false
  datasource.hikari:
    initialization-fail-timeout: -1
    validation-timeout: 1000
    minimum-idle: 2
    data-source-properties:
      ApplicationName: lastro
      connectTimeout: 3
      loginTimeout: 5
      tcpKeepAlive: true
      # The server's details quote the row, and so the document.
      logServerErrorDetail: false
  rabbitmq:
    connection-timeout: 3s
    channel-rpc-timeout: 5s
    requested-heartbeat: 10s

logging.level:
  # Each outage is reported once, by Lastro, in place of a stack trace for every failed attempt.
  com.zaxxer.hikari: error
  org.hibernate: error
  org.hibernate.orm.jdbc.error: "off"
  org.springframework.amqp: "off"
  org.springframework.transaction: "off"
  com.rabbitmq.client: "off"
  dev.lastro.consumer.lane.LaneListenerContainer: "off"
  com.github.benmanes.caffeine: error
  ai.djl: error
  org.springframework.data: warn
  org.springdoc: error
  org.apache.catalina: warn
  # The SDK logs the body of a request that it cannot read, which may hold personal data.
  io.modelcontextprotocol: "off"

---
spring.config.activate.on-profile: api
management.opentelemetry.resource-attributes.lastro.role: api
springdoc:
  api-docs.enabled: true
  swagger-ui.enabled: true
spring.datasource.hikari:
  # lastro.api.concurrency, and a few for keys, receipts, status and operators.
  maximum-pool-size: 12
  connection-timeout: 1000
  connection-init-sql: set jit = off; set enable_seqscan = off; set statement_timeout = '15s'; set idle_in_transaction_session_timeout = '10s'
  data-source-properties.socketTimeout: 17

---
spring.config.activate.on-profile: worker
management.opentelemetry.resource-attributes.lastro.role: worker
spring.datasource.hikari:
  # A connection for each of the lanes' threads, and a few for the passes.
  maximum-pool-size: 20
  connection-timeout: 5000
  # The idle timeout frees the documents that a frozen worker has locked. A plan that was made while a table was small
  # outlives that by up to a minute of loading, so it must not be a sequential scan.
  connection-init-sql: set jit = off; set enable_seqscan = off; set statement_timeout = '30s'; set idle_in_transaction_session_timeout = '20s'
  data-source-properties.socketTimeout: 35

---
spring.config.activate.on-profile: api & worker
management.opentelemetry.resource-attributes.lastro.role: all
spring.datasource.hikari.maximum-pool-size: 32
