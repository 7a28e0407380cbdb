# shellcheck shell=bash
# What the parts of scripts/bench share. It leaves them in a scratch folder.
set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
assay=$(realpath -m "${ASSAY:-$root/build/assay}")
# shellcheck disable=SC2034 # the parts use it
in_project="$(printf %q "$assay") -C project"

die() {
  echo "bench: $*" >&2
  exit 2
}

# median_ms COMMAND [HYPERFINE_OPTION...]. A command that fails ends the script: a wrong answer has
# no speed.
median_ms() {
  hyperfine --shell=none --style=none --export-csv times.csv --command-name timed "${@:2}" "$1" \
    2>hyperfine.err || die "'$1' failed: $(cat hyperfine.err)"
  awk -F, 'NR == 2 { printf "%.1f\n", 1000 * $4 }' times.csv
}

ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'; }

# in_turns COUNT PEER OWN prints the cells of both medians and of their ratio. In turns, since a
# shared machine's speed wanders over the minutes that this takes.
in_turns() {
  local i base own
  rm -f base.txt own.txt
  for ((i = 0; i < $1; i++)); do
    median_ms "$2" --runs 1 >>base.txt
    median_ms "$3" --runs 1 >>own.txt
  done
  base=$(sort -g base.txt | sed -n "$(($1 / 2 + 1))p")
  own=$(sort -g own.txt | sed -n "$(($1 / 2 + 1))p")
  echo "$base ms | $own ms | $(ratio "$own" "$base")"
}

# time_and_memory TITLE SCRIPT prints a row. The memory is that of the script's largest process.
time_and_memory() {
  command time --format '%e %M' --output usage.txt bash -c "$2" >output.txt 2>&1 ||
    die "'$2' failed: $(tail output.txt)"
  awk -v title="$1" '{ printf "| %s | %s s | %.0f MB |\n", title, $1, $2 * 1024 / 1e6 }' usage.txt
}

# new_project makes a project with two sides and no rules.
new_project() {
  rm -rf project
  mkdir -p project/rules
  printf '%s\n' "reference: old" "candidates: [new]" \
    "variants: {old: {env: {LOG: reference}}, new: {env: {LOG: timers}}}" >project/rules/suite.yaml
}

[[ -x $assay ]] || die "$assay is missing: run scripts/build"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
