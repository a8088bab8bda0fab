# Programs that manage users, groups and passwords.

useradd, usermod, groupadd, groupmod:
  effects: [system]
  traits: [any_options]
  options: {-p --password: secret, -c --comment: message}
  operands: [text...]
  examples:
    - {command: usermod -aG docker app, effects: [system]}

adduser, addgroup, groupdel, delgroup, gpasswd, chpasswd, newusers, chsh, chfn, vipw, vigr, visudo:
  effects: [system]
  traits: [any_options]
  operands: [text...]

userdel:
  effects: [system]
  traits: [abbreviations]
  flags: [-Z --selinux-user, -f --force, -h --help, -r --remove, --version]
  operands: [text]
  variants:
    - {if_any: [-r], effects: [system, destructive]}
  examples:
    - {command: userdel -r app, effects: [system, destructive]}

deluser:
  effects: [system]
  traits: [any_options]
  flags: [--remove-home, --remove-all-files]
  operands: [text...]
  variants:
    - {if_any: [--remove-home, --remove-all-files], effects: [system, destructive]}

passwd: {effects: [system], traits: [any_options], operands: [text]}

chage:
  effects: [system]
  traits: [abbreviations]
  flags: [-h --help, -i --iso8601, -l --list, --version]
  options:
    {-d --lastday: text, -E --expiredate: text, -I --inactive: text, -m --mindays: text, -M --maxdays: text,
     -W --warndays: text}
  operands: [text]
  variants:
    - {if_any: [-l], unless: [-d, -E, -I, -m, -M, -W], effects: [read]}
