#!/bin/sh
cp -r "$(dirname "$0")/../../projects/pytest-discount/project" .
