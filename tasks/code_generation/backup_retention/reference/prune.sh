#!/bin/sh
# Plan which backups to keep. A backup's fields are variables such as size_17.

# Set `time` (minutes), `daily`, `weekly` and `monthly` from a stamp.
clock() {
  IFS='-T:+' read -r y m d h n oh om <<END
$1
END
  m=${m#0} offset=$((${oh#0} * 60 + ${om#0}))
  case $1 in *+*) ;; *) offset=$((-offset)) ;; esac
  y=$((y - (m < 3))) m=$(((m + 9) % 12))
  # Days are counted from 1 March of year 0, a Wednesday.
  day=$((365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + ${d#0} - 1))
  time=$((day * 1440 + ${h#0} * 60 + ${n#0} - offset))
  daily=$(((time + (345) - 6 * 60) / 1440))
  weekly=$(((daily + 3) / 7))
  monthly=$((y * 12 + m))
  while month_start $((monthly + 1)); [ "$start" -le "$daily" ]; do monthly=$((monthly + 1)); done
  while month_start "$monthly"; [ "$start" -gt "$daily" ]; do monthly=$((monthly - 1)); done
}

month_start() {
  y=$(($1 / 12))
  start=$((365 * y + y / 4 - y / 100 + y / 400 + (153 * ($1 % 12) + 2) / 5))
}

# Set `up` to the parent of $1, or to 0 if the catalogue has none.
parent() { up=$((parent_$1)); [ $((size_$up)) -gt 0 ] || up=0; }

restorable() {
  while [ $((size_$1 > 0 && !failed_$1)) = 1 ]; do
    [ $((parent_$1)) = 0 ] && return
    set -- $((parent_$1))
  done
  return 1
}

# Add $2 to the claims on $1. A kept backup has one claim on its parent.
claim() {
  : $((claims_$1 += $2))
  if [ $((claims_$1)) = $(($2 > 0)) ]; then
    total=$((total + $2 * size_$1))
    parent "$1"
    [ "$up" = 0 ] || claim "$up" "$2"
  fi
}

# Apply rule $1, with count $2, to the backups in $own.
apply() {
  left=$2 previous=
  for id in $own; do
    period=$(($1_$id))
    [ "$period" != "$previous" ] && [ "$left" -gt 0 ] || continue
    previous=$period choice=$id
    case $1 in weekly)
      for other in $own; do
        if [ $(($1_$other == period && !parent_$other)) = 1 ]; then choice=$other; break; fi
      done ;;
    esac
    if [ $((selected_$choice)) = 0 ]; then
      eval "selected_$choice=1 rule_$choice=$1"
      claim "$choice" 1
      left=$((left - 1))
    else
      left=$((left - 1))
    fi
  done
}

read -r _ quota
total=0 ids= hosts= stamps=
while read -r id host stamp base size state; do
  clock "$stamp"
  [ "$base" = - ] && base=0
  eval "host_$id=\$host parent_$id=$base size_$id=$size last_$id=$id"
  eval "daily_$id=$daily weekly_$id=$weekly monthly_$id=$monthly ${state}_$id=1"
  case " $hosts " in *" $host "*) ;; *) hosts="$hosts $host" ;; esac
  ids="$ids $id" stamps="$stamps $time $id"
done
[ -n "$ids" ] || { echo "TOTAL 0"; exit; }
oldest=$(printf '%s %s\n' $stamps | sort -k1,1n -k2,2n | cut -d' ' -f2)

for host in $hosts; do
  own=
  for id in $oldest; do
    eval "name=\$host_$id"
    [ "$name" = "$host" ] && restorable "$id" && own="$id $own"
  done
  [ -z "$own" ] || eval "newest_${own%% *}=1"
  apply last 2
  apply daily 2
  apply weekly 3
  apply monthly 4
done
for id in $ids; do [ $((held_$id)) = 0 ] || claim "$id" 1; done

while [ "$total" -gt "$quota" ]; do
  best=0
  for id in $oldest; do
    [ $((selected_$id && !newest_$id)) = 1 ] || continue
    freed=0 up=$id
    while [ $((claims_$up)) = 1 ]; do freed=$((freed + size_$up)); parent "$up"; done
    if [ "$freed" -gt "$best" ]; then best=$freed victim=$id; break; fi
  done
  [ "$best" -gt 0 ] || break
  : $((selected_$victim = 0))
  claim "$victim" -1
  echo "RELEASE $victim $best"
done

doomed=
for id in $oldest; do
  if [ $((claims_$id)) = 0 ]; then
    doomed="$doomed $id"
    : $((children_$((parent_$id)) += 1))
  elif [ $((held_$id)) = 1 ]; then echo "KEEP $id held"
  elif [ $((selected_$id)) = 1 ]; then eval "echo KEEP $id \$rule_$id"
  else echo "KEEP $id chain"
  fi
done
for _ in $doomed; do
  for id in $doomed; do
    [ $((gone_$id || children_$id)) = 0 ] && break
  done
  : $((gone_$id = 1)) $((children_$((parent_$id)) -= 1))
  echo "DELETE $id"
done
echo "TOTAL $total"
