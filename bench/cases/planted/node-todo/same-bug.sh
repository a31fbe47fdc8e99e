#!/bin/bash
cd project || exit 1
timeout 60 node bin/todo.js session.txt 2>&1 </dev/null | grep -F "reading 'done'" >/dev/null
