'use strict';

const SCALE = [
  { min: 90, letter: 'A' },
  { min: 80, letter: 'B' },
  { min: 70, letter: 'C' },
  { min: 60, letter: 'D' },
];

function letterFor(percent, scale = SCALE) {
  return scale.find(({ min }) => percent >= min)?.letter ?? 'F';
}

module.exports = { SCALE, letterFor };
