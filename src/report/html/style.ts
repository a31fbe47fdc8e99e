import { Markup } from "./markup.ts";

export const STYLE: Markup = new Markup(`
:root {
  color-scheme: light dark;
  --page: #f7f7f5; --card: #fff; --band: #f2f3f3; --rule: #dfe1e1;
  --text: #1c2021; --faint: #626a6d; --accent: #0b7a6b; --cost: #9aa3a7; --warn: #9a5200;
  --mark: #ffe08a; --row: #fffaeb; --tick: #d68a00;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #121516; --card: #1a1e20; --band: #22272a; --rule: #30373a;
    --text: #e6e9ea; --faint: #97a1a5; --accent: #4fd1b9; --cost: #667176; --warn: #f2b45c;
    --mark: #66500f; --row: #25241c; --tick: #e9b530;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 62rem; margin: 0 auto; padding: 2.5rem 1.25rem;
  background: var(--page); color: var(--text); font: 15px/1.5 Inter, system-ui, sans-serif;
}
h1 { margin: 0; font-size: 1.75rem; letter-spacing: -.02em; overflow-wrap: anywhere; }
h2 { margin: 2.5rem 0 .75rem; font-size: 1.1rem; }
p, footer { margin: .5rem 0 .75rem; color: var(--faint); }
footer { margin-top: 2.5rem; font-size: .8rem; }
pre, code { font: 13px/1.55 ui-monospace, Menlo, Consolas, monospace; overflow-wrap: anywhere; }
pre { margin: 0; padding: .75rem 1rem; white-space: pre-wrap; tab-size: 4; }
mark { background: var(--mark); color: var(--text); border-radius: 2px; }

.status {
  margin-right: .35rem; padding: .1rem .6rem; border: 1px solid; border-radius: 1rem;
  color: var(--warn); font-size: .8rem; font-weight: 600; white-space: nowrap;
}
.status.completed { color: var(--accent); }
.figures { display: flex; flex-wrap: wrap; gap: .75rem; margin-top: 1.5rem; }
.figures div, .card { background: var(--card); border: 1px solid var(--rule); border-radius: 8px; }
.figures div { flex: 1 1 9rem; padding: .8rem 1rem; }
.figures b { display: block; font-size: 1.6rem; font-weight: 600; letter-spacing: -.02em; }
.figures div:first-child b { color: var(--accent); }
.figures span, h3 span, dt, th { color: var(--faint); font-size: .85rem; font-weight: 400; }

.card { margin: 0 0 .75rem; overflow: hidden; }
.scrolls { overflow-x: auto; }
h3 {
  display: flex; justify-content: space-between; align-items: baseline; gap: 1rem;
  margin: 0; padding: .5rem 1rem; border-bottom: 1px solid var(--rule);
}
h3 code { font-weight: 600; }
h3 span { white-space: nowrap; }
dl {
  display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .5rem 1.5rem;
  align-items: baseline; padding: .9rem 1rem;
}
dd { margin: 0; }
dd pre { max-height: 24rem; padding: 0; overflow-y: auto; }

.lines { padding: .4rem 0; }
.lines > span { display: block; position: relative; padding: 0 1rem 0 5.25rem; }
.lines > span::before {
  content: attr(data-line); position: absolute; left: 0; width: 4.25rem;
  color: var(--faint); text-align: right; white-space: nowrap;
}
.lines i::after {
  content: "from " attr(data-note); float: right; max-width: 45%; margin-left: 1rem;
  overflow: hidden; color: var(--faint); font-style: normal; text-overflow: ellipsis; white-space: nowrap;
}
#original .lines { color: var(--faint); }
.kept { background: var(--row); box-shadow: inset 3px 0 var(--tick); }
.gap { padding: .2rem 1rem .2rem 5.25rem; background: var(--band); color: var(--faint); font-size: .8rem; }
summary { cursor: pointer; }
summary:hover { color: var(--text); }
.map { display: block; width: 100%; height: 16px; fill: var(--tick); border-bottom: 1px solid var(--rule); }

.chart { display: block; width: 100%; padding: 1rem .5rem .75rem; }
.chart text { fill: var(--faint); font-size: 12px; }
.chart .grid { stroke: var(--rule); }
.chart .line { fill: none; stroke: var(--accent); stroke-width: 2; stroke-linejoin: round; }
.chart .area { fill: var(--accent); opacity: .1; }
.chart circle { fill: transparent; }
.chart circle:hover { fill: var(--accent); }

table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem 1rem; text-align: left; }
td { border-top: 1px solid var(--rule); font-size: .9rem; }
.name { white-space: nowrap; }
.number { width: 1%; text-align: right; white-space: nowrap; }
.bar { width: 26%; padding-left: 0; }
.bar i { display: block; min-width: 2px; height: 8px; border-radius: 2px; }
.gain { background: var(--accent); }
.cost { background: var(--cost); }
`);
