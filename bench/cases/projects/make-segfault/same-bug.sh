#!/bin/bash
cd project || exit 1
timeout 60 make run 2>&1 | grep -q 'Segmentation fault' && grep -rq strdup src
