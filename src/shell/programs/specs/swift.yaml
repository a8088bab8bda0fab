# Swift and Xcode's build tool.

swift:
  effects: [script]
  flags: [--version, -version, -h --help]
  operands: [code_file]
  variants:
    - {if_any: [--version, -version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    build:
      effects: [build]
      flags: [-v --verbose, -q --quiet, --build-tests, --show-bin-path]
      options:
        {-c --configuration: text, -j --jobs: text, --target: text, --product: text, --package-path: working_directory,
         --scratch-path: output_directory}
    test:
      extends: swift build
      effects: [build]
      flags: [--parallel, --no-parallel, --skip-build, --enable-code-coverage, -l --list-tests]
      options: {--filter: message, --skip: message, --xunit-output: write}
      operands: [text]
    run: {extends: swift build, effects: [script], operands: [text, arguments]}
    format: {same_as: swift-format}
    package:
      effects: [read]
      subcommands:
        describe: {effects: [build], options: {--type: text, --format: text}}
        dump-package: {effects: [build], options: {--type: text, --format: text}}
        show-dependencies: {effects: [build], options: {--type: text, --format: text}}
        resolve: {effects: [install], operands: [text...]}
        update: {effects: [install], operands: [text...]}
        clean: {effects: [write], options: {--type: text, --name: text}}
        reset: {effects: [write], options: {--type: text, --name: text}}
        init: {effects: [write], options: {--type: text, --name: text}}
    package-registry:
      effects: [read]
      subcommands:
        publish: {effects: [remote_write], traits: [any_options]}
  examples:
    - {command: swift test --filter ParserTests, effects: [build]}
    - {command: swift run server, effects: [script]}

swiftc:
  effects: [build]
  flags: [-O, -Onone, -g, -typecheck, -parse, --version]
  options: {-o: write, -module-name: text, -target: text, -sdk: text}
  operands: [read...]

swift-format:
  effects: [build]
  flags: [-i --in-place, -r --recursive, -p --parallel, -s --strict]
  options: {--configuration: read}
  operands: [read...]
  variants:
    - {if_any: [--in-place], effects: [write], operands: [edit...]}

swiftformat:
  effects: [write]
  flags: [--lint, --dryrun, --quiet, --verbose]
  options: {--config: read}
  operands: [edit...]
  variants:
    - {if_any: [--lint, --dryrun], effects: [build], operands: [read...]}

swiftlint:
  effects: [build]
  flags: [--strict, --quiet, --fix --autocorrect]
  options: {--config: read, --reporter: text}
  operands: [maybe_file...]
  variants:
    - {if_any: [--fix], add_effects: [write]}

xcodebuild:
  effects: [build]
  flags: [-quiet, -list, -showsdks, -showdestinations, -showBuildSettings, -version, -json, -only-testing:*, -skip-testing:*]
  options:
    {-project: maybe_file, -workspace: maybe_file, -scheme: text, -target: text, -configuration: text, -sdk: text,
     -destination: text, -arch: text, -testPlan: text, -enableCodeCoverage: text, -derivedDataPath: output_directory,
     -resultBundlePath: output_directory, -archivePath: output_directory}
  operands: [text...]
  variants:
    - {if_operand: [install, installsrc, CC=*, SWIFT_EXEC=*, LD=*], effects: [script]}
  examples:
    - {command: xcodebuild -scheme App test, effects: [build]}
