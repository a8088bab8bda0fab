# yaml-language-server: $schema=policy.schema.json
# A read-only researcher. It reads its working folder, searches and fetches, and changes nothing.
#
# What it reads can carry instructions, and a URL can carry data out. So only listed sites are
# fetched without a prompt, private addresses never are, and anything not named here is denied.
name: researcher
order: first
default: deny
rules:
  - id: credentials
    file_path: "~/{.ssh,.aws,.azure,.gnupg,.kube,.docker,.config,.netrc,.npmrc,.git-credentials}{,/*}"
    action: deny
    description: credentials are not for agents
  - {id: no-shell, command: "*", action: deny, description: "this agent has no shell; use its read and fetch tools"}
  - {id: no-writes, access: write, file_path: "*", action: deny, description: this agent only reads}
  - {id: own-files, access: read, file_path: ./*, action: allow}

  # A public name can still resolve to a private address. Block that at the network too.
  - id: private-addresses
    pattern: 'fetch:([0-9.]+|.*:.*:.*|[^.]+|.*\.(localhost|local|internal|svc))(:\d+)?'
    is_regex: true
    action: deny
    description: only public sites may be fetched, by name

  # Each names its tool, so that a tool that posts to the same site is not let through.
  - {id: wikipedia, tool: "*fetch", network_host: "*.wikipedia.org", action: allow}
  - {id: arxiv, tool: "*fetch", network_host: arxiv.org, action: allow}
  - {id: rfcs, tool: "*fetch", network_host: www.rfc-editor.org, action: allow}
  - {id: other-sites, tool: "*fetch", network_host: "*", action: ask}

  - {id: web-search, pattern: "tool:(?i)web_?search", is_regex: true, action: allow}
  - id: company-docs
    pattern: "tool:(search|get|list)(_.*)?"
    is_regex: true
    server: docs
    action: allow
