'use strict';

const sum = (values) => values.reduce((total, value) => total + value);

function mean(values) {
  return sum(values) / (values.length || 1);
}

function dropLowest(values, count) {
  return [...values].sort((a, b) => a - b).slice(count);
}

function roundTo(value, digits) {
  const factor = 10 ** digits;
  return Math.round(value * factor) / factor;
}

module.exports = { sum, mean, dropLowest, roundTo };
