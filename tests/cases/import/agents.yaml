framework: praisonai
permissions:
  "read:*": allow
  "bash:git *": allow
  "bash:rm *": deny
  "bash:rm -r build": allow
  "bash:kill -[0-9]*": deny
  "bash:kill *": allow
  "write:/etc/*": {action: deny, description: system files, priority: 100}
  "write:*": allow
  "*--force*": deny
  "search:*": allow
  "query:*": allow
  "query:drop *": deny
  "fetch:https://docs.test/*": allow
  "fetch:https://wiki.test/public/*": allow
  "*": ask
agents:
  releaser:
    role: Releases
    approval:
      permissions:
        "deploy": allow
