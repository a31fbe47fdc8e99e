import { tag } from '#util/html';
import { countWords, paragraphs } from '#util/text';
import { inline } from '../inline.js';
import { blockFor } from './registry.js';

export class Block {
  constructor(lines) {
    this.lines = lines;
  }

  static renderAll(blocks) {
    return blocks.map((block) => block.render()).join('\n');
  }

  get words() {
    return countWords(this.lines.join(' '));
  }

  /** The blocks inside this one, once each line has lost its marker. */
  children(marker) {
    return paragraphs(this.lines.map((line) => line.replace(marker, '')).join('\n')).map(blockFor);
  }

  render() {
    return tag('p', inline(this.lines.join(' ')));
  }
}
