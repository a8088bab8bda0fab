# HTTP clients and downloaders.

curl:
  effects: [remote_read]
  flags:
    [--ntlm, --ca-native, --skip-existing, --trace-ids, --no-location, --no-fail, --no-compressed, --anyauth, -a --append,
     --basic, --cert-status, --compressed-ssh, --compressed, --create-dirs, --digest, --disable-eprt, --disable-epsv,
     -q --disable, --disallow-username-in-url, --doh-cert-status, --doh-insecure, --fail-early, --fail-with-body, -f --fail,
     --false-start, --form-escape, --ftp-create-dirs, --ftp-pasv, --ftp-pret, --ftp-skip-pasv-ip, --ftp-ssl-ccc,
     --ftp-ssl-control, -G --get, -g --globoff, --haproxy-protocol, -I --head, --http0.9, -0 --http1.0, --http1.1,
     --http2-prior-knowledge, --http2, --http3-only, --http3, --ignore-content-length, -i --include, -k --insecure, -4 --ipv4,
     -6 --ipv6, -j --junk-session-cookies, -l --list-only, --location-trusted, -L --location, --mail-rcpt-allowfails,
     -M --manual, --metalink, --negotiate, --netrc-optional, -n --netrc, "-: --next", --no-alpn, -N --no-buffer, --no-clobber,
     --no-keepalive, --no-npn, --no-progress-meter, --no-sessionid, --ntlm-wb, --parallel-immediate, -Z --parallel,
     --path-as-is, --post301, --post302, --post303, "-# --progress-bar", --proxy-anyauth, --proxy-basic, --proxy-digest,
     --proxy-insecure, --proxy-negotiate, --proxy-ntlm, --proxy-ssl-allow-beast, --proxy-ssl-auto-client-cert, --proxy-tlsv1,
     -p --proxytunnel, --raw, -J --remote-header-name, --remote-name-all, -O --remote-name, -R --remote-time, --remove-on-error,
     --retry-all-errors, --retry-connrefused, --sasl-ir, -S --show-error, -s --silent, --socks5-basic, --socks5-gssapi-nec,
     --socks5-gssapi, --ssl-allow-beast, --ssl-auto-client-cert, --ssl-no-revoke, --ssl-reqd, --ssl-revoke-best-effort, --ssl,
     -2 --sslv2, -3 --sslv3, --styled-output, --suppress-connect-headers, --tcp-fastopen, --tcp-nodelay, --tftp-no-options,
     --tlsv1.0, --tlsv1.1, --tlsv1.2, --tlsv1.3, -1 --tlsv1, --tr-encoding, --trace-time, -B --use-ascii, -v --verbose,
     -V --version, --xattr]
  options:
    {-x --proxy: host, --preproxy: host, -u --user: secret, -U --proxy-user: secret, --oauth2-bearer: secret, --pass: secret,
     --proxy-pass: secret, --tlspassword: secret, --proxy-tlspassword: secret, --key: private_key, --proxy-key: private_key,
     --proxy-capath: read, --proxy-crlfile: read, --random-file: read, --egd-file: read, --request-target: text,
     -Q --quote: text, --ftp-alternative-to-user: text, --abstract-unix-socket: maybe_file, --alt-svc: edit, --aws-sigv4: text,
     --cacert: read, --capath: read, --cert-type: text, -E --cert: read, --ciphers: text, -K --config: read,
     --connect-timeout: text, --connect-to: opaque, -C --continue-at: text, -c --cookie-jar: write, -b --cookie: cookies,
     --create-file-mode: text, --crlfile: read, --curves: text, --data-ascii: data, --data-binary: data, --data-raw: text,
     --data-urlencode: data, -d --data: data, --delegation: text, --dns-interface: text, --dns-ipv4-addr: text,
     --dns-ipv6-addr: text, --dns-servers: text, --doh-url: host, -D --dump-header: write, --etag-compare: read,
     --etag-save: write, --expect100-timeout: text, --form-string: text, -F --form: data, --ftp-account: text,
     --ftp-method: text, -P --ftp-port: text, --ftp-ssl-ccc-mode: text, --happy-eyeballs-timeout-ms: text, -H --header: data,
     -h --help: text, --hostpubmd5: text, --hostpubsha256: text, --hsts: edit, --interface: text, --json: data,
     --keepalive-time: text, --key-type: text, --krb: text, --libcurl: write, --limit-rate: text, --local-port: text,
     --login-options: text, --mail-auth: text, --mail-from: text, --mail-rcpt: text, --max-filesize: text, --max-redirs: text,
     -m --max-time: text, --netrc-file: read, --noproxy: text, --output-dir: output_directory, -o --output: write,
     --parallel-max: text, --pinnedpubkey: text, --proto-default: text, --proto-redir: text, --proto: text,
     --proxy-cacert: read, --proxy-cert-type: text, --proxy-cert: read, --proxy-ciphers: text, --proxy-header: data,
     --proxy-key-type: text, --proxy-pinnedpubkey: text, --proxy-service-name: text, --proxy-tls13-ciphers: text,
     --proxy-tlsauthtype: text, --proxy-tlsuser: text, --proxy1.0: host, --pubkey: read, -r --range: text, --rate: text,
     -e --referer: text, -X --request: text, --resolve: opaque, --retry-delay: text, --retry-max-time: text, --retry: text,
     --sasl-authzid: text, --service-name: text, --socks4: host, --socks4a: host, --socks5-gssapi-service: text,
     --socks5-hostname: host, --socks5: host, -Y --speed-limit: text, -y --speed-time: text, --stderr: write,
     -t --telnet-option: text, --tftp-blksize: text, -z --time-cond: text, --tls-max: text, --tls13-ciphers: text,
     --tlsauthtype: text, --tlsuser: text, --trace-ascii: write, --trace: write, --unix-socket: maybe_file,
     -T --upload-file: read, --url-query: data, --url: host, -A --user-agent: text, -w --write-out: data, --variable: data,
     --expand-data: data, --expand-output: write}
  operands: [host...]
  variants:
    - if_any: [-d, --data-ascii, --data-binary, --data-raw, --data-urlencode, --expand-data]
      unless: [-G]
      effects: [remote_write]
    - if_any: [-d, --data-ascii, --data-binary, --data-raw, --data-urlencode, --expand-data]
      if_all: [--next]
      effects: [remote_write]
    - {if_any: [-X], unless: [-X=GET, -X=HEAD, -X=OPTIONS], effects: [remote_write]}
    - if_any:
        [-F, --form-string, --json, -T, -Q, --mail-rcpt, --ftp-alternative-to-user, -X=POST, -X=PUT, -X=PATCH,
         -H=*method-override*]
      effects: [remote_write]
    # These protocols send the path or the input as commands.
    - if_operand: ["gopher://*", "gophers://*", "dict://*", "telnet://*", "smtp://*", "smtps://*", "mqtt://*"]
      effects: [remote_write]
    - {if_any: [-X=DELETE, -Q=*DELE*, -Q=*RMD*, -Q=rm*], effects: [remote_write, destructive]}
    # A config file can set any option, and a local socket can control a daemon.
    - {if_any: [-K, --unix-socket, --abstract-unix-socket], add_effects: [unknown]}
    - {if_any: [-T], operands: [upload_url...]}
    - {if_any: [-O, --remote-name-all], add_effects: [write], traits: [saves_url_name]}
    - {if_any: [-J], traits: [writes_cwd]}
    - {if_any: [--output-dir], remove_traits: [saves_url_name, writes_cwd]}
  examples:
    - {command: "curl -fsSL https://example.com/a", effects: [remote_read], matches: ["fetch:example.com"]}
    - {command: "curl -G -d q=1 https://example.com", effects: [remote_read]}
    - {command: "curl -s -o /dev/null https://example.com", effects: [remote_read]}
    - {command: "curl -o out.json https://example.com", effects: [remote_read, write], matches: ["write:out.json"]}
    - {command: "curl -d @body.json https://example.com", effects: [remote_write], matches: ["read:body.json"]}
    - command: "curl -XDELETE https://example.com/a"
      effects: [remote_write, destructive]
      matches: ["bash:curl --request DELETE *"]

