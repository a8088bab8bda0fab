# Not programs: the bases that script runners and task runners extend.
# A conventional name is `build`. Any other is `script`, and so is a name that also suggests a change outside the project.

_script_runner:
  effects: [script]
  operands: [arguments]
  variants:
    - if_first_operand:
        [test, tests, test:*, test-*, test_*, "*:test", "*-test", "*_test", lint, lint:*, lint-*, lint_*, "*:lint", "*-lint",
         build, build:*, build-*, build_*, "*:build", "*-build", check, checks, check:*, check-*, check_*, "*:check", "*-check",
         "*_check", typecheck, typecheck:*, "*:typecheck", type-check, type-check:*, types, tsc, format, format:*, format-*,
         "*:format", fmt, fmt:*, fmt-*, "*:fmt", fix, fix:*, compile, compile:*, vet, clippy, eslint, prettier, stylelint, mypy,
         ruff, pytest, unit, unittest, e2e, e2e:*, spec, spec:*, coverage, coverage:*, cover, cov, bench, bench:*, benchmark,
         verify, validate, analyze, clean, all, doc, docs, tidy, style]
      effects: [build]
    - if_first_operand:
        ["*deploy*", "*release*", "*publish*", "*Deploy*", "*Release*", "*Publish*", "*DEPLOY*", "*RELEASE*", "*PUBLISH*",
         "*push*", "*upload*", "*promote*", "*rollout*", "*install*", "*migrat*", "*destroy*", "*delete*", "*drop*", "*reset*",
         "*purge*", "*prune*", "*wipe*", "* *", "*;*", "*&*", "*|*", "*$*", "*`*", "*>*", "*<*"]
      effects: [script]

_target_runner:
  effects: [script]
  traits: [build_targets]
  operands: [text...]
  variants:
    - if_operand:
        [test, tests, test:*, test-*, test_*, "*:test", "*-test", "*_test", lint, lint:*, lint-*, lint_*, "*:lint", "*-lint",
         build, build:*, build-*, build_*, "*:build", "*-build", check, checks, check:*, check-*, check_*, "*:check", "*-check",
         "*_check", typecheck, typecheck:*, "*:typecheck", type-check, type-check:*, types, tsc, format, format:*, format-*,
         "*:format", fmt, fmt:*, fmt-*, "*:fmt", fix, fix:*, compile, compile:*, vet, clippy, eslint, prettier, stylelint, mypy,
         ruff, pytest, unit, unittest, e2e, e2e:*, spec, spec:*, coverage, coverage:*, cover, cov, bench, bench:*, benchmark,
         verify, validate, analyze, clean, all, doc, docs, tidy, style]
      effects: [build]
    # Any other variable may name a command.
    - {if_operand: ["*=0", "*=1", "*=true", "*=false", "*=yes", "*=no", TEST=*, TESTS=*, PKG=*], effects: [build]}
    - if_operand:
        ["*deploy*", "*release*", "*publish*", "*Deploy*", "*Release*", "*Publish*", "*DEPLOY*", "*RELEASE*", "*PUBLISH*",
         "*push*", "*upload*", "*promote*", "*rollout*", "*install*", "*migrat*", "*destroy*", "*delete*", "*drop*", "*reset*",
         "*purge*", "*prune*", "*wipe*", "* *", "*;*", "*&*", "*|*", "*$*", "*`*", "*>*", "*<*"]
      effects: [script]
