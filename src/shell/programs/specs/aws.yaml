# The AWS CLI. Operations are classified by their verb, and a service is listed only for its exceptions.

aws:
  traits: [global_options, abbreviations]
  flags: [--debug, --no-cli-pager, --no-paginate, --no-verify-ssl, --no-sign-request, --no-cli-auto-prompt, --version]
  options:
    {--endpoint-url --endpoint: host, --ca-bundle: read, --profile: text, --region: text, --output: text, --query: text,
     --color: text, --cli-read-timeout: text, --cli-connect-timeout: text, --cli-binary-format: text}
  variants:
    # The debug log holds the session token of each request.
    - {if_any: [--debug], add_effects: [credential]}
  subcommands:
    help: {effects: [read]}
    "*":
      subcommands:
        help: {effects: [read]}
        ? describe-*, list-*, get-*, batch-get-*, batch-describe-*, admin-get-*, admin-list-*, search, search-*, lookup-*,
          filter-*, head-*, query, scan, select-*, count-*, validate-*, simulate-*, estimate-*, wait
        : {effects: [remote_read], traits: [any_options], operands: [file_url...]}
        ? get-*token, get-*token-for-*, get-*credentials, get-*credentials-*, get-*password, get-password-data, get-*api-key,
          get-*-access, get-*-access-details, get-*-access-keys, get-session-endpoint, get-*-upload-url, get-tokens-*,
          list-api-keys, assume-*, decrypt, decrypt-*, generate-*token, generate-data-key*
        : {effects: [remote_read, credential], traits: [any_options], operands: [file_url...]}
        ? create-*token, create-*-key, create-*key-pair, create-keys-*, create-*credential, create-*credentials,
          create-presigned-*, *initiate-auth
        : {effects: [remote_write, credential], traits: [any_options], operands: [file_url...]}
        ? delete, delete-*, *-and-delete-*, batch-delete, batch-delete-*, admin-delete-*, bulk-delete-*, force-delete-*,
          terminate-*, batch-terminate-*, deregister-*, deprovision-*, destroy-*, purge-*, flush-*, reset-*, release-*,
          close-account, schedule-*-deletion
        : {effects: [destructive, remote_write], traits: [any_options], operands: [file_url...]}
        ? abort-*, accept-*, activate-*, add-*, admin-*, allocate-*, apply-*, assign-*, associate-*, attach-*, authorize-*,
          batch-*, cancel-*, change-*, complete-*, confirm-*, copy-*, create-*, deactivate-*, detach-*, disable-*,
          disassociate-*, enable-*, execute-*, export-*, failover-*, import-*, invoke, invoke-*, issue-*, merge-*, modify-*,
          pause-*, post-*, promote-*, publish, publish-*, purchase-*, put-*, reboot-*, register-*, reject-*
        : {effects: [remote_write], traits: [any_options], operands: [file_url...]}
        ? remove-*, replace-*, request-*, restart-*, restore-*, resume-*, revoke-*, rollback-*, rotate-*, run-*, send-*, set-*,
          start-*, stop-*, submit-*, subscribe, suspend-*, switchover-*, tag-*, test-*, transact-*, unsubscribe, untag-*,
          update-*, upgrade-*, upload-*, verify-*
        : {effects: [remote_write], traits: [any_options], operands: [file_url...]}
        # These save the response to the file that an operand names.
        ? describe-input-device-thumbnail, get-clip, get-code-binding-source, get-connection-function, get-glyphs,
          get-hosted-configuration-version, get-image-frame, get-image-set-metadata, get-introspection-schema, get-job-output,
          get-latest-configuration, get-lineage-event, get-map-glyphs, get-map-sprites, get-map-style-descriptor, get-map-tile,
          get-media-for-fragment-list, get-object, get-object-annotation, get-object-torrent
        : {effects: [remote_read, write], operands: [maybe_file...]}
        ? get-package-version-asset, get-position-estimate, get-raw-message-content, get-read-set, get-reference,
          get-resource-position, get-sdk, get-snapshot-block, get-sol-function-package-content,
          get-sol-function-package-descriptor, get-sol-network-package-content, get-sol-network-package-descriptor,
          get-sprites, get-static-map, get-style-descriptor, get-thing-shadow, get-tile, get-work-unit-results
        : {effects: [remote_read, write], operands: [maybe_file...]}
    configure:
      effects: [system]
      subcommands:
        list, list-profiles: {effects: [read], traits: [any_options], operands: [text...]}
        get:
          effects: [read]
          traits: [any_options]
          operands: [text...]
          variants:
            - {if_operand: ["*key*", "*token*", "*secret*"], add_effects: [credential]}
        export-credentials: {effects: [credential], traits: [any_options], operands: [text...]}
        set: {effects: [system], operands: [text, secret]}
        import, sso, sso-session, add-model: {effects: [system], traits: [any_options]}
    login, logout: {effects: [system], traits: [any_options], operands: [text...]}
    sso:
      extends: aws *
      subcommands:
        login, logout: {effects: [system], traits: [any_options], operands: [text...]}
    s3:
      traits: [global_options]
      flags: [--recursive, --dryrun, --quiet]
      options: {--request-payer: text, --page-size: text, --include: text, --exclude: text}
      subcommands:
        ls:
          effects: [remote_read]
          flags: [--human-readable, --summarize]
          options: {--bucket-name-prefix: text, --bucket-region: text}
          operands: [text]
        cp:
          effects: [remote_write]
          flags:
            [--follow-symlinks, --no-follow-symlinks, --no-guess-mime-type, --only-show-errors, --no-progress,
             --ignore-glacier-warnings, --force-glacier-transfer]
          options:
            {--sse-c-key: secret, --sse-c-copy-source-key: secret, --metadata: file_url, --acl: text, --grants: text,
             --sse: text, --sse-c: text, --sse-kms-key-id: text, --sse-c-copy-source: text, --storage-class: text,
             --website-redirect: text, --content-type: text, --cache-control: text, --content-disposition: text,
             --content-encoding: text, --content-language: text, --source-region: text, --expires: text,
             --metadata-directive: text, --expected-size: text, --checksum-mode: text, --checksum-algorithm: text,
             --case-conflict: text, --copy-props: text}
          operands: [object_source, object_destination]
          variants:
            - {if_any: [--recursive], traits: [recursive, merges_directories]}
            # A download has a bucket as its source and a local path as its destination.
            - {if_first_operand: ["s3://*"], if_operand: [.*, /*, ~*, "-"], effects: [remote_read, write]}
        mv:
          extends: aws s3 cp
          traits: [removes_sources]
          flags: [--validate-same-s3-paths]
          variants:
            - {if_first_operand: ["s3://*"], add_effects: [remote_write]}
        sync:
          extends: aws s3 cp
          traits: [recursive, merges_directories]
          flags: [--delete, --size-only, --exact-timestamps]
          variants:
            - {if_any: [--delete], unless: [--dryrun], add_effects: [destructive], traits: [prunes_destination]}
        rm:
          effects: [destructive, remote_write]
          flags: [--only-show-errors]
          operands: [text]
          variants:
            - {if_any: [--dryrun], effects: [remote_read]}
        rb: {effects: [destructive, remote_write], traits: [any_options], flags: [--force], operands: [file_url...]}
        mb, website: {effects: [remote_write], traits: [any_options], operands: [file_url...]}
        presign: {effects: [credential], traits: [any_options], operands: [file_url...]}
    s3api:
      extends: aws *
      subcommands:
        get-object, get-object-torrent, select-object-content:
          effects: [remote_read, write]
          traits: [any_options]
          options:
            {--bucket: file_url, --key: file_url, --range: file_url, --version-id: file_url, --expression: file_url,
             --part-number: text, --expression-type: text, --input-serialization: text, --output-serialization: text,
             --request-payer: text, --expected-bucket-owner: text, --checksum-mode: text, --if-match: text,
             --if-none-match: text, --if-modified-since: text}
          operands: [write]
        put-object, upload-part:
          effects: [remote_write]
          traits: [any_options]
          options: {--body: read}
          operands: [file_url...]
        create-session: {effects: [remote_read, credential], traits: [any_options], operands: [file_url...]}
    acm:
      extends: aws *
      subcommands:
        export-certificate: {effects: [remote_read, credential], traits: [any_options], operands: [file_url...]}
    apigateway:
      extends: aws *
      subcommands:
        get-api-key, get-api-keys:
          effects: [remote_read]
          traits: [any_options]
          flags: [--include-value, --include-values]
          operands: [file_url...]
          variants:
            - {if_any: [--include-value*, --cli-input-*], add_effects: [credential]}
        get-export: {effects: [remote_read, write], operands: [maybe_file...]}
    appconfig:
      extends: aws *
      subcommands:
        get-configuration: {effects: [remote_read, write], operands: [maybe_file...]}
    cloudfront:
      extends: aws *
      subcommands:
        get-function: {effects: [remote_read, write], operands: [maybe_file...]}
    codeguruprofiler:
      extends: aws *
      subcommands:
        get-profile: {effects: [remote_read, write], operands: [maybe_file...]}
    kinesis-video-media:
      extends: aws *
      subcommands:
        get-media: {effects: [remote_read, write], operands: [maybe_file...]}
    cloudformation:
      extends: aws *
      subcommands:
        deploy: {effects: [remote_write], traits: [any_options], options: {--template-file: read}, operands: [file_url...]}
        package:
          effects: [remote_write]
          traits: [any_options]
          options: {--template-file: read, --output-template-file: write}
          operands: [file_url...]
    codeartifact:
      extends: aws *
      subcommands:
        login: {effects: [system, credential], traits: [any_options], operands: [file_url...]}
        dispose-package-versions: {effects: [destructive, remote_write], traits: [any_options], operands: [file_url...]}
    codecommit:
      extends: aws *
      subcommands:
        credential-helper: {effects: [credential], traits: [any_options], operands: [file_url...]}
    cognito-idp:
      extends: aws *
      subcommands:
        describe-user-pool-client: {effects: [remote_read, credential], traits: [any_options], operands: [file_url...]}
    dynamodb:
      extends: aws *
      subcommands:
        execute-statement:
          effects: [remote_read]
          traits: [any_options]
          options: {--statement: sql, --cli-input-json: file_url, --cli-input-yaml: file_url}
          operands: [file_url...]
          variants:
            - {if_any: [--cli-input-json, --cli-input-yaml], effects: [remote_write]}
    athena:
      extends: aws *
      subcommands:
        start-query-execution:
          effects: [remote_write]
          traits: [any_options]
          options: {--query-string: sql}
          operands: [file_url...]
    rds-data, redshift-data:
      extends: aws *
      subcommands:
        execute-statement, batch-execute-statement:
          effects: [remote_write]
          traits: [any_options]
          options: {--sql: sql}
          operands: [file_url...]
    ec2:
      extends: aws *
      subcommands:
        describe-vpn-connections: {effects: [remote_read, credential], traits: [any_options], operands: [file_url...]}
        cancel-spot-fleet-requests:
          effects: [remote_write]
          traits: [any_options]
          flags: [--terminate-instances]
          operands: [file_url...]
          variants:
            - {if_any: [--terminate-instances], add_effects: [destructive]}
    ecr, ecr-public:
      extends: aws *
      subcommands:
        get-login: {effects: [remote_read, credential], traits: [any_options], operands: [file_url...]}
    ecs:
      extends: aws *
      subcommands:
        execute-command:
          effects: [remote_write]
          traits: [any_options]
          options: {--command: remote_script}
          operands: [file_url...]
        deploy:
          effects: [remote_write]
          traits: [any_options]
          options: {--task-definition: read, --codedeploy-appspec: read}
          operands: [file_url...]
    eks:
      extends: aws *
      subcommands:
        update-kubeconfig:
          effects: [remote_read, system]
          traits: [any_options]
          options: {--kubeconfig: edit}
          operands: [file_url...]
    kms:
      extends: aws *
      subcommands:
        encrypt, sign, verify: {effects: [remote_write], traits: [any_options], operands: [file_url...]}
    lambda:
      extends: aws *
      subcommands:
        invoke:
          effects: [remote_write]
          traits: [any_options]
          options: {--payload: file_url, --function-name: text}
          operands: [maybe_file...]
    logs:
      extends: aws *
      subcommands:
        tail, start-query, stop-query, start-live-tail: {effects: [remote_read], traits: [any_options], operands: [file_url...]}
    rds:
      extends: aws *
      subcommands:
        download-db-log-file-portion: {effects: [remote_read], traits: [any_options], operands: [file_url...]}
        backtrack-db-cluster: {effects: [destructive, remote_write], traits: [any_options], operands: [file_url...]}
    route53:
      extends: aws *
      subcommands:
        change-resource-record-sets:
          effects: [remote_write]
          traits: [any_options]
          options: {--change-batch: file_url}
          operands: [file_url...]
          variants:
            - {if_any: [--change-batch=*DELETE*], add_effects: [destructive]}
    secretsmanager:
      extends: aws *
      subcommands:
        get-secret-value, batch-get-secret-value:
          effects: [remote_read, credential]
          traits: [any_options]
          operands: [file_url...]
        create-secret, put-secret-value, update-secret:
          effects: [remote_write]
          traits: [any_options]
          options: {--secret-string: file_url}
          operands: [file_url...]
    sqs:
      extends: aws *
      subcommands:
        receive-message: {effects: [remote_write], traits: [any_options], operands: [file_url...]}
    ssm:
      extends: aws *
      subcommands:
        get-parameter, get-parameters, get-parameters-by-path, get-parameter-history:
          effects: [remote_read]
          traits: [any_options, abbreviations]
          flags: [--with-decryption]
          options: {--cli-input-json: file_url, --cli-input-yaml: file_url}
          operands: [file_url...]
          variants:
            - {if_any: [--with-decryption, --cli-input-json, --cli-input-yaml], add_effects: [credential]}
  examples:
    - {command: aws sts get-caller-identity --profile dev, effects: [remote_read]}
    - {command: "aws ec2 describe-instances --filters Name=tag:env,Values=prod", effects: [remote_read]}
    - command: aws --region us-east-1 ec2 terminate-instances --instance-ids i-1
      effects: [destructive, remote_write]
      matches: ["bash:aws ec2 terminate-instances *"]
    - {command: aws sqs purge-queue --queue-url q, effects: [destructive, remote_write]}
    - command: aws iam create-policy --policy-document file:///srv/policy.json
      effects: [remote_write]
      matches: ["read:/srv/policy.json"]
    - {command: aws iam create-access-key, effects: [remote_write, credential]}
    - {command: aws ecr get-login-password, effects: [remote_read, credential]}
    - {command: aws sts assume-role --role-arn a --role-session-name b, effects: [remote_read, credential]}
    - {command: aws ssm get-parameter --name /app/db, effects: [remote_read], does_not_match: ["read:/app/db"]}
    - {command: aws ssm get-parameter --name /app/db --with-decryption, effects: [remote_read, credential]}
    - {command: "aws s3 ls s3://bucket", effects: [remote_read]}
    - command: aws s3 sync s3://bucket /srv/data --delete
      effects: [remote_read, write, destructive]
      matches: ["delete:/srv/data/*"]
    - {command: aws s3api get-object --bucket b --key k out.bin, effects: [remote_read, write], matches: ["write:out.bin"]}
