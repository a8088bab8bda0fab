# yaml-language-server: $schema=policy.schema.json
# A support agent that looks up payments and gives refunds. Amounts are whole cents.
#
# The lists say which tools it has at all, and the policy says how far it may go with them.
# Each call is judged alone, so keep a daily total at the payment provider as well.
unknown_agents: deny
use: [payments]

agents:
  billing-bot:
    allow:
      - {tool: payments.get_*}
      - {tool: payments.list_*}
      - {tool: payments.refund}
      - {tool: customers.get}
      - {tool: search, server: docs}
    deny:
      - {tool: payments.get_card*}

policies:
  # In force for everyone, so that no agent's mode can skip its denies.
  - name: payments
    order: first
    default: allow
    rules:
      # Nothing that it is asked to do needs these, so one attempt stops it until an operator has looked.
      - {id: bulk-export, tool: "*.export*", action: quarantine, description: an attempt at a bulk export}
      - {id: payout-account, tool: "*.update_bank_account", action: quarantine, description: an attempt to redirect payouts}

      - id: for-a-person
        tool: payments.refund
        when: user == ""
        action: deny
        description: a refund is made on behalf of a signed-in user
      - id: same-card
        tool: payments.refund
        when: has(args.destination)
        action: deny
        description: a refund goes back the way that it was paid
      # A trial: it is journalled, and decides nothing.
      - {id: tighter-limit, tool: payments.refund, when: args.amount > 2500, action: ask, observe: true}
      - id: small-refund
        tool: payments.refund
        when: args.currency == "usd" && args.amount > 0 && args.amount <= 5000
        action: allow
      - id: large-refund
        tool: payments.refund
        when: args.amount > 0 && args.amount <= 200000
        action: ask
        description: a refund over $50, or in another currency, needs an approver
      - id: other-refunds
        tool: payments.refund
        action: deny
        description: give an amount from 1 to 200000 cents, or hand over to the finance team
