import { type Markup, markup } from "./markup.ts";
import { counted, formatBytes, formatCount } from "../quantities.ts";
import type { Report } from "../report.ts";
import { sampleEvenly } from "../sample.ts";

const WIDTH = 900;
const HEIGHT = 280;
const PLOT = { left: 72, right: 880, top: 14, bottom: 236 };
const POINT_LIMIT = 300;
const SIZE_TICKS = ["B", "KiB", "MiB", "GiB"].flatMap((unit, power) =>
  [1, 10, 100].map((count) => ({ bytes: count * 1024 ** power, label: `${count} ${unit}` }))
);

/** The best size after each test, on a logarithmic scale. A point tells its pass when hovered. */
export function sizeChart({ history, original, final, tests }: Report): Markup | false {
  const points = [
    { tests: 0, bytes: original.bytes, pass: "original" },
    ...sampleEvenly(history, POINT_LIMIT).filter(({ pass }) => pass !== undefined),
  ];
  const lastTest = Math.max(1, tests.executed, ...points.map((point) => point.tests));
  const sizes = [final.bytes, ...points.map(({ bytes }) => bytes)];
  const low = SIZE_TICKS.findLast(({ bytes }) => bytes < Math.min(...sizes))?.bytes ?? 1;
  const most = Math.max(low + 1, ...sizes);
  const high = SIZE_TICKS.find(({ bytes }) => bytes >= most)?.bytes ?? most;
  const x = (count: number) => rounded(PLOT.left + (PLOT.right - PLOT.left) * count / lastTest);
  const y = (bytes: number) =>
    rounded(
      PLOT.bottom -
        (PLOT.bottom - PLOT.top) * Math.log(Math.max(bytes, 1) / low) / Math.log(high / low),
    );

  const steps = points.map((point) => `H${x(point.tests)}V${y(point.bytes)}`).join("");
  const line = `M${x(0)} ${y(original.bytes)}${steps}H${PLOT.right}V${y(final.bytes)}`;
  const sizeTicks = SIZE_TICKS.filter(({ bytes }) => bytes >= low && bytes <= high);
  return markup`<div class="card"><svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Size against tests">
${
    sizeTicks.map(({ bytes, label }) =>
      markup`<path class="grid" d="M${PLOT.left} ${y(bytes)}H${PLOT.right}"/><text x="${
        PLOT.left - 10
      }" y="${y(bytes) + 4}" text-anchor="end">${label}</text>`
    )
  }
${
    testTicks(lastTest).map((count) =>
      markup`<text x="${x(count)}" y="${PLOT.bottom + 20}" text-anchor="middle">${
        formatCount(count)
      }</text>`
    )
  }
<text x="${x(lastTest / 2)}" y="${HEIGHT - 4}" text-anchor="middle">tests</text>
<path class="area" d="${line}V${PLOT.bottom}H${PLOT.left}z"/><path class="line" d="${line}"/>
${
    points.map(({ tests, bytes, pass }) =>
      markup`<circle cx="${x(tests)}" cy="${y(bytes)}" r="5"><title>${pass}: ${
        formatBytes(bytes)
      } after ${counted(tests, "test")}</title></circle>`
    )
  }
</svg></div>`;
}

/** Up to nine round numbers from 0. */
function testTicks(last: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(last / 8)));
  const step = [1, 2, 5].map((factor) => factor * power).find((step) => last / step <= 8) ??
    10 * power;
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
}

function rounded(coordinate: number): number {
  return Math.round(coordinate * 10) / 10;
}
