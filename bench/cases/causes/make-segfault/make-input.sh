#!/bin/sh
cp -r "$(dirname "$0")/../../projects/make-segfault/project" .
