# Node.js, and the compilers, bundlers, test runners, linters and formatters of JavaScript and TypeScript.

node:
  aliases: [nodejs]
  effects: [script]
  flags:
    [-v --version, -h --help, --experimental-*, --no-experimental-*, --abort-on-uncaught-exception, --allow-addons,
     --allow-child-process, --allow-ffi, --allow-fs-vfs, --allow-inspector, --allow-net, --allow-openssl-store, --allow-wasi,
     --allow-worker, --bench, --build-snapshot, -c --check, --completion-bash, --cpu-prof, --disable-sigusr1,
     --disable-wasm-trap-handler, --disallow-code-generation-from-strings, --enable-etw-stack-walking, --enable-fips,
     --enable-fips-indicator-events, --enable-source-maps, --entry-url, --experimental-addon-modules, --experimental-bench,
     --experimental-eventsource, --experimental-import-meta-resolve, --experimental-import-text,
     --experimental-inspector-network-resource, --experimental-network-inspection, --experimental-print-required-tla,
     --experimental-storage-inspection, --experimental-stream-iter, --experimental-strip-private-modules,
     --experimental-test-coverage, --experimental-test-module-mocks, --experimental-vfs, --experimental-vm-modules,
     --experimental-web-worker, --experimental-worker-inspection, --expose-gc, --force-context-aware,
     --force-node-api-uncaught-exceptions-policy, --frozen-intrinsics, --heap-prof, --insecure-http-parser, -i --interactive,
     --interpreted-frames-native-stack, --jitless, --no-addons, --no-async-context-frame, --no-deprecation,
     --no-experimental-detect-module, --no-experimental-ffi, --no-experimental-global-navigator, --no-experimental-repl-await,
     --no-experimental-require-module, --no-experimental-sqlite, --webstorage --no-experimental-webstorage,
     --no-extra-info-on-fatal-exception, --no-force-async-hooks-checks, --no-global-search-paths,
     --enable-network-family-autoselection --no-network-family-autoselection, --no-require-module,
     --experimental-strip-types --no-strip-types, --no-warnings, --no-worker-snapshot, --node-memory-debug,
     --openssl-legacy-provider, --openssl-shared-config, --pending-deprecation, --permission, --permission-audit,
     --preserve-symlinks, --preserve-symlinks-main, --prof, --prof-process, --report-compact, --report-exclude-env,
     --report-exclude-network, --report-on-fatalerror, --report-on-signal, --test, --test-forbid-only, --test-force-exit,
     --test-only, --test-randomize, --test-update-snapshots, --throw-deprecation, --tls-max-v1.2, --tls-max-v1.3,
     --tls-min-v1.0, --tls-min-v1.1, --tls-min-v1.2, --tls-min-v1.3, --trace-deprecation, --trace-env, --trace-env-js-stack,
     --trace-env-native-stack, --trace-exit, --trace-promises, --trace-sigint, --trace-sync-io, --trace-tls, --trace-uncaught,
     --trace-warnings, --track-heap-objects, --use-bundled-ca, --use-env-proxy, --use-openssl-ca, --use-system-ca, --v8-options,
     --watch, --watch-preserve-output, --zero-fill-buffers]
  options:
    {-e --eval: inline_code, -p --print: inline_code, -r --require: maybe_file, --import: maybe_file,
     --loader --experimental-loader: maybe_file, --env-file: read, --env-file-if-exists: read, --run: text, --input-type: text,
     --test-reporter: text, --max-old-space-size: text, --stack-size: text, --test-name-pattern: message,
     --test-reporter-destination: write, --allow-fs-read: text, --allow-fs-write: text, --bench-isolation: text,
     --bench-name-pattern: text, --bench-samples: text, --bench-warmup: text, --build-sea: text, -C --conditions: text,
     --cpu-prof-interval: text, --cpu-prof-name: text, --disable-proto: text, --disable-warning: text, --dns-result-order: text,
     --experimental-package-map: text, --experimental-test-tag-filter: text, --force-fips: optional text,
     --heap-prof-interval: text, --heap-prof-name: text, --heapsnapshot-near-heap-limit: text, --heapsnapshot-signal: text,
     --inspect-publish-uid: text, --max-http-header-size: text, --max-old-space-size-percentage: text,
     --network-family-autoselection-attempt-timeout: text, --process-timeout: text, --secure-heap: text,
     --secure-heap-min: text, --snapshot-blob: text, --test-concurrency: text, --test-coverage-branches: text,
     --test-coverage-functions: text, --test-coverage-lines: text, --test-global-setup: text,
     --experimental-test-isolation --test-isolation: text, --test-random-seed: text, --test-rerun-failures: text,
     --test-shard: text, --test-skip-pattern: text, --test-timeout: text, --title: text, --tls-cipher-list: text,
     --trace-event-categories: text, --unhandled-rejections: text, --v8-pool-size: text, --watch-kill-signal: text}
  operands: [code_file]
  variants:
    - {if_any: [--test], effects: [build], operands: [maybe_file...]}
    - {if_any: [--check], effects: [build], operands: [read...]}
    - if_any: [--run=test, --run=test:*, --run=lint, --run=build, --run=check, --run=typecheck, --run=format]
      effects: [build]
    - {if_any: [--eval, --print, --interactive, --run=*deploy*, --run=*release*, --run=*publish*], effects: [script]}
    - {if_any: [--interactive], traits: [interactive]}
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: node scripts/gen.js --out x, effects: [script]}
    - {command: "node -e \"console.log(1)\"", effects: [script]}
    - {command: node --test test/a.test.js, effects: [build]}
    - {command: node --check a.js, effects: [build]}
    - {command: node --version, effects: [read]}

