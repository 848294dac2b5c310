# promtool test rules infra/prometheus/alerts.test.yml
# Samples are a minute apart. Each test lists all that is firing, so an alert that should keep quiet is checked too.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: an idle system raises nothing
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_dependency_up{dependency="postgres"}', values: 1x90 }
      - { series: 'lastro_lane_consumers{lane="live"}', values: 4x90 }
      - { series: 'lastro_lane_paused{lane="live"}', values: 0x90 }
      - { series: 'lastro_dead_letters', values: 0x90 }
      - { series: 'lastro_dead_queue_depth', values: 0x90 }
      - { series: 'lastro_internal_errors_total', values: 0x90 }
      - { series: 'lastro_searches_total{degraded="true"}', values: 0x90 }
      - { series: 'lastro_answers_total{status="degraded", reason="timeout"}', values: 0x90 }
    promql_expr_test:
      - expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})'
        eval_time: 80m
        exp_samples: []

  - name: a busy system with a few mishaps raises nothing
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_searches_total{degraded="false"}', values: 0+100x60 }
      - { series: 'lastro_searches_total{degraded="true"}', values: 0+2x60 }
      - { series: 'lastro_answers_total{status="answered", reason="none"}', values: 0+100x60 }
      - { series: 'lastro_answers_total{status="degraded", reason="timeout"}', values: 0+2x60 }
      - { series: 'lastro_answers_total{status="degraded", reason="unverified"}', values: 0+15x60 }
      - { series: 'lastro_writes_refused_total{code="invalid"}', values: 0+5x60 }
      - { series: 'lastro_requests_shed_total{priority="low"}', values: 0+50x60 }
      - { series: 'lastro_lane_utilisation_ratio{lane="live"}', values: 0.7x60 }
    promql_expr_test:
      - expr: *firing
        eval_time: 45m
        exp_samples: []

  - name: one failed request in a quiet spell raises nothing
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_searches_total{degraded="true"}', values: 0x5 1x10 }
      - { series: 'lastro_answers_total{status="degraded", reason="timeout"}', values: 0x5 1x10 }
      - { series: 'lastro_requests_shed_total{priority="search"}', values: 0x5 40x10 }
      - { series: 'lastro_writes_refused_total{code="queue_full"}', values: 0x5 40x10 }
    promql_expr_test:
      - expr: *firing
        eval_time: 8m
        exp_samples: []
      - expr: *firing
        eval_time: 9m
        exp_samples: []

  - name: a large import that is paced by refusals raises nothing
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_lane_lag_seconds{lane="bulk"}', values: 900x30 }
      - { series: 'lastro_lane_utilisation_ratio{lane="bulk"}', values: 1x30 }
      - { series: 'lastro_lane_depth{lane="live"}', values: 2x30 }
      - { series: 'lastro_lane_max_length{lane="live"}', values: 1000x30 }
      - { series: 'lastro_documents_total{lane="bulk"}', values: 0+1000x30 }
      - { series: 'lastro_writes_refused_total{code="queue_full"}', values: 0+500x30 }
      - { series: 'lastro_requests_shed_total{priority="bulk_write"}', values: 0+5x30 }
    promql_expr_test:
      - expr: *firing
        eval_time: 25m
        exp_samples: []

  - name: a provider is down from minute 5 to minute 15
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_model_up{model="remote", instance="a"}', values: 1x4 0x9 1x15 }
      - { series: 'lastro_model_up{model="remote", instance="b"}', values: 1x4 0x9 1x15 }
      - { series: 'lastro_lane_lag_seconds{lane="live"}', values: 0x4 30+60x9 0x15 }
      - { series: 'lastro_searches_total{degraded="false"}', values: 0+10x4 40x9 50+10x15 }
      - { series: 'lastro_searches_total{degraded="true"}', values: 0x4 10+10x9 100x15 }
      - { series: 'lastro_answers_total{status="answered", reason="none"}', values: 0+10x4 40x9 50+10x15 }
      - { series: 'lastro_answers_total{status="degraded", reason="circuit_open"}', values: 0x4 10+10x9 100x15 }
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 7m
        exp_samples:
          - { labels: '{alertname="LastroAnswersDegraded"}', value: 1 }
          - { labels: '{alertname="LastroLiveLaneBehind"}', value: 1 }
          - { labels: '{alertname="LastroModelDown"}', value: 1 }
          - { labels: '{alertname="LastroSearchesDegraded"}', value: 1 }
      - expr: *firing
        eval_time: 20m
        exp_samples: []
    alert_rule_test:
      - alertname: LastroLiveLaneBehind
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: critical, lane: live }
            exp_annotations:
              summary: "The live lane is 7m 30s behind."
              runbook: docs/runbook.md#lastrolivelanebehind
      - alertname: LastroAnswersDegraded
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "100% of questions got no answer because a model failed."
              runbook: docs/runbook.md#lastroanswersdegraded
      - alertname: LastroModelDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: critical, model: remote }
            exp_annotations:
              summary: "Workers cannot use the embedding model remote, and its documents wait."
              runbook: docs/runbook.md#lastromodeldown

  - name: of two workers, none is scraped until minute 10, and one until minute 20
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_workers', values: 2x30 }
      - { series: 'lastro_worker_concurrency_limit{lane="bulk", instance="a"}', values: _x10 8x20 }
      - { series: 'lastro_worker_concurrency_limit{lane="bulk", instance="b"}', values: _x20 0x10 }
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - { labels: '{alertname="LastroWorkersNotScraped"}', value: 1 }
      - expr: *firing
        eval_time: 21m
        exp_samples: []
    alert_rule_test:
      - alertname: LastroWorkersNotScraped
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Workers that are alive but not scraped: 1. Their model alerts are off."
              runbook: docs/runbook.md#lastroworkersnotscraped

  - name: the last API process goes
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live"}', values: 0x4 stale }
    promql_expr_test:
      - expr: *firing
        eval_time: 6m
        exp_samples: []
      - expr: *firing
        eval_time: 7m
        exp_samples:
          - { labels: '{alertname="LastroApiDown"}', value: 1 }

  - name: an outage of PostgreSQL is not blamed on the workers
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_dependency_up{dependency="postgres"}', values: 1x4 0x9 1x5 }
      - { series: 'lastro_lane_consumers{lane="live"}', values: 4x4 0x9 4x5 }
    promql_expr_test:
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - { labels: '{alertname="LastroDependencyDown"}', value: 1 }
      - expr: *firing
        eval_time: 12m
        exp_samples:
          - { labels: '{alertname="LastroDependencyDown"}', value: 1 }
      - expr: *firing
        eval_time: 15m
        exp_samples: []

  - name: the last worker goes
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_dependency_up{dependency="postgres"}', values: 1x10 }
      - { series: 'lastro_lane_consumers{lane="live"}', values: 4x4 0x5 }
      - { series: 'lastro_lane_paused{lane="live"}', values: 0x10 }
    promql_expr_test:
      - expr: *firing
        eval_time: 6m
        exp_samples: []
      - expr: *firing
        eval_time: 7m
        exp_samples:
          - { labels: '{alertname="LastroNoWorker"}', value: 1 }

  - name: a pause is no outage, until it seems forgotten
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_lane_paused{lane="live"}', values: 1x70 }
      - { series: 'lastro_lane_consumers{lane="live"}', values: 0x70 }
      - { series: 'lastro_lane_lag_seconds{lane="live"}', values: 0+60x70 }
    promql_expr_test:
      - expr: *firing
        eval_time: 50m
        exp_samples: []
      - expr: *firing
        eval_time: 61m
        exp_samples:
          - { labels: '{alertname="LastroLanePaused"}', value: 1 }

  - name: a full live lane refuses writes while an import drains
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_lane_depth{lane="live"}', values: 1000x20 }
      - { series: 'lastro_lane_max_length{lane="live"}', values: 1000x20 }
      - { series: 'lastro_lane_utilisation_ratio{lane="live"}', values: 1.2x20 }
      - { series: 'lastro_documents_total{lane="bulk"}', values: 0+1000x20 }
      - { series: 'lastro_writes_refused_total{code="queue_full"}', values: 0+50x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="LastroWritesRefused"}', value: 1 }
      - expr: *firing
        eval_time: 11m
        exp_samples:
          - { labels: '{alertname="LastroLiveLaneSaturated"}', value: 1 }
          - { labels: '{alertname="LastroWritesRefused"}', value: 1 }

  - name: a full bulk lane stands still
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_lane_depth{lane="live"}', values: 0x20 }
      - { series: 'lastro_lane_max_length{lane="live"}', values: 1000x20 }
      - { series: 'lastro_lane_lag_seconds{lane="bulk"}', values: 3300+60x20 }
      - { series: 'lastro_documents_total{lane="bulk"}', values: 500x20 }
      - { series: 'lastro_writes_refused_total{code="queue_full"}', values: 0+50x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="LastroWritesRefused"}', value: 1 }
      - expr: *firing
        eval_time: 12m
        exp_samples:
          - { labels: '{alertname="LastroBulkLaneBehind"}', value: 1 }
          - { labels: '{alertname="LastroWritesRefused"}', value: 1 }

  - name: one tenant stays behind, while another's backfill is within the bulk lane's time
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_tenant_lag_seconds{lane="live", tenant="acme"}', values: 90x10 }
      - { series: 'lastro_tenant_lag_seconds{lane="bulk", tenant="other"}', values: 900x10 }
    promql_expr_test:
      - expr: *firing
        eval_time: 8m
        exp_samples:
          - { labels: '{alertname="LastroTenantBehind"}', value: 1 }

  - name: an alarm in the broker blocks writes
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_writes_refused_total{code="broker_unavailable"}', values: 0+5x10 }
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="LastroWritesRefused"}', value: 1 }

  - name: searches are shed for minutes on end
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_requests_shed_total{priority="search"}', values: 0+20x10 }
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="LastroRequestsShed"}', value: 1 }

  - name: a model keeps writing what its passages do not say
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_answers_total{status="answered", reason="none"}', values: 0+2x40 }
      - { series: 'lastro_answers_total{status="degraded", reason="unverified"}', values: 0+2x40 }
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="LastroAnswersUnverified"}', value: 1 }

  - name: a dead letter alerts until it is resolved
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_dead_letters{instance="a"}', values: 0x4 1x4 0x5 }
      - { series: 'lastro_dead_letters{instance="b"}', values: 0x4 1x4 0x5 }
    promql_expr_test:
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - { labels: '{alertname="LastroDeadLetters"}', value: 1 }
      - expr: *firing
        eval_time: 10m
        exp_samples: []
    alert_rule_test:
      - alertname: LastroDeadLetters
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Dead letters that need an operator: 1."
              runbook: docs/runbook.md#lastrodeadletters

  - name: the dead-letter queue drains for ten minutes and then stops
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_dead_queue_depth', values: 300x30 }
      - { series: 'lastro_letters_filed_total{state="waiting", stage="queue"}', values: 0+100x10 1000x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: []
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="LastroDeadQueueStuck"}', value: 1 }

  - name: the first internal error is seen
    interval: 1m
    input_series:
      - { series: 'lastro_lane_lag_seconds{lane="live", instance="idle"}', values: 0x90 }
      - { series: 'lastro_internal_errors_total', values: 0x4 1x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="LastroInternalErrors"}', value: 1 }
      - expr: *firing
        eval_time: 16m
        exp_samples: []
