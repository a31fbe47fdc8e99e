import { tag } from '#util/html';
import { slug } from '#util/text';
import { inline } from '../inline.js';
import { Block } from './block.js';

export class Heading extends Block {
  static starts = /^(#{1,6}) (.*)/;

  render() {
    const [, marks, text] = Heading.starts.exec(this.lines[0]);
    return tag(`h${marks.length}`, inline(text), { id: slug(text) });
  }
}
