#!/bin/sh
cp -r "$(dirname "$0")/../slow-regex/project" .
