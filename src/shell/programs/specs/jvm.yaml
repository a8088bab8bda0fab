# Java, Kotlin and Scala, and their build tools.

java:
  effects: [script]
  flags: [-ea, -da, -server, --enable-preview, -Xm*, -Xss*, -D*, -version, --version, -help, --help]
  options:
    {-cp -classpath --class-path: text, -p --module-path: text, --add-opens: text, --add-modules: text, --source: text,
     -jar: code_file, -m --module: arguments}
  operands: [code_file]
  variants:
    - {if_any: [-version, --version, -help, --help], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: java -jar app.jar, effects: [script]}
    - {command: java -version, effects: [read]}

javac:
  effects: [build]
  flags: [-g, -nowarn, -verbose, -deprecation, -parameters, -Werror, --enable-preview, -Xlint*, -version, --version]
  options:
    {-d: output_directory, -s: output_directory, -h: output_directory, -cp -classpath --class-path: text,
     -sourcepath --source-path: text, -p --module-path: text, -source --source: text, -target --target: text, --release: text,
     -encoding: text}
  operands: [read...]
  variants:
    - {if_operand: ["@*"], add_effects: [unknown]}
    - {if_any: [-version, --version], unless_operand: ["*"], effects: [read]}

javap:
  effects: [read]
  flags: [-c, -p -private, -v -verbose, -l, -s, -public, -constants]
  options: {-cp -classpath --class-path: text}
  operands: [maybe_file...]

kotlinc:
  effects: [build]
  flags: [-include-runtime, -nowarn, -Werror, -version]
  options: {-d: write, -cp -classpath: text, -jvm-target: text}
  operands: [read...]

kotlin, scala, groovy, jshell, clojure:
  effects: [script]
  flags: [-version, --version]
  options: {-e: inline_code}
  operands: [code_file]
  variants:
    - {if_any: [-version, --version], unless_operand: ["*"], effects: [read]}

ktlint:
  effects: [build]
  flags: [-F --format, --relative, --version]
  operands: [read...]
  variants:
    - {if_any: [--format], effects: [write], operands: [edit...]}

mvn:
  aliases: [mvnw, mvnd]
  effects: [script]
  traits: [build_targets]
  flags:
    [-v --version, -h --help, -am --also-make, -amd --also-make-dependents, -B --batch-mode, -C --strict-checksums,
     -c --lax-checksums, -cpu --check-plugin-updates, -e --errors, -fae --fail-at-end, -ff --fail-fast, -fn --fail-never,
     -llr --legacy-local-repository, -N --non-recursive, -npr --no-plugin-registry, -npu --no-plugin-updates,
     -nsu --no-snapshot-updates, -ntp --no-transfer-progress, -o --offline, -q --quiet, -U --update-snapshots,
     -up --update-plugins, -V --show-version, -X --debug]
  options:
    {-D --define: text, -P --activate-profiles: text, -f --file: read, -s --settings: read, -l --log-file: write,
     -pl --projects: text, -rf --resume-from: text, -T --threads: text}
  operands: [maybe_file...]
  variants:
    # `install` copies the artifact to the local repository.
    - if_operand:
        [clean, validate, compile, test-compile, test, package, integration-test, verify, install, generate-sources,
         process-resources, site, surefire:test, failsafe:integration-test, checkstyle:check, pmd:check, spotbugs:check,
         spotless:check, spotless:apply, jacoco:report, javadoc:javadoc, dependency:tree, dependency:list, dependency:analyze,
         help:effective-pom]
      effects: [build]
    - {if_operand: [dependency:get, dependency:resolve, dependency:go-offline], effects: [install]}
    - {if_operand: [deploy, deploy:*, site-deploy, release:*, jib:build], effects: [remote_write]}
    - if_any: [--define=jvm=*, --define=maven.ext.class.path=*, --define=maven.compiler.executable=*, --settings]
      add_effects: [script]
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: mvn -q -pl core test -Dtest=ParserTest, effects: [build]}
    - {command: mvn -B deploy, effects: [remote_write], matches: [bash:mvn deploy *]}

gradle:
  aliases: [gradlew]
  extends: _target_runner
  effects: [script]
  flags:
    [-q --quiet, -i --info, -d --debug, -w --warn, -s --stacktrace, -S --full-stacktrace, -m --dry-run, --continue, --offline,
     --parallel, --no-parallel, --daemon, --no-daemon, --build-cache, --no-build-cache, --configuration-cache,
     --no-configuration-cache, --rerun-tasks, --rerun, --refresh-dependencies, --all, --scan, -v --version, -h --help, --status]
  options:
    {-D --system-prop: text, -P --project-prop: text, -x --exclude-task: text, --tests: message, --console: text,
     --warning-mode: text, --max-workers: text, --configuration: text, -p --project-dir: maybe_file, -I --init-script: read}
  operands: [maybe_file...]
  variants:
    - if_operand:
        [assemble*, "*:assemble*", compile*, "*:compile*", test*, "*:test*", "*Test", lint*, "*:lint*", "*:clean", jar, "*:jar",
         classes, bootJar, shadowJar, javadoc, spotless*, "*:spotless*", ktlint*, "*:ktlint*", detekt*, "*:detekt*",
         checkstyle*, jacoco*, tasks, projects, dependencies, "*:dependencies", help]
      effects: [build]
    - if_operand:
        ["*deploy*", "*Deploy*", "*release*", "*Release*", "*install*", "*Install*", "*upload*", "*Upload*", "*push*", "*Push*"]
      effects: [script]
    - {if_operand: ["*publish*", "*Publish*"], unless_operand: ["*ToMavenLocal"], effects: [remote_write]}
    - {if_any: [--init-script], add_effects: [script]}
    - {if_any: [--scan], add_effects: [remote_write]}
    - {if_any: [--version, --help, --status], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: "gradle :app:test --tests '*Parser*'", effects: [build]}
    - {command: gradle publish, effects: [remote_write]}

sbt:
  extends: _target_runner
  effects: [script]
  flags: [--version]
  variants:
    - {if_operand: [Test/compile, "*/compile", "*/test", scalafmt*, package, assembly], effects: [build]}
    - {if_operand: ["* *", "*;*", "*deploy*", "*release*"], effects: [script]}
    - {if_operand: [publish, publishSigned, "*/publish"], effects: [remote_write]}
    - {if_any: [--version], unless_operand: ["*"], effects: [read]}

ant:
  extends: _target_runner
  effects: [script]
  flags: [-version]
  options: {-f -buildfile: read}
  variants:
    - {if_any: [-version], unless_operand: ["*"], effects: [read]}

lein: {extends: _script_runner, effects: [script]}
