'use strict';

function describe(task) {
  const tags = task.tags.map((tag) => ` #${tag}`).join('');
  const due = task.due ? ` (due ${task.due.toISOString().slice(0, 10)})` : '';
  return `${task.id}. [${task.done ? 'x' : ' '}] ${task.title}${tags}${due}`;
}

function summary(board) {
  const tasks = [...board.tasks.values()];
  const done = tasks.filter((task) => task.done).length;
  const percent = tasks.length ? Math.round((100 * done) / tasks.length) : 0;
  return `${done} of ${tasks.length} done (${percent}%)`;
}

// Tasks with several tags are listed under each.
function toMarkdown(board) {
  const byTag = new Map();
  for (const task of board.tasks.values()) {
    for (const tag of task.tags.length ? task.tags : ['other']) {
      if (!byTag.has(tag)) byTag.set(tag, []);
      byTag.get(tag).push(`- [${task.done ? 'x' : ' '}] ${task.title}`);
    }
  }
  return [...byTag].map(([tag, lines]) => `## ${tag}\n\n${lines.join('\n')}`).join('\n\n');
}

module.exports = { describe, summary, toMarkdown };