tsx, ts-node:
  extends: node
  effects: [script]
  traits: [local_package]
  flags: [-T --transpile-only, --esm]
  options: {--tsconfig: read, -P --project: read}

tsc, tsgo, vue-tsc:
  effects: [build]
  traits: [local_package, single_dash_options, any_options]
  flags: [-b --build, -w --watch, --noEmit]
  options:
    {-p --project: read, --outDir --outdir: output_directory, --declarationDir: output_directory,
     --generateTrace: output_directory, --outFile --outfile: write, --tsBuildInfoFile: write, --generateCpuProfile: write,
     -t --target: text, -m --module: text, --moduleResolution: text, --lib: text, --jsx: text, --types: text, --rootDir: text,
     --baseUrl: text, --typeRoots: text}
  operands: [read...]
  examples:
    - {command: tsc -p tsconfig.json --noEmit, effects: [build]}

eslint:
  effects: [build]
  traits: [local_package]
  flags:
    [--no-eslintrc, --no-config-lookup, --fix, --fix-dry-run, --no-ignore, --stdin, --quiet, --color --no-color,
     --no-inline-config, --report-unused-disable-directives, --cache, --suppress-all, --prune-suppressions,
     --pass-on-unpruned-suppressions, --env-info, --no-error-on-unmatched-pattern, --exit-on-fatal-error, --no-warn-ignored,
     --pass-on-no-patterns, --debug, -h --help, -v --version, --stats]
  options:
    {--print-config: list, --ext: text, -f --format: text, --max-warnings: text, --rule: text, --ignore-pattern: text,
     --plugin: text, -c --config: read, --global: text, --parser: text, --fix-type: text, --stdin-filename: text,
     -o --output-file: write, --cache-location: write, --cache-strategy: text, --suppress-rule: text, --flag: text,
     --concurrency: text}
  operands: [read...]
  variants:
    - {if_any: [--fix], add_effects: [write], operands: [edit...]}
  examples:
    - {command: eslint src --max-warnings 0, effects: [build]}
    - {command: eslint --fix src/a.ts, effects: [build, write], matches: [write:src/a.ts]}

prettier:
  effects: [build]
  traits: [local_package]
  flags:
    [-c --check, -l --list-different, -w --write, --bracket-same-line, --no-bracket-spacing, --no-experimental-ternaries,
     --jsx-single-quote, --no-semi, --single-attribute-per-line, --single-quote, --use-tabs, --vue-indent-script-and-style,
     --no-config, --no-editorconfig, --with-node-modules, --cache, --check-ignore-pragma, --no-color,
     --no-error-on-unmatched-pattern, -u --ignore-unknown, --insert-pragma, --require-pragma, --support-info, -v --version]
  options:
    {--plugin: text, --parser: text, -h --help: optional text, --find-config-path: list, --file-info: list,
     --arrow-parens: text, --embedded-language-formatting: text, --end-of-line: text, --experimental-operator-position: text,
     --html-whitespace-sensitivity: text, --object-wrap: text, --print-width: text, --prose-wrap: text, --quote-props: text,
     --tab-width: text, --trailing-comma: text, --config: read, --config-precedence: text, --ignore-path: read,
     --cursor-offset: text, --range-end: text, --range-start: text, --cache-location: write, --cache-strategy: text,
     --log-level: text, --stdin-filepath: text}
  operands: [read...]
  variants:
    - {if_any: [--write], effects: [write], operands: [edit...]}
  examples:
    - {command: prettier --check ., effects: [build]}
    - {command: prettier -w README.md, effects: [write], matches: [write:README.md]}

