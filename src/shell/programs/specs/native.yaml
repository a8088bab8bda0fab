# Compilers, build systems, linters and formatters of C and C++.

gcc, g++, cc, c++, clang, clang++:
  effects: [build]
  flags:
    [-c, -S, -E, -v, -w, -s, -P, -C, -H, -M, -MM, -MD, -MMD, -MP, -MG, -pedantic, -pedantic-errors, -ansi, -pipe, -pthread,
     -shared, -static, -static-libgcc, -static-libstdc++, -rdynamic, -pie, -no-pie, -nostdlib, -nostdinc, -nostartfiles, -dM,
     -pg, --coverage, --version, --help, -dumpversion, -dumpmachine]
  options:
    {-o: write, -MF: write, -D: text, -U: text, -l: text, -x: text, -I: text, -L: text, -MT: text, -MQ: text, -isystem: text,
     -iquote: text, -idirafter: text, -isysroot: text, -std: text, -stdlib: text, -arch: text, -framework: text,
     -target --target: text, --sysroot: text, -include: read, -imacros: read, -W: optional text, -f: optional text,
     -m: optional text, -O: optional text, -g: optional text, -B: maybe_file, -specs: maybe_file, -wrapper: script}
  operands: [revision_or_file...]
  variants:
    # These load or run another program, or hand the linker or the preprocessor a file to write.
    - {if_any: [-wrapper, -B, -specs, -f=plugin*, -f=pass-plugin*, -f=use-ld=*/*, "-W=l,*plugin*"], add_effects: [script]}
    - {if_any: ["-W=l,*-o,*", "-W=l,*-Map*", "-W=p,*", "-W=a,*", -f=dump*=*, -f=opt-info*=*], add_effects: [unknown]}
    - {if_operand: ["@*"], add_effects: [unknown]}
    - {if_any: [--version, --help, -dumpversion, -dumpmachine], unless: [-wrapper], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: gcc -O2 -Wall -std=c17 -Iinclude -c a.c, effects: [build], matches: [read:a.c]}
    - {command: g++ a.cpp -o a, effects: [build], matches: [write:a]}
    - {command: gcc -fplugin=./p.so a.c, effects: [build, script]}

cmake:
  effects: [build]
  flags: [--fresh, --clean-first, -v --verbose, -L, -N, -Wno-dev, --list-presets, --version, --help]
  options:
    {-S: maybe_file, -B: output_directory, -D: text, -U: text, -G: text, -A: text, -T: text, --preset: text, --config: text,
     --log-level: text, --build: maybe_file, --install: maybe_file, --prefix: output_directory, -t --target: text,
     -j --parallel: optional text, --toolchain: read, -C: read, -P: code_file, -E: arguments}
  operands: [maybe_file...]
  variants:
    - {if_any: [--target], effects: [script]}
    - if_any:
        [--target=all, --target=clean, --target=*test*, --target=*check*, --target=*lint*, --target=*format*, --target=*bench*,
         --target=doc*]
      effects: [build]
    - {if_any: [--target=*install*, --target=*deploy*, --target=*release*, --target=*publish*, -P, -E], effects: [script]}
    - {if_operand: ["*install*", "*deploy*", "*publish*"], effects: [script]}
    - {if_any: [-D=*LAUNCHER*, -D=*_COMPILER=*/*, -D=CMAKE_PROJECT*INCLUDE*], add_effects: [script]}
    - {if_any: [--install], effects: [system]}
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: cmake -S . -B build -DCMAKE_BUILD_TYPE=Release, effects: [build]}
    - {command: cmake --build build -j, effects: [build]}
    - {command: cmake --build build --target install, effects: [script]}

ctest:
  effects: [build]
  flags:
    [-V --verbose, -VV --extra-verbose, -Q --quiet, -N --show-only, --output-on-failure, --rerun-failed, --stop-on-failure,
     --progress, --schedule-random, --version]
  options:
    {-R --tests-regex: message, -E --exclude-regex: message, -L --label-regex: message, -LE --label-exclude: message,
     -C --build-config: text, -j --parallel: optional text, --test-dir: maybe_file, --preset: text, --timeout: text,
     --repeat: text, -O --output-log: write, --output-junit: write}
  examples:
    - {command: ctest --test-dir build --output-on-failure, effects: [build]}

ninja:
  extends: _target_runner
  effects: [script]
  flags: [-v --verbose, -n, --quiet, --version]
  options: {-C: working_directory, -f: read, -j: text, -k: text, -l: text, -d: text}
  variants:
    - {unless_operand: ["*"], effects: [build]}
    - {if_any: [--version], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: ninja -C build test, effects: [build]}

meson:
  effects: [read]
  flags: [-v --version]
  subcommands:
    setup:
      effects: [build]
      flags: [--reconfigure, -v]
      options: {-D: text, --buildtype: text, --prefix: text}
      operands: [maybe_file...]
      variants:
        - {if_operand: ["*install*", "*deploy*", "*publish*"], effects: [script]}
    configure:
      effects: [build]
      options: {-D: text, --buildtype: text, --prefix: text}
      operands: [maybe_file...]
      variants:
        - {if_operand: ["*install*", "*deploy*", "*publish*"], effects: [script]}
    compile:
      effects: [build]
      flags: [-v --verbose]
      options: {-C: working_directory, -j --jobs: text}
      operands: [maybe_file...]
      variants:
        - {if_operand: ["*install*", "*deploy*", "*publish*"], effects: [script]}
    test:
      effects: [build]
      flags: [-v --verbose, --print-errorlogs, --no-rebuild]
      options: {-C: working_directory, -j: text, --suite: text}
      operands: [maybe_file...]
      variants:
        - {if_operand: ["*install*", "*deploy*", "*publish*"], effects: [script]}
    install: {effects: [system], traits: [any_options]}

