'use strict';

const test = require('node:test');
const assert = require('node:assert/strict');
const { mean, dropLowest, roundTo } = require('../src/util/stats');

test('mean of a few scores', () => {
  assert.equal(mean([70, 80, 90]), 80);
});

test('dropLowest leaves its input alone', () => {
  const scores = [90, 40, 75];
  assert.deepEqual(dropLowest(scores, 1), [75, 90]);
  assert.deepEqual(scores, [90, 40, 75]);
});

test('roundTo keeps the given digits', () => {
  assert.equal(roundTo(83.349, 1), 83.3);
});
