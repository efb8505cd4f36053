#include "cli/report/figures.h"

namespace sheaf::cli {

const std::string_view kStyleSheet = R"css(
:root {
  color-scheme: light dark;
  --page: #f7f5f0; --card: #fff; --ink: #22201c; --soft: #6b665c; --rule: #e4dfd3;
  --accent: #17697a; --wash: #17697a22; --wheat: #a86a0b; --lightness: 50%;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #15171a; --card: #1e2125; --ink: #e9e6df; --soft: #a09d95; --rule: #32363c;
    --accent: #66c3d4; --wash: #66c3d42b; --wheat: #e6b15a; --lightness: 78%;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 68rem; margin: 0 auto; padding: 3rem 1.5rem; background: var(--page); color: var(--ink);
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1, h2 { font-family: Charter, Georgia, serif; font-weight: 600; line-height: 1.15; }
h1 { margin: .2rem 0 .5rem; font-size: clamp(1.9rem, 6vw, 2.8rem); }
h2 { margin: 2.75rem 0 .3rem; font-size: 1.45rem; }
h3 { margin: 0 0 .5rem; display: flex; justify-content: space-between; gap: 1rem; font-size: .9rem; }
h3 bdi { color: var(--accent); }
.hued { color: oklch(var(--lightness) .14 var(--hue)); }
h3.hued bdi { color: inherit; }
h3 span { color: var(--soft); font-weight: 400; white-space: nowrap; }
p { margin: 0 0 1rem; color: var(--soft); }
code { display: inline-block; font: .88em ui-monospace, monospace; color: var(--ink); }
.brand { margin: 0; color: var(--wheat); font-size: .8rem; font-weight: 600; letter-spacing: .12em; }
footer { margin-top: 3rem; color: var(--soft); font-size: .85rem; }

.card { padding: 1rem 1.15rem; background: var(--card); border: 1px solid var(--rule); border-radius: 10px; }
.card > p { margin: 0; }
.absent { padding: 1rem 1.15rem; border: 1px dashed var(--soft); border-radius: 10px; }
h2 + .absent { margin-top: .8rem; }
.sizes, .halves, .thirds { display: grid; gap: .9rem; }
.sizes { grid-template-columns: repeat(3, 1fr); margin: 1.75rem 0 0; }
.halves { grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); column-gap: 1.5rem; }
.thirds { grid-template-columns: repeat(auto-fill, minmax(min(100%, 17rem), 1fr)); }
.halves > *, .thirds > * { min-width: 0; }
.halves section { display: flex; flex-direction: column; }
.halves section .card { margin-top: auto; }
dt { color: var(--soft); font-size: .85rem; }
dd { margin: 0; font-size: clamp(1.05rem, 3.4vw, 1.7rem); font-weight: 600; }

.chart { display: block; width: 100%; font-size: 12px; }
.tick { fill: var(--soft); }
.label {
  fill: var(--ink); font: 700 13px ui-monospace, monospace;
  paint-order: stroke; stroke: var(--card); stroke-width: 3;
}
.grid { stroke: var(--rule); }
.axis { stroke: var(--soft); }
.guide { stroke: var(--wheat); stroke-dasharray: 4 4; }
.curve { fill: none; stroke: var(--accent); stroke-width: 2.2; stroke-linejoin: round; }
.dot { fill: var(--card); stroke: var(--accent); stroke-width: 2; }
.bin { fill: var(--accent); }
.bin.negative, .bin:hover { fill: var(--wheat); }

table { width: 100%; border-collapse: collapse; font-size: .95rem; font-variant-numeric: tabular-nums; }
th { color: var(--soft); font-size: .8rem; font-weight: 400; text-align: left; }
th, td { padding: .3rem .4rem; }
td { border-top: 1px solid var(--rule); }
th:nth-child(-n + 2) { width: 30%; }
tr > :nth-child(n + 3) { text-align: right; white-space: nowrap; }
td:last-child {
  width: 22%; background: linear-gradient(var(--wash), var(--wash)) right / var(--share) 65% no-repeat;
}

.drawn { display: flex; align-items: flex-end; justify-content: space-between; gap: .5rem; }
.drawn > span { color: var(--soft); font-size: .85rem; line-height: 1.7; white-space: nowrap; }
.arcs { flex: 1; overflow-x: auto; }
.arcs svg { display: block; width: 100%; font: 14px ui-monospace, monospace; }
.arcs text { fill: var(--ink); text-anchor: middle; }
.arcs .head { fill: var(--wheat); font-weight: 700; }
.arcs path { fill: none; stroke: var(--accent); stroke-width: 1.5; }
.arcs .arrow { fill: var(--accent); stroke: none; }

.wide { overflow-x: auto; }
.map { display: block; width: 100%; min-width: 46rem; font: 13px ui-monospace, monospace; }
.map text { fill: currentColor; text-anchor: middle; }
.portrait h3 { font-size: 1.15rem; }
.portrait h3 span { font-size: .85rem; }
.portrait dl { margin: 0; }
.portrait dd { margin-bottom: .4rem; font-size: .95rem; font-weight: 400; word-spacing: .3em; }

.words { color: var(--ink); font-size: .95rem; word-spacing: .3em; }
summary { margin: .5rem 0 .3rem; color: var(--soft); font-size: .85rem; cursor: pointer; }
details .words { max-height: 18rem; margin: 0; overflow-y: auto; }

@media (max-width: 34rem) {
  body { padding: 1.75rem .9rem; }
  .card { padding: .8rem; }
  .sizes { grid-template-columns: 1fr 1fr; gap: .6rem; }
  .chart, .label { font-size: 14px; }
  table { font-size: .85rem; }
  th:nth-child(-n + 2) { width: auto; }
}
)css";

}  // namespace sheaf::cli
