import { type CorpusResult, RECORDED } from "./recorded.ts";
import { REDUCERS } from "../reducers.ts";
import type { CorpusRow } from "./corpus.ts";

type Point = readonly [calls: number, bytes: number];

const COLUMNS = 3;
const PANEL = { width: 300, height: 200, left: 46, right: 14, top: 26, bottom: 26 };
const LEGEND_HEIGHT = 52;
/** Both axes are logarithmic, and the same in every panel. These are powers of ten. */
const CALLS = { from: 0, to: 4.3, ticks: ["1", "10", "100", "1k", "10k"] };
const BYTES = { from: 1, to: 6, ticks: ["10", "100", "1k", "10k", "100k", "1M"] };
/** Okabe and Ito's colours, which stay apart for colour-blind readers. */
const COLOURS: Record<string, string> = {
  mbr: "#0072b2",
  creduce: "#cc79a7",
  cvise: "#d55e00",
  shrinkray: "#009e73",
};

function position(axis: typeof CALLS, value: number, start: number, end: number): number {
  const share = Math.max(0, (Math.log10(value) - axis.from) / (axis.to - axis.from));
  return Number((start + share * (end - start)).toFixed(1));
}
const x = (calls: number) => position(CALLS, calls, PANEL.left, PANEL.width - PANEL.right);
const y = (bytes: number) => position(BYTES, bytes, PANEL.height - PANEL.bottom, PANEL.top);

function grid(): string {
  const columns = CALLS.ticks.map((label, power) => {
    const at = x(10 ** (CALLS.from + power));
    return `<path d="M${at} ${y(1e6)}V${y(10)}" stroke="#e4e4e4"/>` +
      `<text x="${at}" y="${y(10) + 14}" text-anchor="middle">${label}</text>`;
  });
  const rows = BYTES.ticks.map((label, power) => {
    const at = y(10 ** (BYTES.from + power));
    return `<path d="M${x(1)} ${at}H${x(10 ** CALLS.to)}" stroke="#e4e4e4"/>` +
      `<text x="${x(1) - 5}" y="${at + 4}" text-anchor="end">${label}</text>`;
  });
  return [...columns, ...rows].join("\n");
}

function steps({ curve, calls }: CorpusRow): string {
  const drops = curve.slice(1).map(([at, bytes]) => `H${x(at)}V${y(bytes)}`).join("");
  const path = `M${x(1)} ${y(curve[0][1])}${drops}H${x(calls)}`;
  return `<path d="${path}" fill="none" stroke="${COLOURS.mbr}" stroke-width="2"/>`;
}

/** Of a recorded run only a few points are known, so they are marked and joined by dashes. */
function checkpoints(peer: CorpusResult, original: number): string {
  const known: Point[] = Object.entries(peer.best_after)
    .flatMap(([calls, bytes]) =>
      bytes && Number(calls) < peer.calls ? [[Number(calls), bytes]] : []
    );
  if (peer.best_bytes) known.push([peer.calls, peer.best_bytes]);
  const points = [[1, original], ...known].map(([calls, bytes]) => `${x(calls)},${y(bytes)}`);
  const marks = known.map(([calls, bytes]) => `<circle cx="${x(calls)}" cy="${y(bytes)}" r="2"/>`);
  return `<g stroke="${COLOURS[peer.tool]}" fill="${COLOURS[peer.tool]}">${marks.join("")}` +
    `<polyline points="${points.join(" ")}" fill="none" stroke-dasharray="4 3"/></g>`;
}

function panel(row: CorpusRow, index: number): string {
  const left = index % COLUMNS * PANEL.width;
  const top = LEGEND_HEIGHT + Math.floor(index / COLUMNS) * PANEL.height;
  const peers = RECORDED.filter((peer) => peer.case === row.case);
  return [
    `<g transform="translate(${left} ${top})">`,
    `<text x="${PANEL.left}" y="18" font-size="13" font-weight="bold">${row.case}</text>`,
    grid(),
    ...peers.map((peer) => checkpoints(peer, row.curve[0][1])),
    steps(row),
    "</g>",
  ].join("\n");
}

/** Size against calls as SVG, a panel for each case. */
export function plot(rows: readonly CorpusRow[]): string {
  const own = rows.filter(({ tool }) => tool === "mbr");
  const width = COLUMNS * PANEL.width;
  const height = LEGEND_HEIGHT + Math.ceil(own.length / COLUMNS) * PANEL.height;
  const legend = REDUCERS.map(({ name, title }, at) =>
    `<text x="${PANEL.left + at * 110}" y="42" font-size="13" fill="${
      COLOURS[name]
    }">● ${title}</text>`
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" ` +
    `font-family="sans-serif" font-size="11" fill="#444">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<text x="${PANEL.left}" y="22" font-size="15">Bytes of the best result, against test calls</text>`,
    ...legend,
    ...own.map(panel),
    "</svg>\n",
  ].join("\n");
}
