import { CycleError, PlanError } from '../errors.mjs';

export default class TaskGraph {
  #tasks = new Map();

  add(task) {
    if (this.#tasks.has(task.id)) throw new PlanError(`duplicate task "${task.id}"`);
    this.#tasks.set(task.id, task);
    return this;
  }

  get(id) {
    const task = this.#tasks.get(id);
    if (!task) throw new PlanError(`unknown task "${id}"`);
    return task;
  }

  /** Lists the tasks so that each comes after everything it needs. */
  sorted() {
    const done = new Set();
    const visit = (task, trail) => {
      if (done.has(task)) return;
      const path = [...trail, task.id];
      if (trail.includes(task.id)) throw new CycleError(path);
      task.after.forEach((id) => visit(this.get(id), path));
      done.add(task);
    };
    for (const task of this.#tasks.values()) visit(task, []);
    return [...done];
  }
}
