#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { loadConfig } from '../lib/config.js';
import { renderPage } from '../lib/page.js';
import { parseNote } from '../lib/parser.js';

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error('usage: notes FILE...');
  process.exitCode = 2;
}

const config = loadConfig('notes.config.json');
for (const file of files) {
  const note = parseNote(readFileSync(file, 'utf8'));
  console.log(renderPage(note, config));
}
