# The rules name no job, so they work however the processes are discovered. They take all that a Prometheus scrapes for
# one installation. Each runbook annotation is a section of a page of this repository.
groups:
  - name: lastro
    rules:
      - alert: LastroApiDown
        expr: absent(lastro_lane_lag_seconds)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No API process is being scraped. Search, HTTP writes and the lane alerts are all off."
          runbook: docs/runbook.md#lastroapidown

      - alert: LastroDependencyDown
        expr: min by (dependency) (lastro_dependency_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "A process cannot reach {{ $labels.dependency }}."
          runbook: docs/runbook.md#lastrodependencydown

      - alert: LastroModelDown
        expr: min by (model) (lastro_model_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "Workers cannot use the embedding model {{ $labels.model }}, and its documents wait."
          runbook: docs/runbook.md#lastromodeldown

      # Workers let go of a lane that is paused, and of both while PostgreSQL is down.
      - alert: LastroNoWorker
        expr: |
          max by (lane) (lastro_lane_consumers) == 0
            unless max by (lane) (lastro_lane_paused) == 1
            unless on () min(lastro_dependency_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No worker is consuming the {{ $labels.lane }} lane."
          runbook: docs/runbook.md#lastronoworker

      # The API counts heartbeats, and every worker exports a limit for both lanes, whichever it serves.
      - alert: LastroWorkersNotScraped
        expr: max(lastro_workers) - (count(lastro_worker_concurrency_limit{lane="bulk"}) or vector(0)) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Workers that are alive but not scraped: {{ $value }}. Their model alerts are off."
          runbook: docs/runbook.md#lastroworkersnotscraped

      - alert: LastroLiveLaneBehind
        expr: |
          max by (lane) (lastro_lane_lag_seconds{lane="live"}) > 60
            unless max by (lane) (lastro_lane_paused) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "The live lane is {{ $value | humanizeDuration }} behind."
          runbook: docs/runbook.md#lastrolivelanebehind

      # A backlog is what this lane is for, until it outlasts the lane's TTL.
      - alert: LastroBulkLaneBehind
        expr: |
          max by (lane) (lastro_lane_lag_seconds{lane="bulk"}) > 3600
            unless max by (lane) (lastro_lane_paused) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The bulk lane is {{ $value | humanizeDuration }} behind."
          runbook: docs/runbook.md#lastrobulklanebehind

      # Each API process labels only the ten tenants that are furthest behind in a lane.
      - alert: LastroTenantBehind
        expr: |
          (max by (lane, tenant) (lastro_tenant_lag_seconds{lane="live"}) > 60
            or max by (lane, tenant) (lastro_tenant_lag_seconds{lane="bulk"}) > 3600)
            unless on (lane) max by (lane) (lastro_lane_paused) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The tenant {{ $labels.tenant }} is {{ $value | humanizeDuration }} behind in the {{ $labels.lane }} lane."
          runbook: docs/runbook.md#lastrotenantbehind

      - alert: LastroLiveLaneSaturated
        expr: max by (lane) (lastro_lane_utilisation_ratio{lane="live"}) > 0.8
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "The live lane is at {{ $value | humanizePercentage }} of its capacity."
          runbook: docs/runbook.md#lastrolivelanesaturated

      - alert: LastroLanePaused
        expr: max by (lane) (lastro_lane_paused) == 1
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.lane }} lane has been paused for an hour."
          runbook: docs/runbook.md#lastrolanepaused

      # A large import fills the bulk lane and is paced by refusals, which is no fault while that lane drains.
      # The wait is longer than the window, so that one burst raises nothing.
      - alert: LastroWritesRefused
        expr: |
          sum by (code) (rate(lastro_writes_refused_total{code=~"broker_unavailable|spool_full"}[2m])) > 0
          or (
            sum by (code) (rate(lastro_writes_refused_total{code="queue_full"}[2m])) > 0
              unless on () (
                sum(rate(lastro_documents_total{lane="bulk"}[2m])) > 0
                and max(lastro_lane_depth{lane="live"} / lastro_lane_max_length) < 0.8
              )
          )
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "Writes are being refused with {{ $labels.code }}."
          runbook: docs/runbook.md#lastrowritesrefused

      - alert: LastroRequestsShed
        expr: sum by (priority) (rate(lastro_requests_shed_total{priority!~"low|bulk_write"}[2m])) > 0
        for: 3m
        labels: { severity: warning }
        annotations:
          summary: "The API is overloaded, and is shedding requests of the kind {{ $labels.priority }}."
          runbook: docs/runbook.md#lastrorequestsshed

      # The count keeps one unlucky request from being a large share of a quiet spell.
      - alert: LastroSearchesDegraded
        expr: |
          sum(rate(lastro_searches_total{degraded="true"}[5m])) / sum(rate(lastro_searches_total[5m])) > 0.1
            and sum(increase(lastro_searches_total{degraded="true"}[5m])) >= 3
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of searches did without a model."
          runbook: docs/runbook.md#lastrosearchesdegraded

      - alert: LastroAnswersDegraded
        expr: |
          sum(rate(lastro_answers_total{status="degraded", reason!="unverified"}[5m]))
              / sum(rate(lastro_answers_total[5m])) > 0.1
            and sum(increase(lastro_answers_total{status="degraded", reason!="unverified"}[5m])) >= 3
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of questions got no answer because a model failed."
          runbook: docs/runbook.md#lastroanswersdegraded

      # Some replies always fail the check, so this is slower and more tolerant.
      - alert: LastroAnswersUnverified
        expr: |
          sum(rate(lastro_answers_total{reason="unverified"}[30m])) / sum(rate(lastro_answers_total[30m])) > 0.25
            and sum(increase(lastro_answers_total{reason="unverified"}[30m])) >= 10
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of answers were withheld because their citations did not back them."
          runbook: docs/runbook.md#lastroanswersunverified

      - alert: LastroDeadLetters
        expr: max(lastro_dead_letters) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "Dead letters that need an operator: {{ $value }}."
          runbook: docs/runbook.md#lastrodeadletters

      - alert: LastroDeadQueueStuck
        expr: |
          max(lastro_dead_queue_depth) > 0
            unless on () sum(rate(lastro_letters_filed_total{stage="queue"}[2m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Messages are not moving from the dead-letter queue to the table of letters: {{ $value }}."
          runbook: docs/runbook.md#lastrodeadqueuestuck

      - alert: LastroInternalErrors
        expr: sum(increase(lastro_internal_errors_total[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "The API has replied with 500 in the last 10 minutes."
          runbook: docs/runbook.md#lastrointernalerrors