biome:
  effects: [read]
  traits: [local_package]
  flags: [-V --version, -h --help]
  subcommands:
    check:
      effects: [build]
      flags:
        [--apply, --apply-unsafe, --fix, --use-server, --verbose, --skip-parse-errors, --no-errors-on-unmatched,
         --error-on-warnings, --write, --unsafe, --profile-rules, --profile-type-inference, --staged, --changed, --watch]
      options:
        {--json-parse-allow-comments: text, --json-parse-allow-trailing-commas: text, --md-parse-frontmatter: text,
         --vcs-enabled: text, --vcs-client-kind: text, --vcs-default-branch: text, --format-with-errors: text,
         --indent-style: text, --indent-width: text, --line-ending: text, --line-width: text, --attribute-position: text,
         --bracket-same-line: text, --bracket-spacing: text, --delimiter-spacing: text, --expand: text,
         --trailing-newline: text, --jsx-everywhere: text, --javascript-formatter-enabled: text, --jsx-quote-style: text,
         --quote-properties: text, --trailing-commas: text, --semicolons: text, --arrow-parentheses: text,
         --javascript-formatter-indent-style: text, --javascript-formatter-indent-width: text,
         --javascript-formatter-line-ending: text, --javascript-formatter-line-width: text,
         --javascript-formatter-quote-style: text, --javascript-formatter-attribute-position: text,
         --javascript-formatter-bracket-spacing: text, --javascript-formatter-delimiter-spacing: text,
         --javascript-formatter-expand: text, --javascript-formatter-operator-linebreak: text,
         --javascript-formatter-trailing-newline: text, --javascript-linter-enabled: text, --javascript-assist-enabled: text,
         --json-formatter-enabled: text, --json-formatter-indent-style: text, --json-formatter-indent-width: text,
         --json-formatter-line-ending: text, --json-formatter-line-width: text, --json-formatter-trailing-commas: text,
         --json-formatter-expand: text, --json-formatter-bracket-spacing: text, --json-formatter-delimiter-spacing: text,
         --json-formatter-trailing-newline: text, --json-linter-enabled: text, --json-assist-enabled: text,
         --css-formatter-enabled: text, --css-formatter-indent-style: text, --css-formatter-indent-width: text,
         --css-formatter-line-ending: text, --css-formatter-line-width: text, --css-formatter-quote-style: text,
         --css-formatter-delimiter-spacing: text, --css-formatter-trailing-newline: text, --css-linter-enabled: text,
         --css-assist-enabled: text, --md-formatter-enabled: text, --md-formatter-indent-style: text,
         --md-formatter-indent-width: text, --md-formatter-line-width: text, --md-formatter-trailing-newline: text,
         --md-formatter-line-ending: text, --md-formatter-prose-wrap: text, --md-formatter-format-embeds: text,
         --md-linter-enabled: text, --md-analyze-embeds: text, --yaml-formatter-enabled: text,
         --yaml-formatter-indent-width: text, --yaml-formatter-line-width: text, --yaml-formatter-quote-style: text,
         --yaml-formatter-bracket-spacing: text, --yaml-formatter-trailing-newline: text, --yaml-formatter-line-ending: text,
         --yaml-linter-enabled: text, --graphql-formatter-enabled: text, --graphql-formatter-indent-style: text,
         --graphql-formatter-indent-width: text, --graphql-formatter-line-ending: text, --graphql-formatter-line-width: text,
         --graphql-formatter-quote-style: text, --graphql-formatter-trailing-newline: text, --graphql-linter-enabled: text,
         --graphql-assist-enabled: text, --grit-formatter-enabled: text, --grit-formatter-indent-style: text,
         --grit-formatter-indent-width: text, --grit-formatter-line-ending: text, --grit-formatter-line-width: text,
         --grit-formatter-trailing-newline: text, --grit-linter-enabled: text, --grit-assist-enabled: text,
         --html-formatter-enabled: text, --html-formatter-indent-style: text, --html-formatter-indent-width: text,
         --html-formatter-line-ending: text, --html-formatter-line-width: text, --html-formatter-attribute-position: text,
         --html-formatter-bracket-same-line: text, --html-formatter-whitespace-sensitivity: text,
         --html-formatter-self-close-void-elements: text, --html-formatter-trailing-newline: text, --html-linter-enabled: text,
         --html-assist-enabled: text, --assist-enabled: text, --colors: text, --config-path: read, --max-diagnostics: text,
         --diagnostic-level: text, --log-level: text, --formatter-enabled: text, --linter-enabled: text, --enforce-assist: text,
         --stdin-file-path: text, --since: text}
      operands: [read...]
      variants:
        - {if_any: [--write, --fix, --apply, --apply-unsafe], add_effects: [write], operands: [edit...]}
    lint: {extends: biome check, effects: [build]}
    format: {extends: biome check, effects: [build]}
    ci: {extends: biome check, effects: [build]}
    version: {effects: [read], operands: [text]}
    rage: {effects: [read], operands: [text]}
    explain: {effects: [read], operands: [text]}
    init: {effects: [write], flags: [--write, --jsonc]}
    migrate: {effects: [write], flags: [--write, --jsonc]}
  examples:
    - {command: biome check --write src, effects: [build, write]}

