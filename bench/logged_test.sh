#!/bin/bash
# Runs $BENCH_TEST on the candidate, and adds a line to $BENCH_LOG with these tab-separated fields:
# exit status, start, end, bytes and non-whitespace bytes (if interesting), then each file's digest.
shopt -s globstar nullglob
paths=("$BENCH_INPUT" "$BENCH_INPUT"/**)
# A reducer that knows no folders puts the files straight into the current one.
[[ -e $BENCH_INPUT ]] || paths=(*)
files=()
for path in "${paths[@]}"; do [[ -f $path ]] && files+=("$path"); done
sums=$(sha256sum -- "${files[@]}" </dev/null)

start=$EPOCHREALTIME
"$BENCH_TEST" </dev/null
status=$?
end=$EPOCHREALTIME

if ((status == 0)); then
  bytes=$(cat -- "${files[@]}" | wc -c)
  visible=$(cat -- "${files[@]}" | tr -d '[:space:]' | wc -c)
fi
printf '%s\t%s\t%s\t%s\t%s\t%s\n' \
  "$status" "$start" "$end" "${bytes:-}" "${visible:-}" "${sums//$'\n'/$'\t'}" >>"$BENCH_LOG"
exit "$status"
