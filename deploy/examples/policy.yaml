# sidegate apply deploy/examples/policy.yaml
agents:
  billing-bot:
    service_accounts: ["agents:billing-bot"]
    allow: [{tool: payments.*}]
    deny: [{tool: payments.transfer}]
