# Programs that create, use or print keys and passwords.

openssl:
  effects: [unknown]
  traits: [single_dash_options, global_options]
  flags: [-noout, -text]
  options:
    {-in: read, -cert: read, -CA: read, -CAfile: read, -config: read, -extfile: read, -certfile: read, -signature: read,
     -key: private_key, -inkey: private_key, -CAkey: private_key, -signkey: private_key, -kfile: private_key, -out: write,
     -keyout: write, -connect: host, -proxy: host, -passin: secret, -passout: secret, -pass: secret, -subj: text, -addext: text,
     -days: text, -newkey: text, -servername: text, -inform: text, -outform: text}
  operands: [text, maybe_file...]
  subcommands:
    version, list, ciphers, errstr, prime: {effects: [read], flags: [-a, -v], operands: [text...]}
    rand:
      effects: [read]
      flags: [-hex, -base64]
      operands: [text]
      variants:
        - {if_any: [-out], effects: [write]}
    dgst, md5, sha1, sha256, sha512:
      effects: [read]
      flags: [-sha1, -sha256, -sha384, -sha512, -md5, -binary, -hex, -r, -c]
      options: {-hmac: secret, -sign: private_key, -verify: read}
      operands: [read...]
      variants:
        - {if_any: [-out], effects: [write]}
    base64:
      effects: [read]
      flags: [-d, -e, -A]
      variants:
        - {if_any: [-out], effects: [write]}
    x509, crl:
      effects: [read]
      flags:
        [-subject, -issuer, -dates, -startdate, -enddate, -serial, -fingerprint, -sha1, -sha256, -modulus, -pubkey, -hash, -req,
         -CAcreateserial]
      options: {-checkend: text, -ext: text, -nameopt: text, -extensions: text, -set_serial: text}
      variants:
        - {if_any: [-out, -CAcreateserial], effects: [write]}
    verify: {effects: [read], flags: [-verbose, -show_chain], options: {-untrusted: read, -CApath: list}, operands: [read...]}
    req:
      effects: [write]
      flags: [-new, -x509, -nodes, -noenc, -sha256, -verify, -subject, -batch]
      options: {-extensions: text, -pkeyopt: text}
      variants:
        - {if_any: [-noout], unless: [-new, -newkey, -x509, -out, -keyout], effects: [read]}
        - {if_any: [-new, -newkey], unless: [-key, -keyout], add_effects: [credential]}
    genrsa, genpkey, ecparam, dhparam:
      effects: [write]
      flags: [-genkey, -aes256, -des3]
      options: {-algorithm: text, -pkeyopt: text, -name: text}
      operands: [text]
      variants:
        - {unless: [-out], effects: [credential]}
    rsa, ec, pkey, pkcs8, pkcs12:
      effects: [credential]
      flags: [-pubin, -pubout, -check, -modulus, -export, -nodes, -noenc, -nokeys, -nocerts, -topk8, -nocrypt, -info]
      variants:
        - {if_any: [-out], add_effects: [write]}
    enc:
      effects: [write]
      flags: [-d, -e, -a, -A, -aes-*, -pbkdf2, -salt, -base64]
      options: {-k: secret, -K: secret, -iv: text, -iter: text, -md: text}
    # s_client sends its input to the server.
    s_client:
      effects: [remote_write]
      flags: [-showcerts, -brief, -quiet, -tls1_2, -tls1_3]
      options: {-starttls: text, -alpn: text}
      operands: [host]
  examples:
    - {command: openssl x509 -in site.crt -noout -dates, effects: [read], matches: ["read:site.crt"]}
    - {command: openssl rand -hex 16, effects: [read]}
    - {command: openssl rsa -in server.key, effects: [credential], matches: ["read:server.key"]}

