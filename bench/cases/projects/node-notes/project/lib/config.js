import { existsSync, readFileSync } from 'node:fs';

const DEFAULTS = Object.freeze({ siteName: 'Notes', lang: 'en', wordsPerMinute: 200 });

export function loadConfig(path) {
  if (!existsSync(path)) return DEFAULTS;
  const own = JSON.parse(readFileSync(path, 'utf8'));
  const unknown = Object.keys(own).filter((key) => !(key in DEFAULTS));
  if (unknown.length > 0) throw new Error(`${path}: unknown setting ${unknown[0]}`);
  return { ...DEFAULTS, ...own };
}
