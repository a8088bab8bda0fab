# Prometheus alert rules. docs/operations.md says what to do about each.
groups:
  - name: sidegate-control-plane
    rules:
      - alert: SidegateControlPlaneDown
        expr: absent(sidegate_control_ready == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica is up and has its database. Asks are denied now, and every call once sidecars pass --max-staleness.
      - alert: SidegateReplicaWithoutDatabase
        expr: sidegate_control_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pod }} cannot read the database, and serves no sidecars."
      - alert: SidegateSidecarsRefusePolicy
        expr: max(sidegate_control_sidecars_refusing) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} sidecars have refused an update and enforce an older policy. `sidegate status` says why."
      - alert: SidegateHistoryDiverged
        expr: max(sidegate_control_sidecars_diverged) > 0
        labels: {severity: warning}
        annotations:
          summary: Sidecars came with changes that the store has lost, as after a restore or a failover. Make those changes again.
      - alert: SidegateTokenReviewsFail
        expr: sum(rate(sidegate_control_token_review_failures_total[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The API server reviews no tokens, so new agent pods cannot start.
      - alert: SidegateAgentQuarantined
        expr: max(sidegate_control_quarantines) > 0
        labels: {severity: warning}
        annotations:
          summary: An agent is quarantined, and stays so until an operator releases it.
  - name: sidegate-sidecars
    rules:
      - alert: SidegateSidecarDeniesEverything
        expr: sidegate_policy_fresh == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The sidecar in {{ $labels.namespace }}/{{ $labels.pod }} allows no call: its policy is missing or stale, or its token is refused."
      - alert: SidegateSidecarCutOff
        expr: sidegate_policy_age_seconds > 300
        labels: {severity: warning}
        annotations:
          summary: "No change of policy has been able to reach {{ $labels.namespace }}/{{ $labels.pod }} for five minutes."
      - alert: SidegateSidecarCannotSave
        expr: increase(sidegate_save_failures_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "The sidecar in {{ $labels.namespace }}/{{ $labels.pod }} cannot write its data folder, so a restart will need the control plane."
      - alert: SidegateJournalBacklog
        expr: sidegate_journal_waiting_bytes > 64 * 1024 * 1024
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The journal of {{ $labels.namespace }}/{{ $labels.pod }} is not being shipped, and its spool is filling."
