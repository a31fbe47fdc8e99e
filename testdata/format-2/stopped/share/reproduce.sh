#!/bin/sh
# Runs the command on a fresh copy of reduced/, and exits as the command does.
here=$(CDPATH='' cd -P -- "$(dirname -- "$0")" && pwd) || exit 125
scratch=$(mktemp -d) && scratch=$(CDPATH='' cd -P -- "$scratch" && pwd) || exit 125
trap 'chmod -R u+rwx "$scratch"; rm -rf "$scratch"' EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

run() (
  copy=$(mktemp -d "$scratch/XXXXXX") && mkdir "$copy/tmp" &&
    cp -pR "$here/reduced" "$copy/work" && cd "$copy/work" || exit 125
  export PWD TMPDIR="$copy/tmp"
  exec env -- NAME16=strict sh -c 'exec "$@"' sh "$@" </dev/null
)

run ./name6.sh
