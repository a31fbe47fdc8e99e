'use strict';
const { describe, summary, toMarkdown } = require('./format');

function run(board, command, words) {
  const id = Number(words[0]);
  switch (command) {
    case 'add':
      return `added ${board.add(words.join(' ')).id}`;
    case 'remove':
      board.remove(id);
      return '';
    case 'done':
      board.finish(id);
      return '';
    case 'block':
      board.block(id, Number(words[1]));
      return '';
    case 'tag':
      board.find(id).tags.push(words[1]);
      return '';
    case 'due':
      board.find(id).due = new Date(words[1]);
      return '';
    case 'list':
      return [...board.tasks.values()].map(describe).join('\n');
    case 'ready':
      return board.ready().map(describe).join('\n');
    case 'overdue':
      return board.overdue(new Date(words[0])).map(describe).join('\n');
    case 'stats':
      return summary(board);
    case 'history':
      return board.history.join('\n');
    case 'export':
      return toMarkdown(board);
    default:
      throw new Error(`unknown command: ${command}`);
  }
}

module.exports = { run };
