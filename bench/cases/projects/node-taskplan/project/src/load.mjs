import { readFile } from 'node:fs/promises';
import TaskGraph from './core/graph.mjs';
import { parseDuration } from './util/duration.mjs';
import { readonly } from './util/readonly.mjs';

export default async function loadPlan(file) {
  const { title = 'Untitled', tasks = [] } = JSON.parse(await readFile(file, 'utf8'));
  const graph = new TaskGraph();
  for (const { id, takes, after = [] } of tasks) {
    graph.add({ id, minutes: parseDuration(takes), after });
  }
  return { title, graph: readonly(graph) };
}
