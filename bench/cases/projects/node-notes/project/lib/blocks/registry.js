import { Block } from './block.js';
import { Heading } from './heading.js';
import { List } from './list.js';
import { Quote } from './quote.js';

export function blockFor(lines) {
  const Kind = [Heading, List, Quote].find((kind) => kind.starts.test(lines[0])) ?? Block;
  return new Kind(lines);
}
