# shellcheck shell=bash
# Sourced by the GPU checks: a scratch project, and ways to read and judge a run.
set -uo pipefail

repository=$(realpath "$(dirname "$0")/../..")
project=$(mktemp -d)
failures=0
trap 'rm -rf "$project"' EXIT
mkdir "$project/rules"
cp -r "$repository/tests/inject/programs" "$project/programs"

# run ARGUMENT... prints the report, and keeps its JSON as "results.0.verdict=pass" lines.
run() {
  rm -f "$project/run.json"
  "$ASSAY" -C "$project" run "$@" --json run.json
  awk '
    /^ *[]}],?$/ { depth--; next }
    {
      text = $0; sub(/^ +/, "", text); sub(/,$/, "", text)
      if (is_list[depth]) key = count[depth]++
      else { key = text; sub(/": .*/, "", key); key = substr(key, 2); sub(/^"[^"]*": /, "", text) }
      here = depth > 1 ? path[depth] "." key : key
      if (text == "{" || text == "[") { path[++depth] = here; is_list[depth] = text == "["; count[depth] = 0 }
      else { gsub(/^"|"$/, "", text); print here "=" text }
    }' "$project/run.json" >"$project/flat"
}

# status: of the last run's first result.
status() { values results.0.status; }

# warnings KIND counts those of the last run's first result.
warnings() { values 'results.0.warnings.*.kind' | grep -cx "$1"; }

# values PATH prints the values at a path of the last run, in which * stands for any index.
values() { sed -n "s/^${1//\*/[0-9]*}=//p" "$project/flat"; }

# expect WHAT ACTUAL WANTED
expect() {
  if [[ $2 == "$3" ]]; then
    echo "PASS  $1"
  else
    echo "FAIL  $1: '$2', not '$3'"
    failures=$((failures + 1))
  fi
}

finish() { exit $((failures > 0)); }
