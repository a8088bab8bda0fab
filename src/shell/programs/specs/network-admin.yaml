# Programs that inspect or configure interfaces, routes and firewalls.

ip:
  effects: [unknown]
  traits: [single_dash_options]
  flags:
    ["-4", "-6", "-0", -s -stats -statistics, -d -details, -o -oneline, -r -resolve, -br -brief, -j -json, -p -pretty,
     -c -color, -a -all, -h -human, -t -timestamp, -V -Version]
  options: {-n -netns: text, -f -family: text, -l -loops: text, -rc -rcvbuf: text, -b -batch: read}
  subcommands:
    address:
      aliases: [addr, a]
      effects: [read]
      operands: [text...]
      variants:
        - {if_operand: ["*"], effects: [system]}
        - {if_first_operand: [show, sh, list, ls, lst, get, help], effects: [read]}
    link:
      aliases: [l]
      effects: [read]
      operands: [text...]
      variants:
        - {if_operand: ["*"], effects: [system]}
        - {if_first_operand: [show, sh, list, ls, lst, get, help], effects: [read]}
    route:
      aliases: [r, ro]
      effects: [read]
      operands: [text...]
      variants:
        - {if_operand: ["*"], effects: [system]}
        - {if_first_operand: [show, sh, list, ls, lst, get, help], effects: [read]}
    neighbour:
      aliases: [neighbor, neigh, "n"]
      effects: [read]
      operands: [text...]
      variants:
        - {if_operand: ["*"], effects: [system]}
        - {if_first_operand: [show, sh, list, ls, lst, get, help], effects: [read]}
    rule:
      aliases: [ru]
      effects: [read]
      operands: [text...]
      variants:
        - {if_operand: ["*"], effects: [system]}
        - {if_first_operand: [show, sh, list, ls, lst, get, help], effects: [read]}
    maddress:
      aliases: [maddr]
      effects: [read]
      operands: [text...]
      variants:
        - {if_operand: ["*"], effects: [system]}
        - {if_first_operand: [show, sh, list, ls, lst, get, help], effects: [read]}
    tunnel, tuntap:
      effects: [read]
      operands: [text...]
      variants:
        - {if_operand: ["*"], effects: [system]}
        - {if_first_operand: [show, sh, list, ls, lst, get, help], effects: [read]}
    netns, vrf:
      effects: [system]
      operands: [text...]
      subcommands:
        list: {aliases: [ls, show], effects: [read], operands: [text...]}
        exec: {effects: [system], traits: [optional_operand], operands: [text, wrapped_command]}
  examples:
    - {command: ip -br addr, effects: [read]}
    - {command: ip route get 192.0.2.1, effects: [read]}
    - {command: ip link set eth0 down, effects: [system]}

ifconfig:
  effects: [read]
  flags: [-a, -s, -l, -v]
  operands: [text...]
  variants:
    - {min_operands: 2, effects: [system]}

route:
  effects: [read]
  flags: [-n, -e, -v, "-4", "-6"]
  operands: [text...]
  variants:
    - {if_operand: ["*"], effects: [system]}
    - {if_first_operand: [get], effects: [read]}

arp:
  effects: [read]
  flags: [-a, -n, -e, -v, -d, -s]
  options: {-i: text}
  operands: [text...]
  variants:
    - {if_any: [-d, -s], effects: [system]}

netstat: {effects: [read], traits: [any_options], operands: [text...]}

ss:
  effects: [read]
  flags:
    [-H, -O, -n, -r, -a, -l, -o, -e, -m, -p, -T, -i, -s, -t, -u, -w, -x, "-4", "-6", "-0", --tcp, --udp, --listening, --numeric,
     --processes, --all, --summary, -K --kill]
  options: {-f --family: text, -A --query: text, -D --diag: write, -F --filter: read}
  operands: [text...]
  variants:
    - {if_any: [-K], effects: [system]}
  examples:
    - {command: ss -ltnp, effects: [read]}

ethtool:
  effects: [read]
  flags: [-i --driver, -S --statistics, -k --show-features, -g --show-ring, -l --show-channels, -s --change, -K --features]
  operands: [text...]
  variants:
    - {if_any: [-s, -K], effects: [system]}
    - {min_operands: 2, effects: [system]}