wget:
  effects: [remote_read, write]
  traits: [abbreviations, writes_cwd]
  flags:
    [-V --version, -h --help, -b --background, -d --debug, -q --quiet, -v --verbose, -F --force-html, -c --continue,
     -N --timestamping, -S --server-response, -4 --inet4-only, -6 --inet6-only, -x --force-directories, -E --adjust-extension,
     -r --recursive, -k --convert-links, -K --backup-converted, -m --mirror, -p --page-requisites, -H --span-hosts,
     -L --relative, --no-verbose, --keep-badhash, --metalink-over-http, --xattr, --no-clobber, --no-netrc, --show-progress,
     --no-if-modified-since, --no-use-server-timestamps, --spider, --random-wait, --no-proxy, --no-dns-cache,
     --retry-connrefused, --ask-password, --no-iri, --unlink, --no-directories, --no-host-directories, --protocol-directories,
     --no-http-keep-alive, --no-cache, --no-cookies, --keep-session-cookies, --ignore-length, --save-headers,
     --content-disposition, --content-on-error, --trust-server-names, --auth-no-challenge, --retry-on-host-error, --https-only,
     --no-check-certificate, --no-hsts, --warc-cdx, --no-warc-compression, --no-warc-digests, --no-warc-keep-log,
     --no-remove-listing, --no-glob, --no-passive-ftp, --preserve-permissions, --retr-symlinks, --ftps-implicit,
     --no-ftps-resume-ssl, --ftps-clear-data-connection, --ftps-fallback-to-ftp, --delete-after, --convert-file-only,
     --strict-comments, --follow-ftp, --ignore-case, --no-parent, --proxy]
  options:
    {-O --output-document: write, -o --output-file: write, -a --append-output: write, -P --directory-prefix: base_directory,
     -B --base: host, -i --input-file: url_or_file, -e --execute: text, -t --tries: text, -T --timeout: text, -w --wait: text,
     -Q --quota: text, -U --user-agent: text, -l --level: text, -D --domains: text, -I --include-directories: text,
     -X --exclude-directories: text, -n: text, --password: secret, --http-password: secret, --proxy-password: secret,
     --ftp-password: secret, --private-key: private_key, --ciphers: text, --preferred-location: text, --report-speed: text,
     --metalink-index: text, --config: read, --rejected-log: write, --bind-address: text, --bind-dns-address: text,
     --dns-servers: text, --backups: text, --start-pos: text, --progress: text, --dns-timeout: text, --connect-timeout: text,
     --read-timeout: text, --limit-rate: text, --waitretry: text, --restrict-file-names: text, --prefer-family: text,
     --user: text, --use-askpass: script, --local-encoding: text, --remote-encoding: text, --cut-dirs: text,
     --default-page: text, --http-user: text, --load-cookies: read, --save-cookies: write, --header: text, --compression: text,
     --max-redirect: text, --proxy-user: text, --referer: text, --post-data: text, --post-file: read, --method: text,
     --body-data: text, --body-file: read, --retry-on-http-error: text, --secure-protocol: text, --certificate: read,
     --certificate-type: text, --private-key-type: text, --ca-certificate: read, --warc-file: write, --warc-header: text,
     --warc-max-size: text, --ftp-user: text, -A --accept: text, -R --reject: text, --accept-regex: text, --reject-regex: text,
     --regex-type: text, --exclude-domains: text, --follow-tags: text, --ignore-tags: text}
  operands: [host...]
  variants:
    - {if_any: [-O, --spider], remove_traits: [writes_cwd]}
    - {if_any: [-O=-, --spider], unless: [-o, -a, --save-cookies, --warc-file, --rejected-log], effects: [remote_read]}
    - {if_any: [--post-data, --post-file, --body-data, --body-file], add_effects: [remote_write]}
    - {if_any: [--method], unless: [--method=GET, --method=HEAD], add_effects: [remote_write]}
    - {if_any: [--method=DELETE], add_effects: [remote_write, destructive]}
    - {if_any: [-e, --config], add_effects: [unknown]}
  examples:
    - command: "wget -qO- https://example.com"
      effects: [remote_read]
      matches: ["fetch:example.com"]
      does_not_match: ["write:./*"]
    - {command: "wget --post-data a=1 https://example.com", effects: [remote_read, write, remote_write]}

