# The Go toolchain, and its linters and formatters.

go:
  effects: [read]
  traits: [single_dash_options]
  options: {-C: working_directory}
  subcommands:
    build:
      effects: [build]
      traits: [single_dash_options]
      flags: [-a, -n, -v, -x, -race, -msan, -asan, -cover, -work, -json, -linkshared, -modcacherw, -trimpath]
      options:
        {-C: working_directory, -o: write, -p: text, -tags: text, -mod: text, -buildmode: text, -covermode: text,
         -coverpkg: text, -ldflags: text, -gcflags: text, -asmflags: text, -installsuffix: text, -buildvcs: optional text,
         -modfile: read, -overlay: read, -pgo: read, -pkgdir: output_directory, -toolexec: script}
      operands: [revision_or_file...]
      variants:
        - {if_any: [-toolexec, -ldflags=*-extld*, -ldflags=*-extar*], add_effects: [script]}
    # It passes the options that it does not know to the test binary.
    test:
      extends: go build
      effects: [build]
      traits: [any_options]
      flags: [-c, -short, -failfast, -fullpath, -benchmem, -artifacts]
      options:
        {-run: message, -skip: message, -bench: message, -fuzz: message, -list: message, -count: text, -cpu: text,
         -parallel: text, -timeout: text, -benchtime: text, -fuzztime: text, -fuzzminimizetime: text, -shuffle: text,
         -vet: text, -blockprofilerate: text, -memprofilerate: text, -mutexprofilefraction: text,
         -coverprofile -test.coverprofile: write, -cpuprofile -test.cpuprofile: write, -memprofile -test.memprofile: write,
         -blockprofile -test.blockprofile: write, -mutexprofile -test.mutexprofile: write, -trace -test.trace: write,
         -test.testlogfile: write, -outputdir -test.outputdir: output_directory, -exec: script, -args: arguments}
      variants:
        - {if_any: [-exec], add_effects: [script]}
    vet:
      extends: go build
      effects: [build]
      flags: [-all, -fix, -diff]
      options: {-vettool: script, -c: text}
      variants:
        - {if_any: [-vettool], add_effects: [script]}
    fix: {extends: go build, effects: [write], flags: [-diff]}
    fmt: {effects: [write], traits: [single_dash_options], flags: [-n, -x], options: {-mod: text}, operands: [maybe_file...]}
    run:
      extends: go build
      effects: [script]
      options: {-exec: script}
      operands: [revision_or_file, arguments]
      variants:
        - {if_first_operand: ["*@*"], add_effects: [install]}
    generate: {extends: go build, effects: [script], options: {-run: message, -skip: message}}
    install: {extends: go build, effects: [install], operands: [maybe_file...]}
    get: {extends: go build, effects: [install], flags: [-t, -d, -tool], options: {-u: optional text}, operands: [text...]}
    list:
      extends: go build
      effects: [read]
      flags: [-m, -u, -e, -deps, -test, -find, -versions, -retracted, -compiled, -export]
      options: {-f: text}
      variants:
        - {if_any: [-u, -versions, -retracted], add_effects: [remote_read]}
        - {if_operand: ["*@*"], add_effects: [remote_read]}
    doc:
      effects: [read]
      traits: [single_dash_options]
      flags: [-all, -c, -cmd, -short, -src, -u]
      options: {-C: working_directory}
      operands: [text...]
    version: {effects: [read], traits: [single_dash_options], flags: [-m, -v, -json], operands: [read...]}
    help: {effects: [read], operands: [text...]}
    env:
      effects: [read]
      traits: [single_dash_options]
      flags: [-json, -changed, -u, -w]
      operands: [text...]
      variants:
        # GOFLAGS and the like apply to every later command.
        - {if_any: [-u, -w], effects: [system, script]}
    clean:
      effects: [write]
      traits: [single_dash_options]
      flags: [-i, -r, -n, -x, -cache, -testcache, -modcache, -fuzzcache]
      operands: [text...]
    mod:
      effects: [read]
      subcommands:
        tidy:
          effects: [remote_read, write]
          traits: [single_dash_options]
          flags: [-e, -v, -x, -diff]
          options: {-go: text, -compat: text, -C: working_directory}
        download: {effects: [install], traits: [single_dash_options], flags: [-x, -v, -e, -json], operands: [text...]}
        vendor: {effects: [install], traits: [single_dash_options], flags: [-x, -v, -e, -json], operands: [text...]}
        init: {effects: [write], operands: [text]}
        edit:
          effects: [write]
          traits: [single_dash_options]
          flags: [-fmt, -json, -print]
          options:
            {-go: text, -toolchain: text, -module: text, -require: text, -droprequire: text, -replace: text, -dropreplace: text,
             -exclude: text, -dropexclude: text, -retract: text, -tool: text, -droptool: text}
          operands: [edit]
        graph: {effects: [read], traits: [single_dash_options], flags: [-m, -vendor], operands: [text...]}
        why: {effects: [read], traits: [single_dash_options], flags: [-m, -vendor], operands: [text...]}
        verify: {effects: [read], traits: [single_dash_options], flags: [-m, -vendor], operands: [text...]}
    work:
      effects: [read]
      subcommands:
        init: {effects: [write], flags: [-r], operands: [list...]}
        use: {effects: [write], flags: [-r], operands: [list...]}
        sync: {effects: [write], flags: [-r], operands: [list...]}
    tool:
      effects: [script]
      operands: [wrapped_command]
      variants:
        - {unless_operand: ["*"], effects: [read]}
        - if_first_operand:
            [golangci-lint, staticcheck, goimports, gofumpt, govulncheck, gotestsum, modernize, fieldalignment, deadcode]
          effects: [read]
      subcommands:
        cover:
          effects: [read]
          traits: [single_dash_options]
          options: {-func: read, -html: read, -o: write}
          variants:
            - {if_any: [-o], effects: [write]}
        pprof:
          effects: [script]
          traits: [single_dash_options]
          flags:
            [-top, -text, -tree, -traces, -raw, -cum, -flat, -lines, -functions, -files, -alloc_space, -alloc_objects,
             -inuse_space, -inuse_objects]
          options:
            {-list: message, -peek: message, -focus: message, -ignore: message, -hide: message, -show: message,
             -nodecount: text, -nodefraction: text, -sample_index: text, -unit: text, -base: url_or_file,
             -diff_base: url_or_file}
          operands: [url_or_file...]
          variants:
            # Without a report format it reads commands from its input.
            - {if_any: [-top, -text, -tree, -traces, -raw, -list, -peek], effects: [read]}
            - {if_operand: ["*:*"], add_effects: [remote_read]}
        nm:
          effects: [read]
          traits: [single_dash_options]
          flags: [-n, -size, -type, -S, -gnu]
          options: {-s: text, -sort: text}
          operands: [read...]
        objdump:
          effects: [read]
          traits: [single_dash_options]
          flags: [-n, -size, -type, -S, -gnu]
          options: {-s: text, -sort: text}
          operands: [read...]
        buildid:
          effects: [read]
          traits: [single_dash_options]
          flags: [-n, -size, -type, -S, -gnu]
          options: {-s: text, -sort: text}
          operands: [read...]
        dist:
          effects: [read]
          subcommands:
            list: {effects: [read], flags: [-json]}
  examples:
    - {command: "go test ./... -run 'TestA|TestB' -count=1 -v", effects: [build]}
    - {command: go test -coverprofile cover.out ./pkg, effects: [build], matches: [write:cover.out]}
    - {command: go build -C src ./..., effects: [build]}
    - {command: go vet ./..., effects: [build]}
    - {command: go run ./cmd/tool --help, effects: [script]}
    - {command: go install example.com/tool@latest, effects: [install]}
    - {command: go env GOPATH, effects: [read]}
    - {command: go env -w GOFLAGS=-mod=mod, effects: [system, script]}

