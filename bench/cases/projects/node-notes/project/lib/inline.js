import { escapeHtml, tag } from '#util/html';

const RULES = [
  [/`([^`]+)`/g, (_, code) => tag('code', code)],
  [/\*\*(.+?)\*\*/g, (_, text) => tag('strong', text)],
  [/\*(.+?)\*/g, (_, text) => tag('em', text)],
  [/\[(.+?)\]\((.+?)\)/g, (_, text, href) => tag('a', text, { href })],
];

export const inline = (text) =>
  RULES.reduce((html, [pattern, replace]) => html.replace(pattern, replace), escapeHtml(text));
