export class PlanError extends Error {
  name = 'PlanError';
}

export class CycleError extends PlanError {
  constructor(trail) {
    super(`tasks depend on each other: ${trail.join(' -> ')}`);
    this.trail = trail;
  }
}
