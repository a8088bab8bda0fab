# Network diagnostics, raw sockets and mail clients.

socat: {effects: [remote_write], traits: [any_options], operands: [opaque...]}

nc:
  aliases: [ncat, netcat]
  effects: [remote_write]
  flags: ["-4", "-6", -C, -d, -k, -N, -n, -u, -v, -z, -l --listen, -U --unixsock, --ssl]
  options:
    {-w --wait: text, -p: text, -s: text, -i: text, -q: text, -G: text, -I: text, -M: text, -O: text, -P: text, -T: text,
     -V: text, -W: text, -X: text, -m: text, -x --proxy: host, -e --exec: script, -c --sh-exec: script, -o --output: write}
  operands: [host, text...]
  variants:
    - {if_any: [-z], unless: [-l, -e, -c, -o], effects: [remote_read]}
    - {if_any: [-l, -U], operands: [maybe_file...]}
    - {if_any: [-l], add_effects: [system]}
  examples:
    - {command: nc -zv example.com 443, effects: [remote_read], matches: ["fetch:example.com"]}
    - {command: nc example.com 80, effects: [remote_write]}

ping:
  aliases: [ping6]
  effects: [remote_read]
  flags: ["-4", "-6", -a, -A, -b, -B, -d, -D, -L, -n, -O, -o, -q, -r, -R, -U, -v]
  options:
    {-c: text, -i: text, -I: text, -l: text, -m: text, -M: text, -p: text, -Q: text, -s: text, -S: text, -t: text, -T: text,
     -w: text, -W: text}
  operands: [host...]
  examples:
    - {command: ping -c 1 example.com, effects: [remote_read], matches: ["fetch:example.com"]}

traceroute:
  aliases: [traceroute6]
  effects: [remote_read]
  flags: ["-4", "-6", -d, -F, -I, -T, -U, -n, -A, -e, -r]
  options: {-f: text, -g: text, -i: text, -m: text, -N: text, -p: text, -q: text, -s: text, -t: text, -w: text, -z: text}
  operands: [host...]

tracepath: {effects: [remote_read], flags: ["-4", "-6", -n, -b], options: {-l: text, -m: text, -p: text}, operands: [host...]}

mtr:
  effects: [remote_read]
  flags: [-r --report, -w --report-wide, -n --no-dns, "-4", "-6", -b, -z, -T, -u, -j]
  options: {-a: text, -c: text, -f: text, -i: text, -m: text, -P: text, -s: text}
  operands: [host...]

nslookup: {effects: [remote_read], traits: [any_options], operands: [host...]}

host:
  effects: [remote_read]
  flags: ["-4", "-6", -a, -d, -l, -r, -s, -T, -v, -w]
  options: {-t: text, -c: text, -N: text, -R: text, -W: text}
  operands: [host...]

whois: {effects: [remote_read], flags: [-H], options: {-h --host: host, -p --port: text}, operands: [host...]}

dig:
  effects: [remote_read]
  flags: ["-4", "-6", -m, -r, -u, -v]
  options: {-b: text, -c: text, -p: text, -t: text, -k: private_key, -y: secret, -x: host, -q: host, -f: read}
  operands: [dns_name...]
  examples:
    - {command: dig +short example.com, effects: [remote_read], matches: ["fetch:example.com"]}

nmap:
  effects: [remote_write]
  traits: [single_dash_options]
  flags: [-sS, -sT, -sU, -sV, -sn, -Pn, -A, -O, -F, -n, -v, -open]
  options: {-p: text, -e: text, -script: text, -top-ports: text, -oN: write, -oX: write, -oG: write, -oA: write, -iL: read}
  operands: [host...]

mail, mailx, mutt, sendmail:
  effects: [remote_write]
  flags: [-i, -t, -v]
  options: {-s: message, -c: text, -b: text, -r: text, -a: revision_or_file, -A: revision_or_file}
  operands: [text...]
