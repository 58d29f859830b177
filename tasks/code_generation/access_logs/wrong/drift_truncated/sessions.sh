#!/bin/sh
# Rebuild visitors' sessions from the rotated logs of hosts whose clocks drift.
IDLE=900
LONGEST=2400
PING_EXTENDS=1
LOGOUT_EVERYWHERE=1
export LC_ALL=C
NL='
'

# Print a host's files from the oldest on, without the lines that rotation copied.
joined() {
    older=$NL
    for suffix in $(ls "$1" | sed -n "s/^$2\.log\.//p" | sort -rn) ''; do
        whole=$NL fresh=
        while IFS= read -r line || [ -n "$line" ]; do
            whole=$whole$line$NL fresh=$fresh$line$NL
            case $older in *"$whole") fresh= ;; esac
        done <"$1/$2.log${suffix:+.$suffix}"
        printf %s "$fresh"
        older=$whole
    done
}

# Print each request with its true time, going backwards so that a line's next SYNC is known.
corrected() {
    joined "$1" "$2" >"$work/lines"
    sed 's|^.\(..\)/\(...\)/\(....\):\([^]]*\)].*|\1 \2 \3 \4|' "$work/lines" |
        date -f - +%s | paste -d ' ' - "$work/lines" | cut -d ' ' -f 1,4- >"$work/stamped"
    set -- "$2" $(sed -n 's/^\([0-9]*\) SYNC /\1 /p' "$work/stamped")
    host=$1 number=0 since=
    shift
    while read -r stamp cookie rest; do
        if [ "$cookie" = SYNC ]; then
            since=$(($1 - ($2)))
            shift 2
            continue
        fi
        error=${2:-0}
        if [ -n "$since" ] && [ $# -gt 0 ]; then
            product=$((error * (stamp - since))) span=$(($1 - since))
            error=$((product / span))
        fi
        printf '%s\n' "$((stamp - error)) $host $((number += 1)) $cookie $rest"
    done <"$work/stamped"
}

# Set `slot` to a number for this name, which can stand in a variable's name.
slot_of() {
    case $slots in *" $1="*) ;; *) slots="$slots $1=$((slot_count += 1)) " ;; esac
    slot=${slots#*" $1="}
    slot=${slot%% *}
}

# Set `id` to this visitor's open session, or to 0.
session_of() {
    slot_of "$1"
    id=$((open_$slot))
    if [ $((now - last_$id > IDLE || now - start_$id > LONGEST)) = 1 ]; then id=0; fi
}

begin() {
    id=$((count += 1))
    eval "open_$slot=$id start_$id=$now who_$id=\$1"
}

absorb() {
    : $((start_$id = start_$1 < start_$id ? start_$1 : start_$id))
    : $((entry_$id = pages_$1 && (!pages_$id || entry_$1 < entry_$id) ? entry_$1 : entry_$id))
    : $((exit_$id = exit_$1 > exit_$id ? exit_$1 : exit_$id))
    : $((pages_$id += pages_$1)) $((pages_$1 = 0))
}

sessions() {
    count=0 order=0 slots=
    while read -r now _ _ cookie method path status; do
        [ "$status" -lt 400 ] || continue
        slot_of "anon:$cookie"
        jar=$slot
        eval "who=\${bound_$jar:-anon:\$cookie}"
        session_of "$who"
        case "$method $path" in
        "POST /login?user="*)
            case $who in anon:*) guest=$id ;; *) guest=0 ;; esac
            who=user:${path#*=}
            eval "bound_$jar=\$who open_$jar=0"
            session_of "$who"
            [ "$id" != 0 ] || begin "$who"
            [ "$guest" = 0 ] || absorb "$guest"
            ;;
        "POST /logout")
            eval "bound_$jar= open_$slot=0"
            other=$((LOGOUT_EVERYWHERE * slot_count))
            while [ "$other" -gt 0 ]; do
                eval "[ \"\$bound_$other\" != \"\$who\" ] || bound_$other="
                other=$((other - 1))
            done
            ;;
        "GET /ping") [ "$PING_EXTENDS" = 1 ] || continue ;;
        GET*)
            [ "$id" != 0 ] || begin "$who"
            eval "path_$((order += 1))=\$path"
            : $((entry_$id = pages_$id ? entry_$id : order)) $((exit_$id = order)) $((pages_$id += 1))
            ;;
        esac
        : $((last_$id = now))
    done
    for id in $(seq "$count"); do
        [ $((pages_$id)) -gt 0 ] || continue
        eval "who=\$who_$id entry=\$path_$((entry_$id)) exit=\$path_$((exit_$id))"
        printf '%s\n' "$((start_$id)) $who $((last_$id - start_$id)) $((pages_$id)) $entry $exit"
    done
}

work=$2/work
mkdir "$work"
for file in "$1"/*.log; do
    name=${file##*/}
    corrected "$1" "${name%.log}"
done | sort -k1,1n -k2,2 -k3,3n | sessions | sort >"$2/sessions.txt"
rm -r "$work"
