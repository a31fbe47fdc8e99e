import { paragraphs } from '#util/text';
import { blockFor } from './blocks/registry.js';
import { splitFrontMatter } from './front-matter.js';

export function parseNote(source) {
  const { meta, body } = splitFrontMatter(source);
  return { meta, blocks: paragraphs(body).map(blockFor) };
}