http:
  aliases: [https, xh, xhs]
  effects: [remote_read]
  flags:
    [-j --json, -f --form, --multipart, -h --headers, -b --body, -v --verbose, -q --quiet, -F --follow, -S --stream,
     -d --download, -I --ignore-stdin, --check-status, --offline]
  options:
    {-a --auth: secret, -A --auth-type: text, -p --print: text, -s --style: text, --timeout: text, --verify: text,
     --pretty: text, --raw: text, --max-redirects: text, --session: maybe_file, -o --output: write, --cert: read,
     --cert-key: private_key}
  operands: [httpie_item...]
  variants:
    # Without a method, a data item or piped input makes the request a POST.
    - {unless_operand: [GET, HEAD, OPTIONS, get, head, options], effects: [remote_write]}
    - {if_first_operand: [POST, PUT, PATCH, post, put, patch], effects: [remote_write]}
    - {if_first_operand: [DELETE, delete], effects: [remote_write, destructive]}
    - {if_any: [-d], add_effects: [write], traits: [writes_cwd]}
  examples:
    - {command: http GET example.com/a, effects: [remote_read], matches: ["fetch:example.com"]}
    - {command: http example.com/a name=x, effects: [remote_write]}

aria2c, axel:
  effects: [remote_read, write]
  flags: [-c --continue, -q --quiet]
  options: {-o --out --output: write, -d --dir: output_directory, -i --input-file: read, -x: text, -s: text, -j: text, -n: text}
  operands: [url_or_maybe_file...]

yt-dlp:
  aliases: [youtube-dl]
  effects: [remote_read, write]
  flags: [-x --extract-audio, -F --list-formats, -j --dump-json, --skip-download]
  options: {-o --output: write, -P --paths: output_directory, -a --batch-file: read, -f --format: text, --exec: script}
  operands: [url_or_maybe_file...]

lynx, w3m, links, elinks:
  effects: [remote_read]
  traits: [single_dash_options]
  flags: [-dump, -source, -nolist, -listonly, -dump_source, -dump_head]
  options: {-width: text, -cols: text}
  operands: [host...]

ab, wrk, hey, h2load: {effects: [remote_write], traits: [any_options], operands: [url_or_maybe_file...]}
websocat, wscat: {effects: [remote_write], operands: [url_or_maybe_file...]}

grpcurl:
  effects: [remote_write]
  traits: [single_dash_options]
  flags: [-plaintext, -insecure, -v]
  options:
    {-d: text, -H: text, -max-time: text, -proto: read, -protoset: read, -cacert: read, -cert: read, -key: private_key,
     -import-path: maybe_file}
  operands: [host, text...]
  variants:
    - {unless: [-d], if_operand: [list, describe], effects: [remote_read]}
