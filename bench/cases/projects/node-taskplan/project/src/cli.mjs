#!/usr/bin/env node
import loadPlan from './load.mjs';
import Scheduler from './core/scheduler.mjs';
import { PlanError } from './errors.mjs';
import { renderTable } from './report.mjs';

const EXAMPLE = new URL('../examples/release.json', import.meta.url);

async function main([file = EXAMPLE]) {
  const { title, graph } = await loadPlan(file);
  const slots = [];
  for await (const slot of new Scheduler(graph).run()) {
    slots.push(slot);
  }
  console.log(renderTable(title, slots));
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof PlanError)) throw error;
  console.error(`taskplan: ${error.message}`);
  process.exitCode = 2;
}
