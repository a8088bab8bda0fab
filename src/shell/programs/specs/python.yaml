# Python, and its test runners, type checkers, linters and formatters.

python:
  aliases: [pypy, py]
  effects: [script]
  flags: [-b, -B, -d, -E, -i, -I, -O, -P, -q, -s, -S, -u, -v, -x, -V --version, -h --help]
  options: {-m: wrapped_command, -c: inline_code, -W: text, -X: text, --check-hash-based-pycs: text}
  operands: [code_file]
  variants:
    # Any other module may be a file in the working directory, whatever program shares its name.
    - if_any: [-m]
      if_first_operand:
        [pytest, unittest, doctest, pip, venv, mypy, pyright, ruff, black, isort, flake8, pyflakes, pycodestyle, pylint, bandit,
         coverage, tox, nox, build, twine, py_compile, compileall, json.tool, pre_commit, uv, poetry, pipx, yamllint, mkdocs]
      unless: [-i]
      effects: [read]
    - {if_first_operand: [manage.py, ./manage.py], unless: [-i, -m, -c], effects: [read], operands: [wrapped_command]}
    - {if_any: [-i], traits: [interactive]}
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: python3 tool.py --verbose, effects: [script]}
    - {command: "python3 -c \"print(1)\"", effects: [script]}
    - {command: python -m pytest -q tests, effects: [build]}
    - {command: python3 -m pip install requests, effects: [install], matches: [bash:pip install *]}
    - {command: python3 --version, effects: [read]}

manage.py:
  aliases: [django-admin, django]
  effects: [script]
  traits: [any_options]
  subcommands:
    test:
      effects: [build]
      flags: [--keepdb, --failfast, --noinput --no-input, --deploy]
      options:
        {-v --verbosity: text, -k: message, --tag: text, --exclude-tag: text, --settings: text, --parallel: optional text}
      operands: [text...]
    check:
      effects: [build]
      flags: [--keepdb, --failfast, --noinput --no-input, --deploy]
      options:
        {-v --verbosity: text, -k: message, --tag: text, --exclude-tag: text, --settings: text, --parallel: optional text}
      operands: [text...]
    showmigrations:
      effects: [build]
      flags: [--keepdb, --failfast, --noinput --no-input, --deploy]
      options:
        {-v --verbosity: text, -k: message, --tag: text, --exclude-tag: text, --settings: text, --parallel: optional text}
      operands: [text...]
    sqlmigrate:
      effects: [build]
      flags: [--keepdb, --failfast, --noinput --no-input, --deploy]
      options:
        {-v --verbosity: text, -k: message, --tag: text, --exclude-tag: text, --settings: text, --parallel: optional text}
      operands: [text...]
    makemigrations:
      effects: [build, write]
      flags: [--check, --dry-run, --noinput --no-input, --empty]
      options: {-n --name: text}
      operands: [text...]
    migrate:
      effects: [script]
      traits: [any_options]
      operands: [text...]
      variants:
        - {if_operand: [zero], add_effects: [destructive]}
    flush: {effects: [script, destructive], traits: [any_options]}
    reset_db: {effects: [script, destructive], traits: [any_options]}
    shell: {effects: [script], traits: [any_options, interactive], options: {-c --command: code}}
  examples:
    - {command: python manage.py test app, effects: [build]}
    - {command: django-admin flush --noinput, effects: [script, destructive]}

ipython, jupyter: {effects: [script], traits: [any_options]}

# Modules of the standard library, as `python -m` runs them.
unittest:
  effects: [build]
  flags: [-v --verbose, -q --quiet, -f --failfast, -c --catch, -b --buffer, --locals]
  options:
    {-k: message, -s --start-directory: maybe_file, -t --top-level-directory: maybe_file, -p --pattern: text, --durations: text}
  operands: [maybe_file...]

doctest: {effects: [build], flags: [-h --help, -v --verbose, -f --fail-fast], options: {-o --option: text}, operands: [read...]}

