import { tag } from '#util/html';
import { inline } from '../inline.js';
import { Block } from './block.js';

export class List extends Block {
  static starts = /^(-|\d+\.) /;

  render() {
    const items = this.lines.map((line) => tag('li', inline(line.replace(List.starts, ''))));
    return tag(this.lines[0].startsWith('-') ? 'ul' : 'ol', items.join(''));
  }
}
