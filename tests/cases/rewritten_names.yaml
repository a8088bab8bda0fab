# Tool and server names as Claude Code, Codex, Gemini CLI and the frameworks rewrite them.
suites:
  - name: deny entries match rewritten names, and allow entries do not
    policy:
      agents:
        open:
          allow: [{tool: "*"}]
          deny:
            - {server: prod-db, tool: drop-table}
            - {tool: admin.wipe}
            - {tool: "*.purge"}
            - {tool: "*root*"}
            - {server: my--db, tool: truncate}
            - {server: "plugin_my-plugin_db", tool: drop}
            - {tool: _reset}
            - {tool: "_*", server: private}
            - {tool: données.effacer}
            - {tool: mcp__mail__send-all}
            - {tool: refund}
        closed:
          allow: [{server: prod-db, tool: list-tables}, {tool: docs.*}, {tool: refund}]
    defaults: {agent: open}
    cases:
      - {server: prod_db, tool: drop_table, expect: deny}
      - {server: prod-db, tool: drop_table, expect: deny}
      - {server: test_db, tool: drop_table, expect: allow}
      - {server: prod_db, tool: droptable, expect: allow}
      - {tool: drop_table, expect: allow}
      - {tool: Admin_Wipe, expect: deny}
      - {tool: cache_purge, expect: deny}
      - {tool: purge, expect: allow}
      - {server: "plugin:my-plugin:db", tool: drop, expect: deny}
      - {tool: mcp__prod_db__drop_table, expect: deny}
      - {server: my, tool: db__truncate, tool_alias: mcp__my__db__truncate, expect: deny}
      - {tool: mcp__prod_db_0123456789ab__drop_table_ba9876543210, expect: deny}
      - {tool: mcp__prod_db__drop_table_backup, expect: allow}
      - {server: db, tool: reset, tool_alias: mcp__db__reset, expect: deny}
      - {server: db, tool: reset, expect: allow}
      - {server: private, tool: query, tool_alias: mcp__private__query, expect: allow}
      - {server: db, tool: donn_es_effacer, tool_alias: mcp__db__donn_es_effacer, expect: deny}
      - {tool: donnàes.effacer, tool_alias: mcp__*__donnàes.effacer, expect: allow}
      - {server: mail, tool: send_all, tool_alias: mcp__mail__send_all, expect: deny}
      - {server: mail, tool: send-all, tool_alias: mcp_mail_send-all, expect: deny}
      - {server: root, tool: query, tool_alias: mcp__root__query, expect: allow}
      - {tool: billing.refund, tool_alias: refund, expect: deny}
      - {tool: billing.refund, expect: allow}
      - {agent: closed, server: prod-db, tool: list-tables, expect: allow}
      - {agent: closed, server: prod_db, tool: list_tables, expect: deny}
      - {agent: closed, tool: docs_delete, expect: deny}
      - {agent: closed, tool: other.refund, tool_alias: refund, expect: deny}

  - name: strict rules match rewritten names
    policy:
      rules:
        - {id: drop, server: prod-db, tool: drop-table, action: deny}
        - {id: server, server: hr.internal, action: ask}
        - {id: refund, tool: payments.refund, when: args.amount > 500, action: ask}
        - {id: regex, pattern: '(user|team)\.(delete|disable)[-.]all', is_regex: true, action: deny}
        - id: long
          tool: delete-every-record-of-every-table-in-every-schema-of-every-database-in-every-cluster-of-every-region-of-every-account
          action: deny
    cases:
      - {server: prod_db, tool: drop_table, expect: deny, rule: drop}
      - {tool: mcp__prod_db__drop_table_0123456789ab, expect: deny, rule: drop}
      - {server: hr_internal, tool: query, expect: ask, rule: server}
      - {tool: mcp__hr_internal__query, expect: ask, rule: server}
      - {tool: drop-table, tool_alias: mcp__*__drop-table, expect: deny, rule: drop}
      - {tool: payments_refund, args: {amount: 900}, expect: ask, rule: refund}
      - {tool: payments_refund, args: {amount: 20}, expect: allow}
      - {tool: team_disable_all, expect: deny, rule: regex}
      - {tool: mcp__iam__user_delete_all, expect: deny, rule: regex}
      - {tool: team_disable_one, expect: allow}
      - tool: mcp__db__delete_every_record_of_every_table_in_every_schema_of_every_database_in_every_cluster_of_every_region_of_e_0123456789ab
        expect: deny
        rule: long

  - name: a match on a rewritten name never relaxes a verdict
    policy:
      default: deny
      rules:
        - {tool: db.query, action: allow}
        - {pattern: 'db\.list.*', is_regex: true, action: allow}
        - {tool: db.export, action: ask}
        - {tool: fs.remove, action: ask}
        - {id: files, tool: fs_*, action: deny}
    cases:
      - {tool: db.query, expect: allow}
      - {tool: db_query, expect: deny}
      - {tool: db_list, expect: deny}
      - {tool: db.export, expect: ask}
      - {tool: db_export, expect: deny}
      - {tool: fs_remove, expect: deny, rule: files}

  - name: a renamed tool keeps its targets
    policy:
      tools:
        run-script: {kind: shell, argument: script}
      patterns:
        "bash:ls *": allow
        "bash:rm *": deny
    cases:
      - {tool: run-script, args: {script: ls}, expect: allow}
      - {tool: run_script, args: {script: ls}, expect: ask}
      - {tool: run_script, args: {script: rm -r data}, expect: deny}
      - {tool: ops.bash, tool_alias: bash, args: {command: rm -r data}, expect: deny}
      - {tool: ops.bash, tool_alias: bash, args: {command: ls}, expect: ask}
