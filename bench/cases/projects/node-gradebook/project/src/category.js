'use strict';

const { mean, dropLowest } = require('./util/stats');

const PENALTY_PER_DAY = 5;

class Category {
  constructor(name, { weight, drop = 0 }) {
    this.name = name;
    this.weight = weight;
    this.drop = drop;
  }

  /** Mean score after late penalties, without the lowest `drop` scores. */
  average(entries) {
    const scores = entries.map(({ score, daysLate }) =>
      Math.max(0, score - daysLate * PENALTY_PER_DAY),
    );
    return mean(dropLowest(scores, this.drop));
  }
}

module.exports = { Category };
