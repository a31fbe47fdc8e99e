#!/bin/sh
# For a reducer that passes the candidate's path: runs the test $1 beside a copy of $2, named as the
# input is.
folder=$(mktemp -d) || exit 1
trap 'rm -rf "$folder"' EXIT
cp "$2" "$folder/$BENCH_INPUT" && cd "$folder" && "$1"
