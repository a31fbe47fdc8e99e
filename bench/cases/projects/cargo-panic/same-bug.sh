#!/bin/bash
cd project || exit 1
timeout 60 cargo run -q --offline 2>&1 | grep -q '^index out of bounds'
