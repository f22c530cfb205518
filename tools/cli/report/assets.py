"""The style sheet and the script that every report embeds."""

STYLE = """
:root { color-scheme: light dark; --border: #8884; --muted: light-dark(#59636e, #9198a1); }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 80rem; margin: 0 auto; padding: 0 1.5rem 3rem; }
nav a { margin-right: 1rem; }
a { color: light-dark(#0550ae, #79c0ff); }
h2 { margin: 1.75rem 0 .5rem; }
.table { max-height: 70vh; overflow: auto; width: fit-content; max-width: 100%; border: 1px solid var(--border); }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .75rem; text-align: left; vertical-align: top; }
td { border-top: 1px solid var(--border); overflow-wrap: anywhere; min-width: 8ch; }
th { position: sticky; top: 0; background: light-dark(#f0f2f5, #262c36); white-space: nowrap; }
th button { font: inherit; color: inherit; background: none; border: 0; padding: 0; cursor: pointer; }
th[aria-sort=ascending] button::after { content: " \\25B2"; }
th[aria-sort=descending] button::after { content: " \\25BC"; }
tbody tr:hover { background: #8882; }
.number { text-align: right; }
details { border: 1px solid var(--border); margin: .4rem 0; overflow-x: auto; }
summary { padding: .3rem .75rem; cursor: pointer; }
.lines { display: flex; scroll-margin-top: 30vh; }
.lines:target { background: #fc03; }
pre { margin: 0; font: 13px/1.45 ui-monospace, monospace; }
.lines pre:first-child { flex: 0 0 6ch; padding-right: 2ch; text-align: right; color: var(--muted); user-select: none; }
.annotation { margin: .15rem 1rem .3rem 4rem; padding: 0 .6rem; border-left: 4px solid #0969da; background: #8882; }
.annotation.error { border-color: #cf222e; }
.annotation.warning { border-color: #bf8700; }
"""

SCRIPT = """
const collator = new Intl.Collator(undefined, { numeric: true });
function sortTable(heading) {
  const table = heading.closest("table");
  const order = heading.ariaSort ?? (heading.classList.contains("number") ? "ascending" : "descending");
  const direction = order === "ascending" ? -1 : 1;
  for (const cell of heading.parentElement.cells) cell.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const rows = Array.from(table.tBodies[0].rows, (row) => [row.cells[heading.cellIndex].textContent, row]);
  rows.sort(([left], [right]) => direction * collator.compare(left, right));
  table.tBodies[0].replaceChildren();
  for (const [, row] of rows) table.tBodies[0].append(row);
}
function revealTarget(fragment) {
  const target = document.getElementById(fragment.slice(1));
  const source = target?.closest("details");
  if (source) {
    source.open = true;
    target.scrollIntoView();
  }
}
document.addEventListener("click", ({ target }) => {
  if (target.closest("th")) sortTable(target.closest("th"));
  else if (target.closest("a")) revealTarget(target.closest("a").hash);
});
revealTarget(location.hash);
"""
