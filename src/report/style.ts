export const STYLE = `
:root { color-scheme: light dark; --paper: #fff; --ink: #1b222b; --quiet: #535e6b; --line: #d6dce3; --panel: #f4f6f8;
  --link: #0b57b0; --good: #146433; --good-bg: #e6f5eb; --warning: #754c00; --warning-bg: #fdf3d8; --bad: #a5201a;
  --bad-bg: #fdeae8; --s0: #2568c4; --s1: #c98a1b; --s2: #2b8a73; --s3: #8a5cb8; --mono: ui-monospace, Menlo, Consolas, monospace }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #12161c; --ink: #e4e9ef; --quiet: #a3aeba; --line: #343d49; --panel: #1b212a; --link: #8bbcff;
    --good: #7fdca0; --good-bg: #15291e; --warning: #f0c868; --warning-bg: #2e2612; --bad: #ff9f96; --bad-bg: #351a19;
    --s0: #6aa6f8; --s1: #e2ad4e; --s2: #5cc4aa; --s3: #b993e0 }
}
* { box-sizing: border-box; print-color-adjust: exact }
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: break-word }
main { max-width: 66rem; margin: 0 auto; padding: 1.5rem 1rem 4rem }
h1 { margin: 0; font-size: 1.7rem; line-height: 1.2 }
h2 { margin: 2.5rem 0 .75rem; padding-bottom: .3rem; border-bottom: 1px solid var(--line); font-size: 1.25rem }
p, ul, ol { margin: .6rem 0 }
li { margin: .25rem 0 }
a { color: var(--link) }
code, pre { font: .92em/1.45 var(--mono) }
.quiet, dt, thead { color: var(--quiet) }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
.good { --tone: var(--good); --tone-bg: var(--good-bg) }
.warning { --tone: var(--warning); --tone-bg: var(--warning-bg) }
.bad { --tone: var(--bad); --tone-bg: var(--bad-bg) }
.neutral { --tone: var(--quiet); --tone-bg: var(--panel) }
.banner { margin: 1rem 0; padding: .75rem 1rem; border: 2px solid var(--bad); border-radius: 8px; color: var(--bad); font-weight: 600 }
.verdict { margin: 1.25rem 0; padding: 1rem 1.25rem; border-left: 6px solid var(--tone); border-radius: 8px; background: var(--tone-bg) }
.verdict h2 { margin: 0; padding: 0; border: 0; color: var(--tone); font-size: 1.5rem; line-height: 1.25 }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: .75rem 1.5rem; margin: 1rem 0 0 }
.figures div { display: flex; flex-direction: column-reverse; justify-content: flex-end; min-width: 0 }
.figures dt { font-size: .85rem }
.figures dd { margin: 0; font-size: 1.4rem; font-weight: 650 }
.verdict figure { margin: .75rem 0 }
.ranges { margin: 0 }
.ranges div { display: grid; grid-template-columns: 3.5rem minmax(0, 1fr); align-items: center; padding: .2rem 0 }
.ranges dt { color: var(--ink); font-weight: 650 }
.ranges dd { display: grid; grid-template-columns: minmax(0, 1fr) 20rem; align-items: center; gap: 0 1rem; margin: 0; font-weight: 650 }
.track { position: relative; height: 1.4rem; border-left: 2px solid var(--quiet); background: linear-gradient(var(--line) 0 0) center / 100% 1px no-repeat }
.track span { position: absolute; border-radius: 3px }
.span { top: 20%; bottom: 20%; left: calc(100% * var(--low)); right: calc(100% * (1 - var(--high))) }
.expected { top: 0; bottom: 0; left: calc(100% * var(--amount) - 2px); width: 4px; background: var(--ink) }
.points { display: grid; grid-template-columns: 2fr 1fr 1fr; gap: 0 1.5rem }
.points, .unchecked { font-size: .875rem; line-height: 1.35; overflow-wrap: anywhere }
.unchecked { margin-top: .75rem; border-top: 1px solid var(--line) }
.points h3, .unchecked h3 { margin: .5rem 0 0; font-size: 1rem }
.points ul, .unchecked ul { margin: .25rem 0 0; padding-left: 1rem }
nav ul { display: flex; flex-wrap: wrap; gap: 0 1.25rem; padding: 0; list-style: none; font-size: .9rem }
figure { margin: 1.25rem 0 }
figcaption { margin-bottom: .4rem; font-weight: 600 }
details { margin: .5rem 0; padding: 0 .75rem; border: 1px solid var(--line); border-radius: 6px }
summary { padding: .45rem 0; cursor: pointer }
.scrolls { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: .9rem }
th, td { padding: .4rem .6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
th { min-width: 5rem; font-weight: 600; vertical-align: bottom }
tfoot { font-weight: 650 }
.amount { text-align: right; font-variant-numeric: tabular-nums }
td.amount { white-space: nowrap }
td.long { min-width: 13rem; overflow-wrap: anywhere }
td:not(.long) .mark { white-space: nowrap }
.mark { padding: .05rem .4rem; border-radius: 4px; background: var(--tone-bg); color: var(--tone); box-decoration-break: clone }
pre { margin: 0; padding: .6rem 0; border-radius: 6px; background: var(--panel); white-space: pre-wrap; overflow-wrap: anywhere }
pre span { display: block; min-height: 1.45em; padding: 0 .75rem }
.added { background: var(--good-bg); color: var(--good) }
.removed { background: var(--bad-bg); color: var(--bad) }
.bars { position: relative; font-size: .9rem; overflow-wrap: anywhere }
.bars dl { margin: 0 }
.bars dl div { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 3fr); gap: 0 1rem; padding: .25rem 0 }
.bars dt { grid-row: span 4; color: var(--ink) }
.bars dd { display: flex; grid-column: 2; align-items: center; gap: .5rem; margin: 0; font-variant-numeric: tabular-nums }
.bar { display: inline-block; flex: none; width: calc(2px + (100% - 8rem) * var(--share)); height: .8rem; border-radius: 2px }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.25rem }
.legend .bar { width: .8rem; margin-right: .4rem }
.s0 { background: var(--s0) } .s1 { background: var(--s1) } .s2 { background: var(--s2) } .s3 { background: var(--s3) }
svg { display: block; width: clamp(var(--width) * .8, 100%, var(--width)); font: 12px var(--mono) }
rect { fill: var(--tone-bg, var(--panel)); stroke: var(--tone, var(--quiet)) }
text { fill: var(--ink) }
.kind { font-weight: 700 }
.arrow path { fill: none; stroke: var(--quiet) }
.arrow .head { fill: var(--quiet) }
@media (max-width: 40rem) {
  .bars dl div { display: block }
  .verdict { padding: .75rem }
  .points, .ranges dd { grid-template-columns: minmax(0, 1fr) }
}
@media print {
  @page { margin: 14mm }
  :root, body { font-size: 10pt }
  main { max-width: none; padding: 0 }
  nav { display: none }
  details { padding: 0; border: 0 }
  details::details-content { content-visibility: visible }
  summary { display: block; font-weight: 650 }
  .scrolls { overflow: visible }
  td { overflow-wrap: anywhere }
  th { min-width: 0 }
  td.long { min-width: 8rem }
  tfoot { display: table-row-group }
  svg { width: min(100%, var(--width)); max-height: 240mm }
  h2, figcaption, summary { break-after: avoid }
  tr, svg, .verdict, .bars dl div { break-inside: avoid }
}
`;
