#!/bin/sh
# A stub of `systemctl --user` or `launchctl`, by its file name. It runs the service's real command.
PATH=/usr/bin:/bin
state=${0%/*}
echo "$*" >> "$state/calls"

# As under a real manager, the service inherits only HOME.
start_service() {
  [ -e "$state/pid" ] || [ -e "$state/never-start" ] && return
  (
    env -i HOME="$HOME" SIDEGATE_OPS_LISTEN=127.0.0.1:0 "$@" &
    echo $! > "$state/pid.new" && mv "$state/pid.new" "$state/pid"
    wait
    rm "$state/pid"
  ) < /dev/null > "$state/log" 2>&1 &
  for _ in $(seq 100); do [ -e "$state/pid" ] || sleep 0.05; done
}

stop_service() {
  [ -e "$state/pid" ] && kill "$(cat "$state/pid")"
  while [ -e "$state/pid" ]; do sleep 0.05; done
}

# Converts systemd's quoting to the shell's.
start_unit() {
  eval "start_service $(sed -n 's/^Environment=//p' "$state/unit" | sed 's/%%/%/g; s/[$`]/\\&/g') \
    $(sed -n 's/^ExecStart=//p' "$state/unit" | sed 's/%%/%/g; s/\$\$/\\$/g; s/`/\\`/g')"
}

start_plist() {
  sed -n '/<array>/,/<\/dict>/s/ *<string>\(.*\)<\/string>/\1/p' "$1" |
    sed 's/&lt;/</g; s/&gt;/>/g; s/&quot;/"/g; s/&amp;/\&/g' > "$state/strings"
  set -- "XDG_DATA_HOME=$(tail -n 1 "$state/strings")"
  sed '$d' "$state/strings" > "$state/arguments"
  while IFS= read -r argument; do set -- "$@" "$argument"; done < "$state/arguments"
  start_service "$@"
}

case "${0##*/} $*" in
"systemctl --user show-environment" | "systemctl --user daemon-reload") ;;
"systemctl --user enable "/*) ln -sf "$3" "$state/unit" ;;
"systemctl --user start sidegate.service") start_unit ;;
"systemctl --user restart sidegate.service") stop_service; start_unit ;;
"systemctl --user stop sidegate.service") stop_service ;;
"systemctl --user disable sidegate.service") [ -e "$state/unit" ] && rm "$state/unit" ;;
"systemctl --user is-enabled sidegate.service") [ -e "$state/unit" ] ;;
"launchctl print gui/$(id -u)" | "launchctl enable gui/$(id -u)/local.sidegate") ;;
"launchctl print "*/local.sidegate | "launchctl kickstart "*/local.sidegate) [ -e "$state/pid" ] ;;
"launchctl bootout "*/local.sidegate) [ -e "$state/pid" ] && stop_service && touch "$state/unloading" ;;
# The first `bootstrap` after a `bootout` fails, as it does while the job is exiting.
"launchctl bootstrap gui/$(id -u) "/*) ! rm "$state/unloading" 2> /dev/null && start_plist "$3" ;;
*) echo "unexpected arguments: $*" >&2; exit 64 ;;
esac
