'use strict';

const test = require('node:test');
const assert = require('node:assert/strict');
const { letterFor } = require('../src');

test('boundaries belong to the higher letter', () => {
  assert.equal(letterFor(90), 'A');
  assert.equal(letterFor(89.9), 'B');
});

test('anything under 60 fails', () => {
  assert.equal(letterFor(12), 'F');
});