gofmt, gofumpt, goimports:
  effects: [read]
  traits: [single_dash_options]
  flags: [-d, -e, -l, -s, -w, -v, -extra, -version]
  options: {-r: text, -local: text, -lang: text}
  operands: [read...]
  variants:
    - {if_any: [-w], effects: [write], operands: [edit...]}
  examples:
    - {command: gofmt -l ., effects: [read]}
    - {command: gofmt -s -w a.go, effects: [write], matches: [write:a.go]}

golangci-lint:
  effects: [read]
  traits: [global_options]
  flags: [--version, -h --help, -v --verbose]
  options: {--color: text}
  subcommands:
    run:
      effects: [build]
      flags:
        [--no-config, --fast-only, --allow-parallel-runners, --allow-serial-runners, --show-stats,
         --output.text.print-linter-name, --output.text.print-issued-lines, --output.text.colors,
         --output.tab.print-linter-name, --output.tab.colors, --output.junit-xml.extended, --uniq-by-line, --whole-files, --fix]
      options:
        {-n --new: optional text, --tests: optional text, --path-mode: text, --path-prefix: text, --out-format: text,
         --modules-download-mode: text, -c --config: read, --default: text, -D --disable: text, -E --enable: text,
         --enable-only: text, -j --concurrency: text, --issues-exit-code: text, --build-tags: text, --timeout: text,
         --max-issues-per-linter: text, --max-same-issues: text, --new-from-rev: text, --new-from-merge-base: text}
      operands: [maybe_file...]
      variants:
        - {if_any: [--fix], add_effects: [write]}
    fmt:
      effects: [write]
      flags: [--no-config, -d --diff, --diff-colored, --stdin]
      options: {-c --config: read, -E --enable: text}
      operands: [edit...]
    version: {effects: [read], flags: [--json, --short], operands: [text]}
    linters: {effects: [read], flags: [--json, --no-config], options: {-c --config: read}, operands: [text]}
    formatters: {effects: [read], flags: [--json, --no-config], options: {-c --config: read}, operands: [text]}
    help: {effects: [read], operands: [text]}
    config:
      effects: [read]
      subcommands:
        path: {effects: [read], options: {-c --config: read}}
        verify: {effects: [read], options: {-c --config: read}}
    cache:
      effects: [read]
      subcommands:
        status: {effects: [read]}
        clean: {effects: [write]}
  examples:
    - {command: golangci-lint run --timeout 5m ./..., effects: [build]}

staticcheck, govulncheck, errcheck, revive, deadcode, gosec, golint, ineffassign:
  effects: [build]
  traits: [single_dash_options]
  flags: [-version, -test, -json]
  options: {-tags: text, -checks: text, -show: text}
  operands: [maybe_file...]

# Analyzers of golang.org/x/tools, which share one driver.
modernize, fieldalignment, shadow, nilness:
  effects: [build]
  traits: [single_dash_options]
  flags: [-fix, -diff, -json, -test]
  options: {-c: text, -tags: text}
  operands: [maybe_file...]
  variants:
    - {if_any: [-fix], add_effects: [write]}

gotestsum:
  effects: [build]
  options: {-f --format: text, --junitfile: write, --jsonfile: write, --packages: text}
  operands: [maybe_file...]

mockgen, mockery, stringer, wire, sqlc, swag, dlv: {effects: [script], traits: [any_options]}

goreleaser:
  effects: [read]
  flags: [-v --version]
  subcommands:
    check: {effects: [build], flags: [--snapshot, --clean, --single-target], options: {-f --config: read, --id: text}}
    build: {effects: [build], flags: [--snapshot, --clean, --single-target], options: {-f --config: read, --id: text}}
    release: {effects: [remote_write], traits: [any_options]}
