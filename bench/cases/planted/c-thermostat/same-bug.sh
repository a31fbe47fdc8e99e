#!/bin/bash
cd project || exit 1
timeout 60 sh -c 'gcc -g -fsanitize=bounds -fno-sanitize-recover=all heating.c -o heating && ./heating' 2>&1 </dev/null | grep -F "index 24 out of bounds" >/dev/null
