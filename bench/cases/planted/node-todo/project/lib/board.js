'use strict';

/** Tasks, and which of them wait for which. */
class Board {
  constructor() {
    this.tasks = new Map();
    this.nextId = 1;
    this.history = [];
  }

  add(title) {
    const task = { id: this.nextId++, title, done: false, tags: [], blockers: new Set() };
    this.tasks.set(task.id, task);
    this.history.push(`added ${task.id}`);
    return task;
  }

  find(id) {
    const task = this.tasks.get(id);
    if (!task) throw new RangeError(`there is no task ${id}`);
    return task;
  }

  remove(id) {
    this.find(id);
    this.tasks.delete(id);
    this.history.push(`removed ${id}`);
  }

  finish(id) {
    this.find(id).done = true;
    this.history.push(`finished ${id}`);
  }

  block(id, blocker) {
    if (id === blocker) throw new RangeError('a task cannot wait for itself');
    this.find(id).blockers.add(blocker);
  }

  /** The open tasks that wait for nothing. */
  ready() {
    return [...this.tasks.values()].filter(
      (task) => !task.done && [...task.blockers].every((id) => this.tasks.get(id).done),
    );
  }

  overdue(today) {
    return [...this.tasks.values()].filter((task) => task.due && !task.done && task.due < today);
  }
}

module.exports = { Board };
