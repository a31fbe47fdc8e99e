import assert from 'node:assert/strict';
import test from 'node:test';
import { formatDuration, parseDuration } from '../src/util/duration.mjs';

test('parses hours and minutes', () => {
  assert.equal(parseDuration('1h10m'), 70);
  assert.throws(() => parseDuration('soon'), /bad duration/);
});

test('formats as a clock time', () => {
  assert.equal(formatDuration(95), '01:35');
});
