import assert from 'node:assert/strict';
import test from 'node:test';
import { splitFrontMatter } from '../lib/front-matter.js';
import { inline } from '../lib/inline.js';

test('front matter holds lists', () => {
  assert.deepEqual(splitFrontMatter('---\ntags: a, b\n---\nhi').meta, { tags: ['a', 'b'] });
});

test('inline markup is escaped first', () => {
  assert.equal(inline('*a* < b'), '<em>a</em> &lt; b');
});
