# yaml-language-server: $schema=policy.schema.json
# A first policy. The narrowest matching pattern wins, in any order, and a call that matches none asks.
patterns:
  "read:*": allow              # secret files such as .env still ask
  "write:./*": allow           # under the agent's working folder
  "write:/etc/*": deny         # by any tool, and by `>` or `tee` in a shell
  "bash:ls *": allow
  "bash:git *": allow
  "bash:git push *": ask       # narrower than `git *`, so it wins
  "bash:rm *": deny            # also after `&&`, `sudo` or `xargs`
  "fetch:docs.rs": allow