oxlint:
  effects: [build]
  traits: [local_package]
  flags:
    [--disable-unicorn-plugin, --disable-oxc-plugin, --disable-typescript-plugin, --import-plugin, --react-plugin,
     --jsdoc-plugin, --jest-plugin, --vitest-plugin, --jsx-a11y-plugin, --nextjs-plugin, --react-perf-plugin, --promise-plugin,
     --node-plugin, --vue-plugin, --fix, --fix-suggestions, --fix-dangerously, --no-ignore, --quiet, --deny-warnings, --silent,
     --no-error-on-unmatched-pattern, --print-config, --report-unused-disable-directives, --rules, --disable-nested-config,
     --type-aware, --type-check, -h --help, -V --version]
  options:
    {-f --format: text, -A --allow: text, -W --warn: text, -D --deny: text, -c --config: read, --tsconfig: read,
     --ignore-path: read, --ignore-pattern: text, --max-warnings: text, --threads: text}
  operands: [read...]
  variants:
    - {if_any: [--fix, --fix-suggestions, --fix-dangerously], add_effects: [write], operands: [edit...]}

stylelint:
  effects: [build]
  traits: [local_package]
  flags:
    [--print-config, --compute-edit-info, --stdin, --ignore-disables, --disable-default-ignores, --cache, -q --quiet,
     --quiet-deprecation-warnings, --color, --validate, --report-needless-disables, --report-invalid-scope-disables,
     --report-descriptionless-disables, --allow-empty-input, -v --version, -h --help]
  options:
    {--fix: optional text, -c --config: read, -i --ignore-path: read, --ignore-pattern: text, --stdin-filename: text,
     --cache-location: write, --cache-strategy: text, -f --formatter: text, --max-warnings: text, -o --output-file: write,
     --suppress: optional text}
  operands: [read...]
  variants:
    - {if_any: [--fix], add_effects: [write], operands: [edit...]}

