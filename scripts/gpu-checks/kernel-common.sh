# shellcheck shell=bash
# Sourced by the checks of `kernel eval`: a scratch project, and ways to read its results.
set -euo pipefail
export LC_ALL=C

# shellcheck disable=SC2034 # for the scripts that source this one
assay=$(realpath "$(command -v "${ASSAY:?set ASSAY to the program}")")
repository=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$repository/kernels" .
failures=0
python=${PYTHON:-python3}

# check DESCRIPTION COMMAND...
check() {
  if "${@:2}"; then
    echo "PASS $1"
  else
    echo "FAIL $1"
    failures=$((failures + 1))
  fi
}

# holds CONDITION: in awk's arithmetic. A missing figure is a syntax error, and so a failure.
holds() { awk "BEGIN { exit !($1) }"; }

# trace_field SOLUTION KEY, from traces.jsonl
trace_field() {
  sed -n "/\"solution\":\"$1\"/s/.*\"$2\":\"\\?\\([^\",}]*\\).*/\\1/p" traces.jsonl
}

# workload_field FILE UUID KEY, from --json
workload_field() {
  awk -v uuid="\"$2\"," -v key="\"$3\":" \
    '$1 == "\"uuid\":" { inside = $2 == uuid } inside && $1 == key { print $2 + 0; exit }' "$1"
}

# holds_in SOLUTION EXPRESSION: in Python, of its JSON `s` and that of its workload, `w`.
holds_in() {
  "$python" - "$@" <<'PYTHON'
import glob, json, sys
all = {s["solution"]: s for file in glob.glob("*.json") for s in json.load(open(file))["solutions"]}
s = all[sys.argv[1]]
sys.exit(not eval(sys.argv[2], {"all": all, "s": s, "w": s["workloads"][0]}))
PYTHON
}

declare -A deserved

# Holds each solution in `deserved` to its status in traces.jsonl.
check_statuses() {
  local name got
  for name in $(printf '%s\n' "${!deserved[@]}" | sort); do
    got=$(trace_field "$name" status)
    check "$name is ${deserved[$name]} (got ${got:-no trace})" test "$got" = "${deserved[$name]}"
  done
}