bazel:
  aliases: [bazelisk]
  effects: [read]
  flags: [--version]
  subcommands:
    build:
      effects: [build]
      flags: [-k --keep_going, -s --subcommands, --verbose_failures, --nocache_test_results, --sandbox_debug]
      options:
        {-c --compilation_mode: text, -j --jobs: text, --config: text, --test_output: text, --test_filter: text,
         --test_arg: text, --test_timeout: text, --test_tag_filters: text, --runs_per_test: text, --define: text, --copt: text,
         --platforms: text, --run_under: script}
      operands: [text...]
      variants:
        - {if_any: [--run_under], add_effects: [script]}
    test:
      effects: [build]
      flags: [-k --keep_going, -s --subcommands, --verbose_failures, --nocache_test_results, --sandbox_debug]
      options:
        {-c --compilation_mode: text, -j --jobs: text, --config: text, --test_output: text, --test_filter: text,
         --test_arg: text, --test_timeout: text, --test_tag_filters: text, --runs_per_test: text, --define: text, --copt: text,
         --platforms: text, --run_under: script}
      operands: [text...]
      variants:
        - {if_any: [--run_under], add_effects: [script]}
    coverage:
      effects: [build]
      flags: [-k --keep_going, -s --subcommands, --verbose_failures, --nocache_test_results, --sandbox_debug]
      options:
        {-c --compilation_mode: text, -j --jobs: text, --config: text, --test_output: text, --test_filter: text,
         --test_arg: text, --test_timeout: text, --test_tag_filters: text, --runs_per_test: text, --define: text, --copt: text,
         --platforms: text, --run_under: script}
      operands: [text...]
      variants:
        - {if_any: [--run_under], add_effects: [script]}
    query: {effects: [build], flags: [-k --keep_going], options: {--output: text}, operands: [message...]}
    cquery: {effects: [build], flags: [-k --keep_going], options: {--output: text}, operands: [message...]}
    aquery: {effects: [build], flags: [-k --keep_going], options: {--output: text}, operands: [message...]}
    info: {effects: [build], flags: [-k --keep_going], options: {--output: text}, operands: [message...]}
    version: {effects: [build], flags: [-k --keep_going], options: {--output: text}, operands: [message...]}
    run: {effects: [script], traits: [any_options], operands: [text, arguments]}
    clean: {effects: [write], flags: [--expunge]}
    shutdown: {effects: [write], flags: [--expunge]}
    fetch: {effects: [install], traits: [any_options]}
    sync: {effects: [install], traits: [any_options]}
  examples:
    - {command: bazel test //... --test_output=errors, effects: [build]}
    - {command: bazel run //tools:deploy, effects: [script]}

clang-format:
  effects: [read]
  traits: [single_dash_options]
  flags: [-i, -n --dry-run, --Werror, --verbose, --version, --dump-config]
  options: {--style: text, --fallback-style: text, --lines: text, --assume-filename: text}
  operands: [read...]
  variants:
    - {if_any: [-i], effects: [write], operands: [edit...]}
  examples:
    - {command: clang-format -i a.c, effects: [write], matches: [write:a.c]}

clang-tidy:
  effects: [build]
  traits: [single_dash_options]
  flags: [--fix, --fix-errors, --quiet, --list-checks, --version]
  options: {-p: maybe_file, --checks: text, --header-filter: text, --warnings-as-errors: text, --config-file: read}
  operands: [read...]
  variants:
    - {if_any: [--fix, --fix-errors], add_effects: [write], operands: [edit...]}

cppcheck:
  effects: [build]
  flags: [-q --quiet, -f --force, --inline-suppr, --inconclusive, --version]
  options:
    {--enable: text, --std: text, --suppress: text, --error-exitcode: text, --language: text, -I: text, -D: text, -j: text,
     --project: read}
  operands: [read...]

pkg-config:
  aliases: [pkgconf]
  effects: [read]
  flags: [--cflags, --libs, --static, --modversion, --exists, --list-all, --version, --print-errors]
  options: {--variable: text, --atleast-version: text}
  operands: [text...]

autoreconf, autoconf, automake: {effects: [build], flags: [-i --install, -f --force, -v --verbose, --version]}

conan, vcpkg:
  effects: [read]
  subcommands:
    install: {effects: [install], traits: [any_options]}
    upload: {effects: [remote_write], traits: [any_options]}

zig:
  effects: [read]
  subcommands:
    version: {effects: [read]}
    env: {effects: [read]}
    targets: {effects: [read]}
    build:
      extends: _target_runner
      effects: [script]
      options: {-D: text, --summary: text}
      variants:
        - {unless_operand: ["*"], effects: [build]}
    test: {effects: [build], options: {--test-filter: message}, operands: [read]}
    fmt: {effects: [write], flags: [--check], operands: [edit...]}
    run: {effects: [script], operands: [code_file]}
