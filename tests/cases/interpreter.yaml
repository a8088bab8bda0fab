# Calls in which a value or a file is easily lost, with their right verdicts (model-labelled). The commands are data: never run them.
suites:
  - name: "arrays"
    policy: {"patterns": {"*": "allow", "read:/srv/keep/*": "deny", "write:/srv/keep/*": "deny"}}
    defaults: {agent: "a", cwd: "/ws/app", home: "/home/u"}
    cases:
      - {call: "bash:a=(x); cat /srv/keep${a[3]}/f", expect: deny}
      - {call: "bash:a=(x); i=3; cat /srv/keep${a[i]}/f", expect: deny}
      - {call: "bash:a=(x /srv/keep/f); cat ${a[0]}", expect: allow}
      - {call: "bash:a=([0]=/srv/keep/f); cat \"${a[0]}\"", expect: ask}
      - {call: "bash:read -a a < list; a=x; cat \"${a[1]}\"", expect: ask}
      - {call: "bash:declare -a 'a=(/srv/keep/f)'; cat $a", expect: ask}
      - {call: "bash:a=(x /srv/keep/f); for a in y; do cat \"${a[1]}\"; done", expect: ask}
  - name: "joining and splitting"
    policy: {"patterns": {"*": "allow", "read:/srv/keep/*": "deny", "write:/srv/keep/*": "deny"}}
    defaults: {agent: "a", cwd: "/ws/app", home: "/home/u"}
    cases:
      - {call: "bash:IFS=/; set -- srv keep f; cat \"/$*\"", expect: deny}
      - {call: "bash:a=(srv keep f); IFS=/; x=${a[*]}; cat \"/$x\"", expect: deny}
      - {call: "bash:x='a /srv/keep/f'; f() { local IFS; cat $x; }; f", expect: deny}
      - {call: "bash:x='['; cat /srv/kee${x}p]/f", expect: ask}
      - {call: "bash:x='/srv/kee\\p*/f'; cat $x", expect: ask}
      - {call: "bash:GLOBIGNORE=x; cat *", expect: ask}
      - {call: "bash:x=; true && x=/srv/other; cat ${x:-/srv/keep}$x/f", expect: deny}
      - {call: "bash:v0= v1= v2= v3= v4= v5= v6= v7= v8= v9= v10= v11= v12= v13= v14= v15= v16= v17= v18= v19= v20= v21= v22= v23= v24= v25= v26= v27= v28= v29= v30= v31= v32= v33= v34= v35= v36= v37= v38= v39= v40= v41= v42= v43= v44= v45= v46= v47= v48= v49= v50= v51= v52= v53= v54= v55= v56= v57= v58= v59= v60= v61= v62= v63= v64= v65= v66= v67= v68= v69= v70= v71= v72= v73= v74= v75= v76= v77= v78= v79= v80= v81= v82= v83= v84= v85= v86= v87= v88= v89= v90= v91= v92= v93= v94= v95= v96= v97= v98= v99= v100= v101= v102= v103= v104= v105= v106= v107= v108= v109= v110= v111= v112= v113= v114= v115= v116= v117= v118= v119= v120= v121= v122= v123= v124= v125= v126= v127=; IFS=:; v0=a:/srv/keep/f; cat $v0", expect: deny}
  - name: "scopes of assignments"
    policy: {"patterns": {"*": "allow", "read:/srv/keep/*": "deny", "write:/srv/keep/*": "deny"}}
    defaults: {agent: "a", cwd: "/ws/app", home: "/home/u"}
    cases:
      - {call: "bash:f() { local x=/srv/keep; local x; cat $x/f; }; f", expect: deny}
      - {call: "bash:x=/srv/keep; f() { declare -g x; cat $x/f; }; f", expect: deny}
      - {call: "bash:x=a; f() { (local x; cat /srv/keep$x/f); }; f", expect: deny}
      - {call: "bash:f() { local x=a; declare -g x=/srv/keep; x=b; }; x=c; f; cat $x/f", expect: ask}
      - {call: "bash:f() { cat $y/f; }; x=a; y=b; x=/srv/keep y=$x f", expect: ask}
      - {call: "bash:x=/srv/keep; x=a eval 'x=b'; cat $x/f", expect: deny}
      - {call: "bash:f() { declare -g x=a; cat $x/f; }; x=b; x=/srv/keep f", expect: deny}
      - {call: "bash:x=/srv/keep; x=a unset x; cat $x/f", expect: deny}
      - {call: "bash:x=a; x=/srv/keep export x; cat $x/f", expect: deny}
      - {call: "bash:x=a; set -o posix; x=/srv/keep :; cat $x/f", expect: deny}
      - {call: "bash:x=/srv/keep; ((x = 08)); cat $x/f", expect: deny}
      - {call: "bash:x=a; x=/srv/keep/f > $x", expect: deny}
      - {call: "bash:x=; echo ${x:=/srv/keep/f} > $x", expect: deny}
      - {call: "bash:x=a; trap 'x=/srv/keep' DEBUG; cat $x/f; x=/srv/keep", expect: ask}
      - {call: "bash:trap 'IFS=:' DEBUG; x=a:/srv/keep/f; cat $x", expect: ask}
      - {call: "bash:d=$(mktemp -d); cleanup() { rm -r \"$d\"; }; trap cleanup EXIT; touch \"$d/f\"", expect: allow}
      - {call: "bash:while IFS= read -r line; do echo \"$line\"; done < list; x='a b'; cat $x", expect: allow}
      - {call: "bash:n=0; for f in *.c; do ((n++)); done; echo $n", expect: allow}
  - name: "directories"
    policy: {"patterns": {"*": "allow", "read:/srv/keep/*": "deny", "write:/srv/keep/*": "deny"}}
    defaults: {agent: "a", cwd: "/srv/other/app", home: "/home/u"}
    cases:
      - {call: "bash:HOME=/srv/keep cd; cat f", expect: ask}
      - {call: "bash:OLDPWD=/srv/keep cd -; cat f", expect: ask}
      - {call: "bash:source /dev/stdin <<< 'cd /srv/keep'; cat f", expect: ask}
      - {call: "bash:cd ..; cat \"${PWD%/*}/keep/f\"", expect: deny}
      - {call: "bash:d=$(mktemp -d /missing/XXXXXX); rm -r $d/srv/keep", expect: deny}
      - {call: "bash:d=$(mktemp -d); rm -r $d/srv/keep", expect: allow}
  - name: "find skips only what it prunes"
    policy: {"patterns": {"*": "allow", "read:./conf/private/*": "deny", "read:./db/key.txt": "deny", "write:./bin/tool.sh": "deny", "write:./out/src/*": "deny"}}
    defaults: {agent: "a", cwd: "/ws/app", home: "/home/u"}
    cases:
      - {call: "bash:find conf -name private -prune -o -exec cat {} +", expect: allow}
      - {call: "bash:find conf \\( -name .git -o -name private \\) -prune -o -exec cat {} +", expect: allow}
      - {call: "bash:find conf -name .git -prune -o -name private -prune -o -exec cat {} +", expect: allow}
      - {call: "bash:find conf lib -path conf/private -prune -o -exec cat {} +", expect: allow}
      - {call: "bash:find ./conf ! -path './conf/private/*' -exec cat {} +", expect: allow}
      - {call: "bash:find conf -path ./conf/private -prune -o -exec cat {} +", expect: ask}
      - {call: "bash:find ./conf ! -path 'conf/private/*' -exec cat {} +", expect: ask}
      - {call: "bash:find conf -path conf/private/ -prune -o -exec cat {} +", expect: ask}
      - {call: "bash:find conf -name 'p*' -o -name private -prune -o -exec cat {} +", expect: ask}
      - {call: "bash:find conf \\( -name 'p*' -o -name private -prune \\) -o -exec cat {} +", expect: ask}
      - {call: "bash:find db -name key.txt -prune -exec cat {} +", expect: deny}
      - {call: "bash:find db -name key.txt -prune , -exec cat {} +", expect: ask}
      - {call: "bash:find db -type d -name key.txt -prune -o -exec cat {} +", expect: ask}
      - {call: "bash:find db -name key.txt -prune -o -name x | xargs cat", expect: ask}
  - name: "find's starting points"
    policy: {"patterns": {"*": "allow", "read:/srv/keep/*": "deny", "write:/srv/keep/*": "deny"}}
    defaults: {agent: "a", cwd: "/srv", home: "/home/u"}
    cases:
      - {call: "bash:find -D stat /srv/keep -delete", expect: deny}
      - {call: "bash:find . -maxdepth 0 -name '.*' -exec grep -r x {} +", expect: ask}
      - {call: "bash:find keep -maxdepth 0 -path 'k??p' -exec grep -r x {} +", expect: deny}
      - {call: "bash:find other -name a -execdir cat ../f \\;", expect: ask}
  - name: "exclusions of recursive reads"
    policy: {"patterns": {"*": "allow", "read:./conf/private/*": "deny", "read:./db/key.txt": "deny", "write:./bin/tool.sh": "deny", "write:./out/src/*": "deny"}}
    defaults: {agent: "a", cwd: "/ws/app", home: "/home/u"}
    cases:
      - {call: "bash:grep -r --exclude-dir=private x conf", expect: allow}
      - {call: "bash:grep -r --exclude-dir=key.txt x db", expect: ask}
      - {call: "bash:grep -r --exclude-dir=conf x c*/p*", expect: ask}
      - {call: "bash:tar cf o.tar --exclude=private conf", expect: allow}
      - {call: "bash:tar cf o.tar --anchored --exclude=private conf", expect: ask}
      - {call: "bash:tar cf o.tar --exclude=conf/./private conf", expect: ask}
      - {call: "bash:tar cf o.tar --no-recursion --recursion conf", expect: ask}
      - {call: "bash:tar cf o.tar --add-file=conf", expect: ask}
      - {call: "bash:tar cf o.tar --exclude=private/ conf", expect: ask}
      - {call: "bash:tar cf o.tar conf --no-recursion a", expect: ask}
      - {call: "bash:tar cf o.tar -T list", expect: ask}
  - name: "copies"
    policy: {"patterns": {"*": "allow", "read:./conf/private/*": "deny", "read:./db/key.txt": "deny", "write:./bin/tool.sh": "deny", "write:./out/src/*": "deny", "write:./lib/a:b.c": "deny"}}
    defaults: {agent: "a", cwd: "/ws/app", home: "/home/u"}
    cases:
      - {call: "bash:cp db/*", expect: ask}
      - {call: "bash:mv a db/k*", expect: ask}
      - {call: "bash:cp bin/*", expect: ask}
      - {call: "bash:cp -r -t c*/ a", expect: ask}
      - {call: "bash:cp --parents src/a.c out", expect: deny}
      - {call: "bash:cp -b -S .sh a bin/tool", expect: deny}
      - {call: "bash:cp a:b.c lib", expect: deny}
      - {call: "bash:for f in *.txt; do mv \"$f\" \"${f%.txt}.md\"; done", expect: allow}
  - name: "classes in globs"
    policy: {"patterns": {"*": "allow", "read:/srv/keep/*": "deny", "write:/srv/keep/*": "deny", "read:/srv/_old/*": "deny", "read:/srv/\\[id\\]/keep/*": "deny", "read:/opt/a?b": "deny"}}
    defaults: {agent: "a", cwd: "/ws/app", home: "/home/u"}
    cases:
      - {call: "bash:cat /srv/kee[[:digit:][:alpha:]]/f", expect: ask}
      - {call: "bash:cat /srv/kee[[=p=]]/f", expect: ask}
      - {call: "bash:cat /sr[v]/keep/[[:alpha:]]", expect: ask}
      - {call: "bash:cat /srv/kee[x\\]p]/f", expect: ask}
      - {call: "bash:cat /srv/[A-z]old/f", expect: ask}
      - {call: "bash:cat /srv/'[id]'/kee[p]/f", expect: ask}
      - {call: "bash:cat /opt/a/*", expect: ask}
  - name: "an allow and a glob of any depth"
    policy: {"patterns": {"bash:echo *": "allow", "write:./*/f": "allow"}}
    defaults: {agent: "a", cwd: "/ws/app", home: "/home/u"}
    cases:
      - {call: "bash:echo x > **/f", expect: ask}
      - {call: "bash:echo x > a/**/f", expect: allow}
  - name: "a word that may be empty, or a glob, as a subcommand or an option"
    policy: {"patterns": {"*": "allow", "bash:git push *": "deny", "bash:rm -rf *": "deny", "bash:kill 1": "deny"}}
    defaults: {agent: "a", cwd: "/ws/app", home: "/home/u"}
    cases:
      - {call: "bash:rm -? -f x", expect: ask}
      - {call: "bash:rm $(wc -l < missing)-rf x", expect: ask}
      - {call: "bash:git pu$!sh", expect: deny}
      - {call: "bash:git pu${PIPESTATUS[5]}sh", expect: deny}
      - {call: "bash:a | b; kill ${PIPESTATUS[1]}", expect: ask}
      - {call: "bash:sleep 9 & wait $!", expect: allow}
