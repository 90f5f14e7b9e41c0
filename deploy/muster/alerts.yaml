# A cluster's series can come from two replicas while it moves between them, hence max and not sum.
groups:
  - name: muster
    rules:
      - alert: MusterDown
        expr: absent(up{$RELEASE,container="operator"} == 1) or absent(up{$RELEASE,container="query"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No operator replica of Muster is up, or no query replica.
      - alert: MusterClusterOutOfSight
        expr: max by (cluster) (muster_cluster_synced{$RELEASE}) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Muster cannot see all of {{ $labels.cluster }}. muster clusters says why.
      - alert: MusterObjectsFailing
        expr: max by (cluster, kind) (muster_objects{$RELEASE,state="failing"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} {{ $labels.kind }} failing in {{ $labels.cluster }}. muster status --by-cause says why."
      # Needs metrics.workloads. What was down when it went out of sight stays so. A Job without pods is only late.
      - alert: MusterWorkloadDown
        expr: >-
          max without (namespace, job, instance, service, endpoint, pod, container) (
            muster_workload_down{$RELEASE,kind!="Job"}
            or (
              last_over_time(muster_workload_down{$RELEASE,kind!="Job"}[1d])
              and ignoring (state) muster_workload_state{$RELEASE,state="unknown"}
            )
          ) == 1
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: >-
            {{ $labels.kind }}/{{ $labels.workload }} in {{ $labels.cluster }}/{{ $labels.workload_namespace }}
            serves nothing. muster explain says why.
      - alert: MusterAlertsNotDelivered
        expr: min by (alertmanager) (muster_alertmanager_up{$RELEASE}) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Muster cannot send alerts to {{ $labels.alertmanager }}. Its log says why.
      - alert: MusterStatusDrifts
        expr: max by (cluster, kind) (muster_drifting_objects{$RELEASE}) > 0
        for: 30m
        labels: { severity: info }
        annotations:
          summary: A {{ $labels.kind }} in {{ $labels.cluster }} has a status that its children contradict.
      - alert: MusterWritesFailing
        expr: max by (cluster) (increase(muster_writes_total{$RELEASE,outcome="failed"}[10m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Writes to {{ $labels.cluster }} keep failing. muster plan shows which.
      - alert: MusterFallingBehind
        expr: max by (cluster) (min_over_time(muster_queue_depth{$RELEASE}[5m])) > 100
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The verdicts on {{ $labels.cluster }} lag behind its changes.
      - alert: MusterWorkerSaturated
        expr: rate(muster_worker_busy_seconds_total{$RELEASE}[5m]) > 0.9
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A worker of {{ $labels.pod }} is fully busy. Add workers or replicas.
