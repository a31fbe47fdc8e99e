import { escapeHtml, tag } from '#util/html';
import { Block } from './blocks/block.js';

function readingTime(blocks, wordsPerMinute) {
  const words = blocks.reduce((sum, block) => sum + block.words, 0);
  return Math.max(1, Math.round(words / wordsPerMinute));
}

export function renderPage({ meta, blocks }, config) {
  const title = escapeHtml(`${meta.title ?? 'Untitled'} | ${config.siteName}`);
  const footer = tag('footer', `${readingTime(blocks, config.wordsPerMinute)} min read`);
  const body = tag('body', `${Block.renderAll(blocks)}\n${footer}`);
  return `<!doctype html>\n${tag('html', tag('title', title) + body, { lang: config.lang })}`;
}