py_compile, compileall:
  effects: [build]
  flags: [-q --quiet, -f, -l]
  options: {-j --workers: text, -x: text}
  operands: [read...]

json.tool:
  effects: [read]
  flags: [-h --help, --sort-keys, --no-ensure-ascii, --json-lines, --tab, --no-indent, --compact]
  options: {--indent: text}
  operands: [read, write]
  variants:
    - {min_operands: 2, effects: [write]}

venv, virtualenv:
  effects: [write]
  flags: [-h --help, --system-site-packages, --symlinks, --copies, --clear, --upgrade, --without-pip]
  options: {--prompt: text}
  operands: [output_directory...]
  variants:
    - {if_any: [--clear], add_effects: [destructive]}

pytest:
  aliases: [py.test]
  effects: [build]
  flags:
    [-s, --markers, -x --exitfirst, --strict-config, --strict-markers, --strict, --fixtures --funcargs, --fixtures-per-test,
     --pdb, --trace, --runxfail, --lf --last-failed, --ff --failed-first, --nf --new-first, --cache-clear, --sw --stepwise,
     --sw-skip --stepwise-skip, --sw-reset --stepwise-reset, -v --verbose, --no-header, --no-summary, --no-fold-skipped,
     --force-short-summary, -q --quiet, --disable-warnings --disable-pytest-warnings, -l --showlocals, --no-showlocals,
     --xfail-tb, --full-trace, --collect-only --co, --pyargs, --noconftest, --keep-duplicates, --collect-in-virtualenv,
     --continue-on-collection-errors, --doctest-modules, --doctest-ignore-import-errors, --doctest-continue-on-failure,
     -V --version, -h --help, --disable-plugin-autoload, --trace-config, --setup-only, --setup-show, --setup-plan,
     --loadscope-reorder, --no-loadscope-reorder, -d, -f --looponfail, --cov-reset, --no-cov-on-fail, --no-cov, --cov-append,
     --cov-branch]
  options:
    {-k: message, -m: message, -p: text, -W --pythonwarnings: text, -o --override-ini: text, -c --config-file: read,
     -r --report-chars: text, --ignore: maybe_file, --ignore-glob: maybe_file, --deselect: maybe_file, --rootdir: maybe_file,
     --confcutdir: maybe_file, --basetemp: delete, --cov: optional text, --cache-show: optional text, --cov-report: text,
     --timeout: text, --asyncio-mode: text, --reruns: text, --cov-config: read, --debug: optional write, --maxfail: text,
     --capture: text, --lfnf --last-failed-no-failures: text, --durations: text, --durations-min: text, --verbosity: text,
     --tb: text, --show-capture: text, --color: text, --code-highlight: text, --junit-xml: write, --max-warnings: text,
     --import-mode: text, --doctest-glob: text, --assert: text, --log-level: text, --log-cli-level: text, --log-file: write,
     --anyio-mode: text, -n --numprocesses: text, --maxprocesses: text, --max-worker-restart: text, --ramp: text, --dist: text,
     --rsyncignore: text, --testrunuid: text, --maxschedchunk: text, --cov-fail-under: text, --cov-precision: text,
     --cov-context: text}
  operands: [maybe_file...]
  variants:
    - if_any: [--cov-report=*:/*, "--cov-report=*:~*", --cov-report=*:..*, --override-ini=*_file=*, --override-ini=cache_dir=/*]
      add_effects: [unknown]
  examples:
    - {command: "pytest -xvs tests/test_a.py::test_b -k \"not slow\"", effects: [build]}
    - {command: pytest --cov=app --cov-report=term-missing -n 4, effects: [build]}

coverage:
  effects: [read]
  flags: [--version]
  subcommands:
    run:
      effects: [script]
      flags: [-a --append, --branch, -p --parallel-mode]
      options:
        {-m --module: wrapped_command, --source: maybe_file, --include: maybe_file, --omit: maybe_file, --rcfile: maybe_file,
         --data-file: maybe_file, --context: text, --concurrency: text}
      operands: [code_file]
      variants:
        - {if_any: [-m], if_first_operand: [pytest, unittest], effects: [build]}
    report:
      effects: [build]
      flags: [-m --show-missing, --skip-covered, --skip-empty, -i --ignore-errors]
      options:
        {--include: text, --omit: text, --fail-under: text, --format: text, --sort: text, --precision: text, --rcfile: read}
      operands: [maybe_file...]
    html:
      effects: [build]
      flags: [--skip-covered, --skip-empty, -i --ignore-errors, -q --quiet]
      options:
        {-d --directory: output_directory, --include: text, --omit: text, --fail-under: text, --precision: text, --rcfile: read}
      operands: [maybe_file...]
    xml:
      effects: [build]
      flags: [--skip-empty, -i --ignore-errors, -q --quiet]
      options: {-o: write, --include: text, --omit: text, --fail-under: text, --rcfile: read}
      operands: [maybe_file...]
    json:
      effects: [build]
      flags: [-i --ignore-errors, -q --quiet]
      options: {-o: write, --include: text, --omit: text, --fail-under: text, --rcfile: read}
      operands: [maybe_file...]
    lcov:
      effects: [build]
      flags: [-i --ignore-errors, -q --quiet]
      options: {-o: write, --include: text, --omit: text, --fail-under: text, --rcfile: read}
      operands: [maybe_file...]
    combine: {effects: [build], flags: [-q --quiet], options: {--rcfile: read}, operands: [maybe_file...]}
    erase: {effects: [build], options: {--rcfile: read}, operands: [maybe_file...]}
  examples:
    - {command: coverage run -m pytest, effects: [build]}

tox:
  effects: [build]
  flags: [-r --recreate, -q --quiet, -v --verbose, -l, -a, --notest, --version, --skip-missing-interpreters]
  options: {-e: text, -p --parallel: optional text, -c --conf: read, "--": arguments}
  operands: [text...]
  variants:
    - {if_any: [-e], effects: [script]}
    - if_any: [-e=py*, -e=test*, -e=lint*, -e=type*, -e=mypy*, -e=format*, -e=check*, -e=docs, -e=style, -e=flake8, -e=cov*]
      effects: [build]
    - {if_any: [-e=*deploy*, -e=*release*, -e=*publish*, -e=*upload*], effects: [script]}
    - {if_operand: ["*"], unless_operand: [run, r, run-parallel, p, list, l], effects: [script]}
    - {if_first_operand: [exec, e], effects: [script]}
  examples:
    - {command: tox -e py313, effects: [build]}
    - {command: "tox -e py313,release", effects: [script]}

nox:
  effects: [build]
  flags: [-r --reuse-existing-virtualenvs, -R, -l --list, -v --verbose, --version]
  options: {-s -e --session --sessions: text, -p --python: text, "--": arguments}
  operands: [text...]
  variants:
    - {if_any: [-s], effects: [script]}
    - {if_any: [-s=test*, -s=lint*, -s=type*, -s=mypy*, -s=format*, -s=check*, -s=docs, -s=cov*], effects: [build]}
    - {if_any: [-s=*deploy*, -s=*release*, -s=*publish*, -s=*upload*], effects: [script]}
    - {if_operand: ["*"], unless_operand: [test*, lint*, type*, mypy], effects: [script]}
    - {if_operand: ["*deploy*", "*release*", "*publish*", "*upload*"], effects: [script]}

ruff:
  effects: [read]
  traits: [global_options]
  flags: [-V --version, -h --help, -v --verbose, -q --quiet, -s --silent, --isolated]
  options: {--config: maybe_file, --color: text}
  subcommands:
    check:
      effects: [build]
      flags:
        [--no-fix, --fix, --unsafe-fixes, --show-fixes, --diff, -w --watch, --fix-only, --ignore-noqa, --preview, --statistics,
         --show-files, --show-settings, --respect-gitignore, --force-exclude, -n --no-cache, -e --exit-zero,
         --exit-non-zero-on-fix]
      options:
        {--output-format: text, -o --output-file: write, --target-version: text, --extension: text, --add-noqa: optional text,
         --add-ignore: optional text, --select: text, --ignore: text, --extend-select: text, --per-file-ignores: text,
         --fixable: text, --unfixable: text, --extend-fixable: text, --exclude: text, --extend-exclude: text,
         --cache-dir: output_directory, --stdin-filename: text}
      operands: [read...]
      variants:
        - {if_any: [--fix, --fix-only, --add-noqa], add_effects: [write], operands: [edit...]}
    format:
      effects: [write]
      flags: [--check, --diff, --preview, -n --no-cache, --exit-non-zero-on-format, --respect-gitignore, --force-exclude]
      options:
        {--extension: text, --target-version: text, --output-format: text, --cache-dir: output_directory,
         --stdin-filename: text, --exclude: text, --extend-exclude: text, --line-length: text, --range: text}
      operands: [edit...]
      variants:
        - {if_any: [--check, --diff], effects: [build], operands: [read...]}
    rule: {effects: [read], flags: [--all], options: {--output-format: text}, operands: [text]}
    config: {effects: [read], options: {--output-format: text}, operands: [text]}
    linter: {effects: [read], options: {--output-format: text}, operands: [text]}
    version: {effects: [read], options: {--output-format: text}, operands: [text]}
    clean: {effects: [write]}
  examples:
    - {command: ruff check --fix src, effects: [build, write]}
    - {command: ruff format --check ., effects: [build]}

black:
  effects: [write]
  flags:
    [--check, --diff, --color, --no-color, --fast, --safe, --preview, --pyi, -q --quiet, -v --verbose,
     -S --skip-string-normalization, -C --skip-magic-trailing-comma, --version]
  options:
    {-c --code: message, -l --line-length: text, -t --target-version: text, -W --workers: text, --include: text,
     --exclude: text, --extend-exclude: text, --force-exclude: text, --line-ranges: text, --stdin-filename: text,
     --config: read}
  operands: [edit...]
  variants:
    - {if_any: [--check, --diff, --code, --version], effects: [build], operands: [read...]}
  examples:
    - {command: black src/a.py, effects: [write], matches: [write:src/a.py]}

isort:
  effects: [write]
  flags: [-c --check-only --check, --df --diff, -q --quiet, -v --verbose, --ac --atomic, --filter-files, -V --version]
  options: {--profile: text, -l --line-length: text, -s --skip: text, --sp --settings-path: read}
  operands: [edit...]
  variants:
    - {if_any: [--check, --diff, --version], effects: [build], operands: [read...]}

mypy:
  effects: [build]
  flags:
    [--no-native-parser, -h --help, -v --verbose, -V --version, --warn-unused-configs, --no-namespace-packages,
     --ignore-missing-imports, --follow-untyped-imports, --no-site-packages, --no-silence-site-packages, --disallow-any-expr,
     --disallow-any-decorated, --disallow-any-explicit, --disallow-any-generics, --disallow-any-unimported,
     --disallow-subclassing-any, --disallow-untyped-calls, --disallow-untyped-defs, --disallow-incomplete-defs,
     --check-untyped-defs, --disallow-untyped-decorators, --implicit-optional, --no-strict-optional, --warn-redundant-casts,
     --warn-unused-ignores, --no-warn-no-return, --warn-return-any, --warn-unreachable, --report-deprecated-as-note,
     --allow-untyped-globals, --allow-redefinition, --allow-redefinition-old, --allow-redefinition-new, --no-implicit-reexport,
     --strict-equality, --strict-equality-for-none, --no-strict-bytes, --extra-checks, --strict, --show-error-context,
     --show-column-numbers, --show-error-end, --hide-error-codes, --show-error-code-links, --pretty, --no-color-output,
     --no-error-summary, --show-absolute-path, --no-incremental, --sqlite-cache, --cache-fine-grained, --no-fixed-format-cache,
     --skip-version-check, --skip-cache-mtime-checks, --pdb, --show-traceback --tb, --raise-exceptions, --warn-incomplete-stub,
     --scripts-are-modules, --non-interactive, --explicit-package-bases, --exclude-gitignore]
  options:
    {-m --module: text, -p --package: text, -c --command: message, --enable-incomplete-feature: text, -O --output: write,
     --config-file: read, --follow-imports: text, --python-version: text, --platform: text, --always-true: text,
     --always-false: text, --disable-error-code: text, --enable-error-code: text, --cache-dir: output_directory,
     -n --num-workers: text, --junit-xml: write, --junit-format: text, --find-occurrences: text, --exclude: text}
  operands: [read...]
  examples:
    - {command: mypy --strict src, effects: [build]}

pyright, basedpyright:
  effects: [build]
  traits: [local_package]
  flags: [--outputjson, --stats, --verbose, --warnings, --version, -w --watch]
  options: {-p --project: read, --level: text, --pythonversion: text, --pythonplatform: text}
  operands: [read...]

ty, pyrefly:
  effects: [read]
  subcommands:
    check: {effects: [build], options: {--output-format: text, --python-version: text}, operands: [read...]}

flake8, pyflakes, pycodestyle, pydocstyle:
  effects: [build]
  flags:
    [-h --help, -v --verbose, --isolated, --version, -q --quiet, --count, --hang-closing, --disable-noqa, --show-source,
     --no-show-source, --statistics, --exit-zero, --tee, --benchmark, --bug-report, --doctests]
  options:
    {--select: text, --ignore: text, --extend-ignore: text, --extend-select: text, --output-file: write, --config: read,
     --enable-extensions: text, --color: text, --exclude: text, --extend-exclude: text, --stdin-display-name: text,
     --format: text, --per-file-ignores: text, --max-line-length: text, --max-doc-length: text, --indent-size: text,
     -j --jobs: text, --max-complexity: text, --builtins: text}
  operands: [read...]

pylint:
  effects: [build]
  flags: [-E --errors-only, -v --verbose, --version, --exit-zero]
  options:
    {-d --disable: text, -e --enable: text, -j --jobs: text, -f --output-format: text, -r --reports: text, -s --score: text,
     --fail-under: text, --ignore: text, --max-line-length: text, --recursive: text, --rcfile: read, --output: write,
     --init-hook: code}
  operands: [read...]
  variants:
    - {if_any: [--init-hook], add_effects: [script]}

bandit:
  effects: [build]
  flags:
    [-h --help, -r --recursive, -l --level, -i --confidence, -v --verbose, -d --debug, -q --quiet --silent, --ignore-nosec,
     --exit-zero, --version]
  options:
    {-x --exclude: text, -b --baseline: read, -a --aggregate: text, -n --number: text, -c --configfile: read,
     -p --profile: text, -t --tests: text, -s --skip: text, --severity-level: text, --confidence-level: text, -f --format: text,
     --msg-template: text, -o --output: write, --ini: read}
  operands: [read...]

mkdocs:
  effects: [read]
  flags: [-V --version]
  subcommands:
    build:
      effects: [build]
      flags: [-s --strict, -q --quiet, -v --verbose, -c --clean]
      options: {-f --config-file: read, -d --site-dir: output_directory}
    serve: {effects: [script], traits: [any_options]}
    gh-deploy:
      effects: [remote_write]
      traits: [any_options]
      flags: [--force]
      variants:
        - {if_any: [--force], add_effects: [destructive]}

sphinx-build:
  effects: [build]
  flags: [-W, -q, -n, -E, -a, -T, -v, --keep-going]
  options: {-b --builder: text, -M: text, -j --jobs: text, -D: text, -d: output_directory}
  operands: [read, output_directory, read...]
