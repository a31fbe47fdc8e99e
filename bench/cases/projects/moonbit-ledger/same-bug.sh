#!/bin/bash
cd project || exit 1
out=$(timeout 60 "$MOONC" check --no-warn . 2>&1)
[[ $out == 'Error: [4094] '*'Cannot modify a read-only field'*' 1 errors.' ]]
