import { tag } from '#util/html';
import { Block } from './block.js';

export class Quote extends Block {
  static starts = /^> ?/;

  render() {
    return tag('blockquote', Block.renderAll(this.children(Quote.starts)));
  }
}
