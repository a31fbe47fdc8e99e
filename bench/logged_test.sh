#!/bin/bash
# Runs $BENCH_TEST on the candidate, and adds a line to $BENCH_LOG with these tab-separated fields:
# exit status, bytes (if interesting), the times of start and end, then each file's digest.
started=$EPOCHREALTIME
shopt -s globstar nullglob
set -o pipefail
paths=("$BENCH_INPUT" "$BENCH_INPUT"/**)
# A reducer that knows no folders puts the files straight into the current one.
[[ -e $BENCH_INPUT ]] || paths=(*)
files=()
for path in "${paths[@]}"; do [[ -f $path ]] && files+=("$path"); done
((${#files[@]})) || exit 1
sums=$(sha256sum -- "${files[@]}") || exit 1

"$BENCH_TEST" </dev/null
status=$?

if ((status == 0)); then
  # C-Vise removes the folder of a test that it has cancelled, which must not read as a size of 0.
  bytes=$(cat -- "${files[@]}" | wc -c) || exit 1
fi
printf '%s\t%s\t%s\t%s\t%s\n' "$status" "${bytes:-}" "$started" "$EPOCHREALTIME" \
  "${sums//$'\n'/$'\t'}" >>"$BENCH_LOG"
exit "$status"
