export default class Scheduler {
  constructor(graph, { estimate = async (task) => task.minutes } = {}) {
    this.graph = graph;
    this.estimate = estimate;
  }

  async *run() {
    const finished = new Map();
    for (const task of this.graph.sorted()) {
      const start = Math.max(0, ...task.after.map((id) => finished.get(id)));
      const end = start + (await this.estimate(task));
      finished.set(task.id, end);
      yield { id: task.id, start, end };
    }
  }
}