jest:
  effects: [build]
  traits: [local_package]
  flags:
    [--no-coverage, --no-cache, --no-watchman, -h --help, --version, --all, --automock, -b --bail, --cache,
     --changedFilesWithAncestor, --ci, --clearCache, --clearMocks, --collectCoverage, --collectTests, --color, --colors,
     --coverage, --debug, --detectLeaks, --detectOpenHandles, --errorOnDeprecated, -e --expand, --findRelatedTests, --forceExit,
     --injectGlobals, --json, --lastCommit, --listTests, --logHeapUsage, --noStackTrace, --notify, -o --onlyChanged,
     -f --onlyFailures, --passWithNoTests, --randomize, --resetMocks, --resetModules, --restoreMocks, -i --runInBand,
     --runTestsByPath, --showConfig, --showSeed, --silent, --skipFilter, --testLocationInResults, -u --updateSnapshot,
     --useStderr, --verbose, --waitForUnhandledRejections, --watch, --watchAll, --watchman, --workerThreads]
  options:
    {-t --testNamePattern: message, --testPathPattern: text, --testPathPatterns: text, --testPathIgnorePatterns: text,
     --reporters: text, --coverageReporters: text, -w --maxWorkers: text, --rootDir: maybe_file, --changedSince: text,
     --collectCoverageFrom: text, -c --config: read, --coverageDirectory: output_directory, --coverageProvider: text,
     --coverageThreshold: text, --filter: text, --globalSetup: text, --globalTeardown: text, --globals: text, --haste: text,
     --ignoreProjects: text, --maxConcurrency: text, --notifyMode: text, --openHandlesTimeout: text, --outputFile: write,
     --preset: text, --projects: text, --resolver: text, --seed: text, --selectProjects: text, --shard: text,
     --snapshotSerializers: text, --testEnvironment --env: text, --testFailureExitCode: text, --testMatch: text,
     --testRegex: text, --testResultsProcessor: text, --testSequencer: text, --testTimeout: text, --transform: text,
     --transformIgnorePatterns: text, --workerGracefulExitTimeout: text}
  operands: [maybe_file...]
  examples:
    - {command: "jest -t '/api/users' --runInBand", effects: [build]}

vitest:
  effects: [build]
  traits: [local_package]
  flags:
    [--no-coverage, --no-watch, --no-file-parallelism, -v --version, -w --watch, --hideSkippedTests, --coverage, --isolate,
     --globals, --injectCjsGlobals, --dom, --fileParallelism, --passWithNoTests, --logHeapUsage, --detectAsyncLeaks,
     --allowOnly, --dangerouslyIgnoreUnhandledErrors, --sinceLastRun, --lastFailed, --expandSnapshotDiff,
     --disableConsoleIntercept, --typecheck, --cache, --fsModuleCache, --expect, --printConsoleTrace, --includeTaskLocation,
     --run, --no-color, --clearScreen, --standalone, --clearCache, --strictTags, --sharedViteServer, -h --help]
  options:
    {-t --testNamePattern: message, -p --project: text, -r --root: maybe_file, --dir: maybe_file, --silent: optional text,
     --changed: optional text, -u --update: optional text, --coverage.reporter: text, --coverage.include: text,
     --coverage.provider: text, -c --config: read, --reporter: text, --outputFile: write, --mode: text, --browser: text,
     --pool: text, --vmMemoryLimit: text, --maxWorkers: text, --environment: text, --shard: text, --testTimeout: text,
     --bail: text, --retry: text, --repeats: text, --exclude: text, --slowTestThreshold: text, --teardownTimeout: text,
     --maxConcurrency: text, --listTags: text, --tagsFilter: text, --experimental: text}
  operands: [maybe_file...]
  variants:
    - {if_first_operand: [init], effects: [write, install]}
  examples:
    - {command: vitest run src/a.test.ts --reporter=verbose, effects: [build]}

mocha:
  effects: [build]
  traits: [local_package]
  flags:
    [-b --bail, -c --color, -C --no-color, -i --invert, -p --parallel, -w --watch, -V --version, --recursive, --exit, --dry-run,
     --forbid-only, --full-trace, --check-leaks]
  options:
    {-g --grep: message, -f --fgrep: message, -r --require: maybe_file, --file: maybe_file, --config: read,
     -t --timeout --timeouts: text, -R --reporter: text, -u --ui: text, -s --slow: text, -j --jobs: text,
     --ignore --exclude: text, --extension: text, --retries: text}
  operands: [maybe_file...]

