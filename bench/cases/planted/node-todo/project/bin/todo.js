#!/usr/bin/env node
'use strict';
const fs = require('node:fs');
const { Board } = require('../lib/board');
const { run } = require('../lib/commands');

const [script] = process.argv.slice(2);
if (!script) {
  console.error('usage: todo SCRIPT');
  process.exit(2);
}

const board = new Board();
for (const line of fs.readFileSync(script, 'utf8').split('\n')) {
  if (!line.trim() || line.startsWith('#')) continue;
  const [command, ...words] = line.trim().split(/\s+/);
  const reply = run(board, command, words);
  if (reply) console.log(reply);
}
