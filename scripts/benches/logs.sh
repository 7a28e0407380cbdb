# shellcheck shell=bash disable=SC2034 # the parts use these
# The large logs of `compare` and `size`.
# shellcheck source=scripts/benches/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

compare="$(printf %q "$assay") compare --drop ^timer: --rel 1e-5"
shapes=(same timers sparse dense)
declare -A titles=([same]="the same bytes" [timers]="only timers differ"
  [sparse]="1 row in 1,000 moved" [dense]="every number moved")

# make_logs MEGABYTES writes reference.log and a log of each shape.
make_logs() {
  local name clock move_every i
  (($1 >= 10 && $1 % 10 == 0)) || die "logs come in multiples of 10 MB, not $1 MB"
  while read -r name clock move_every; do
    [[ -e $name.rows ]] ||
      awk -v clock="$clock" -v move_every="$move_every" -f "$root/tests/bench/rows.awk" >"$name.rows"
    {
      echo "solver ready"
      for ((i = 0; i < $1 / 10; i++)); do cat "$name.rows"; done
    } >"$name.log"
  done <<<$'reference 0 0\nsame 0 0\ntimers 1 0\nsparse 1 1000\ndense 1 1'
  sync ./*.log
}