ssh-keygen:
  effects: [write]
  flags: [-A, -B, -c, -e, -g, -H, -h, -i, -K, -k, -L, -l, -p, -Q, -q, -U, -u, -v, -y]
  options:
    {-N: secret, -P: secret, -C: message, -s: private_key, -f: write, -t: text, -z: text, -a: text, -b: text, -E: text,
     -F: text, -I: text, -M: text, -m: text, -n: text, -O: text, -R: text, -r: text, -V: text, -Y: text, -Z: text}
  operands: [text...]
  variants:
    - {if_any: [-y, -l, -e, -i, -F, -B, -L], unless: [-R, -p, -c, -H, -s, -A, -k, -K, -t, -M, -Y], effects: [read]}
    - {if_any: [-y, -l, -e, -i, -F, -B, -L], options: {-f: read}}
    - {if_any: [-p, -c, -R, -H], options: {-f: edit}}
    - {unless: [-f, -y, -l, -e, -i, -F, -B, -L], add_effects: [system]}
  examples:
    - {command: ssh-keygen -lf key.pub, effects: [read], does_not_match: ["write:key.pub"]}
    - {command: "ssh-keygen -t ed25519 -N '' -f deploy", effects: [write], matches: ["write:deploy"]}

ssh-add:
  effects: [system]
  flags: [-c, -D, -d, -K, -k, -L, -l, -q, -v, -X, -x, -T, --apple-use-keychain]
  options: {-t: text, -E: text, -h: text}
  operands: [private_key...]
  variants:
    - {if_any: [-l, -L], unless: [-D, -d, -x, -X, -K], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: ssh-add -l, effects: [read]}

ssh-agent:
  effects: [system]
  flags: [-c, -D, -d, -k, -s]
  options: {-a: text, -E: text, -O: text, -P: text, -t: text}
  operands: [wrapped_command]

gpg:
  aliases: [gpg2]
  effects: [unknown]
  traits: [abbreviations]
  flags:
    [-a --armor, -q --quiet, -v --verbose, --batch, --yes, --with-colons, --with-fingerprint, --with-keygrip, --version,
     --verify, --fingerprint, --show-keys, --list-packets, --export, --import, --dearmor, -k --list-keys --list-public-keys,
     -K --list-secret-keys, -e --encrypt, -c --symmetric, -s --sign, -b --detach-sign, --clearsign --clear-sign, -d --decrypt,
     --export-secret-keys, --export-secret-subkeys, --recv-keys --receive-keys, --send-keys, --delete-keys,
     --delete-secret-keys, --delete-secret-and-public-key, --gen-key --generate-key, --full-generate-key]
  options:
    {-r --recipient: text, -u --local-user: text, --default-key: text, --passphrase: secret, --passphrase-file: read,
     -o --output: write, --keyserver: host, --homedir: maybe_file, --keyid-format: text, --pinentry-mode: text}
  operands: [revision_or_file...]
  variants:
    - {if_any: [-k, -K, --version, --verify, --fingerprint, --show-keys, --list-packets, --export], effects: [read]}
    - {if_any: [-e, -c, --dearmor], effects: [write]}
    - {if_any: [-s, -b, --clearsign, -d, --export-secret-keys, --export-secret-subkeys], effects: [credential]}
    - {if_any: [--import, --recv-keys, --delete-keys, --gen-key, --full-generate-key], effects: [system]}
    - {if_any: [--send-keys], effects: [remote_write]}
    - {if_any: [--delete-secret-keys, --delete-secret-and-public-key], effects: [destructive]}
    - {if_any: [-o], add_effects: [write]}
  examples:
    - {command: gpg --verify a.sig a, effects: [read], matches: ["read:a"]}
    - {command: gpg -a --export-secret-keys, effects: [credential]}
    - {command: gpg --delete-secret-keys ABCD, effects: [destructive]}

age:
  effects: [write]
  flags: [--version, -e --encrypt, -p --passphrase, -a --armor, -d --decrypt]
  options: {-o --output: write, -R --recipients-file: read, -i --identity: private_key, -r --recipient: text}
  operands: [revision_or_file...]
  variants:
    - {if_any: [-d], add_effects: [credential]}

age-keygen:
  effects: [credential]
  flags: [-y]
  options: {-o --output: write}
  operands: [private_key]
  variants:
    - {if_any: [-o], effects: [write]}

htpasswd:
  effects: [write]
  flags: [-b, -i, -c, -n, -m, "-2", "-5", -B, -d, -s, -p, -D, -v]
  options: {-C: text, -r: text}
  operands: [edit, text, secret]
  variants:
    - {if_any: [-n], effects: [credential], operands: [text, secret]}

secret-tool:
  subcommands:
    lookup, search: {effects: [credential], traits: [any_options], operands: [text...]}
    store, lock: {effects: [system], traits: [any_options], operands: [text...]}
    clear: {effects: [destructive], operands: [text...]}
