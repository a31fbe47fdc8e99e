import { formatDuration } from './util/duration.mjs';

export function renderTable(title, slots) {
  const width = Math.max(4, ...slots.map(({ id }) => id.length));
  const rows = [...slots]
    .sort((a, b) => a.start - b.start)
    .map(({ id, start, end }) => `${id.padEnd(width)}  ${formatDuration(start)} - ${formatDuration(end)}`);
  return [title, '='.repeat(title.length), ...rows].join('\n');
}