playwright:
  effects: [read]
  traits: [local_package]
  flags: [-V --version]
  subcommands:
    test:
      effects: [build]
      flags:
        [--fail-on-flaky-tests, --forbid-only, --fully-parallel, --headed, --ignore-snapshots, --last-failed, --list, --no-deps,
         --pass-with-no-tests, --quiet, --ui, -x]
      options:
        {-g --grep: message, -G --grep-invert: message, --project: text, --output: output_directory,
         -u --update-snapshots: optional text, --browser: text, -c --config: read, --debug: text, --global-timeout: text,
         -j --workers: text, --max-failures: text, --only-changed: text, --repeat-each: text, --reporter: text, --retries: text,
         --run-agents: text, --shard: text, --shuffle: text, --timeout: text, --trace: text, --tsconfig: read, --ui-port: text}
      operands: [maybe_file...]
    install: {effects: [install], traits: [any_options], operands: [text...]}
    install-deps: {effects: [install], traits: [any_options], operands: [text...]}
    codegen: {effects: [script], traits: [any_options], operands: [url_or_maybe_file, maybe_file]}
    open: {effects: [script], traits: [any_options], operands: [url_or_maybe_file, maybe_file]}
    show-report: {effects: [script], traits: [any_options], operands: [url_or_maybe_file, maybe_file]}
    show-trace: {effects: [script], traits: [any_options], operands: [url_or_maybe_file, maybe_file]}
    screenshot: {effects: [script], traits: [any_options], operands: [url_or_maybe_file, maybe_file]}
    pdf: {effects: [script], traits: [any_options], operands: [url_or_maybe_file, maybe_file]}
  examples:
    - {command: playwright test --project chromium, effects: [build]}
    - {command: playwright install chromium, effects: [install]}

cypress:
  effects: [read]
  traits: [local_package]
  subcommands:
    run:
      effects: [build]
      flags: [--headless, --headed, --component, --e2e, -q --quiet]
      options: {-s --spec: text, -b --browser: text, -r --reporter: text}
    install: {effects: [install]}

vite:
  effects: [script]
  traits: [local_package, any_options]
  subcommands:
    build:
      effects: [build]
      flags: [--ssrManifest, --emptyOutDir, -w --watch, --app, --clearScreen, --profile, --bypass-lock]
      options:
        {--sourcemap: optional text, --minify: optional text, --manifest: optional text, --ssr: optional text, --target: text,
         --outDir: output_directory, --assetsInlineLimit: text, -c --config: read, --base: text, -l --logLevel: text,
         -d --debug: text, -f --filter: text, -m --mode: text}
      operands: [maybe_file]
  examples:
    - {command: vite build --mode production, effects: [build]}
    - {command: vite --port 3000, effects: [script]}

next, nuxt, nuxi, astro, ng, react-scripts, svelte-kit, docusaurus:
  effects: [read]
  traits: [local_package]
  flags: [--version]
  subcommands:
    build: {effects: [build]}
    lint: {effects: [build]}
    check: {effects: [build]}
    typecheck: {effects: [build]}
    test: {effects: [build]}
    sync: {effects: [build]}
    typegen: {effects: [build]}
    dev: {effects: [script], traits: [any_options]}
    start: {effects: [script], traits: [any_options]}
    serve: {effects: [script], traits: [any_options]}
    preview: {effects: [script], traits: [any_options]}
    deploy: {effects: [remote_write], traits: [any_options]}

esbuild:
  effects: [build]
  traits: [local_package]
  flags: [--bundle, --minify, --splitting, --watch, --version, --external:*, --define:*, --loader:*]
  options:
    {--outfile: write, --outdir: output_directory, --format: text, --platform: text, --target: text, --packages: text,
     --log-level: text, --sourcemap: optional text}
  operands: [read...]

tsup:
  effects: [build]
  traits: [local_package]
  flags: [--dts, --minify, --sourcemap, --watch, --splitting, --clean]
  options: {-d --out-dir: output_directory, --format: text, --target: text, --config: read, --onSuccess: script}
  operands: [read...]

webpack, rollup, svelte-check, ava, knip, tsd:
  effects: [build]
  traits: [local_package]
  flags: [--version]
  options: {--config: read, --tsconfig: read, --mode: text}
  variants:
    - {if_first_operand: [serve, server, s], effects: [script]}

c8, nyc:
  effects: [build]
  traits: [local_package]
  flags: [--all, --check-coverage]
  options: {-r --reporter: text}
  operands: [wrapped_command]

lerna, changeset:
  effects: [read]
  traits: [local_package]
  subcommands:
    publish: {effects: [remote_write], traits: [any_options]}
    version: {effects: [remote_write], traits: [any_options]}
    run: {extends: _script_runner, effects: [script], flags: [--stream, --parallel], options: {--scope: text}}
    list: {aliases: [ls], effects: [read], flags: [--json, --all, --verbose], options: {--since: optional text}}
    changed: {effects: [read], flags: [--json, --all, --verbose], options: {--since: optional text}}
    status: {effects: [read], flags: [--json, --all, --verbose], options: {--since: optional text}}

semantic-release, release-it, np, gh-pages: {effects: [remote_write], traits: [any_options]}
