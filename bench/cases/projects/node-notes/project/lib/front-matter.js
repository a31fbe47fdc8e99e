const LISTS = new Set(['tags', 'authors']);

export function splitFrontMatter(source) {
  const match = /^---\n([\s\S]*?)\n---\n/.exec(source);
  if (!match) return { meta: {}, body: source };
  const meta = {};
  for (const line of match[1].split('\n')) {
    const [key, ...rest] = line.split(':');
    const value = rest.join(':').trim();
    meta[key] = LISTS.has(key) ? value.split(/,\s*/) : value;
  }
  return { meta, body: source.slice(match[0].length) };
}