iptables:
  aliases: [iptables-nft, iptables-legacy]
  effects: [system]
  traits: [abbreviations]
  flags:
    [-L --list, -S --list-rules, -F --flush, -Z --zero, -X --delete-chain, -w --wait, -h, -4 --ipv4, -6 --ipv6, -v --verbose,
     -V --version, -n --numeric, -x --exact, --line-numbers, --help]
  options:
    {-p --protocol: text, -s --source: text, -d --destination: text, -i --in-interface: text, -o --out-interface: text,
     --dport: text, --sport: text, --state: text, --ctstate: text, --to-destination: text, --to-port: text, --comment: message,
     --modprobe: script, -t --table: text, -A --append: text, -C --check: text, -D --delete: text, -I --insert: text,
     -R --replace: text, -N --new-chain: text, -P --policy: text, -E --rename-chain: text, -m --match: text, -j --jump: text,
     -g --goto: text, -c --set-counters: text}
  operands: [text...]
  variants:
    - {if_any: [-L, -S, -C], unless: [-A, -D, -I, -R, -F, -Z, -N, -X, -P, -E], effects: [read]}
    - {if_any: [-F, -X], effects: [system, destructive]}
  examples:
    - {command: iptables -t nat -nL, effects: [read]}
    - {command: iptables -A INPUT -p tcp --dport 22 -j DROP, effects: [system]}
    - {command: iptables -F, effects: [system, destructive]}

ip6tables: {extends: iptables}
iptables-save, ip6tables-save: {effects: [read], flags: [-c --counters], options: {-t --table: text, -f --file: write}}
iptables-restore, ip6tables-restore: {effects: [system], traits: [any_options], operands: [read]}

nft:
  effects: [system]
  flags:
    [-h --help, -v --version, -V, -i --interactive, -c --check, -o --optimize, -a --handle, -s --stateless, -t --terse,
     -S --service, -N --reversedns, -u --guid, -n --numeric, -y --numeric-priority, -p --numeric-protocol, -T --numeric-time,
     -e --echo, -j --json]
  options: {-f --file: read, -D --define: text, -d --debug: text}
  operands: [text...]
  variants:
    - {unless: [-f, -i], if_first_operand: [list, describe], effects: [read]}
    # One call can hold several commands.
    - {if_operand: ["*;*", "* *"], effects: [system]}
    - {if_operand: [flush, flush *, destroy, delete table*], effects: [system, destructive]}
    - {if_operand: [table], if_first_operand: [delete], effects: [system, destructive]}
  examples:
    - {command: nft list ruleset, effects: [read]}
    - {command: nft flush ruleset, effects: [system, destructive]}

ufw:
  effects: [system]
  flags: [--force, --dry-run]
  operands: [text...]
  subcommands:
    status, show, version: {effects: [read], operands: [text...]}
    reset: {effects: [system, destructive], flags: [--force]}

firewall-cmd:
  effects: [system]
  flags:
    [--state, --list-*, --get-*, --query-*, --permanent, --reload, --complete-reload, --runtime-to-permanent, --panic-on,
     --panic-off]
  options:
    {--zone: text, --add-port: text, --add-service: text, --add-rich-rule: text, --add-source: text, --remove-port: text,
     --remove-service: text, --remove-rich-rule: text, --remove-source: text, --set-default-zone: text}
  variants:
    - if_any: [--state, --list-*, --get-*]
      unless:
        [--reload, --complete-reload, --runtime-to-permanent, --panic-on, --panic-off, --set-default-zone, --add-port,
         --add-service, --add-rich-rule, --add-source, --remove-port, --remove-service, --remove-rich-rule, --remove-source]
      effects: [read]

nmcli:
  effects: [system]
  traits: [any_options]
  flags: [-s --show-secrets]
  operands: [text...]
  variants:
    - {if_any: [-s], add_effects: [credential]}
    - {if_operand: [show-password], add_effects: [credential]}

networkctl, resolvectl:
  effects: [system]
  traits: [global_options]
  flags: [--no-pager]
  operands: [text...]
  subcommands:
    list, status, statistics: {effects: [read], operands: [text...]}

tc, brctl, bridge, ifup, ifdown, dhclient, iw, iwconfig, wg-quick, ipset, pfctl:
  effects: [system]
  traits: [any_options]
  operands: [maybe_file...]

wg:
  effects: [system]
  operands: [text...]
  subcommands:
    show:
      effects: [read]
      operands: [text...]
      variants:
        - {if_operand: [private-key, preshared-keys, dump], effects: [credential]}
    showconf, genkey, genpsk: {effects: [credential], operands: [text...]}
