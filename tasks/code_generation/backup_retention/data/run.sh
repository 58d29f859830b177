# Run a script as the appliance does: sh run.sh SCRIPT. Only these programs are on its PATH.
tools=$(mktemp -d) || exit
trap 'rm -r "$tools"' EXIT
set -- "$(command -v sh)" "$1"
ln -s $(for name in sh cat cut date expr grep head mkdir mktemp mv paste rm sed seq sort tail tr uniq wc
do command -v "$name"; done) "$tools"
PATH=$tools LC_ALL=C "$@"
