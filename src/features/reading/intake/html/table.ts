import { inlineOf, oneLine } from "./inline";
import { partsIn, type PagePart } from "./parts";

/** Spans and padding repeat cells, so a table may not come to many times what the page has. */
const MOST_COLUMNS = 40;
const MOST_REPEATED = 200;

const rowsOf = (part: PagePart): PagePart[] =>
  part.tag === "tr" ? [part] : partsIn(part).flatMap(rowsOf);

const holdsLayout = (part: PagePart): boolean =>
  partsIn(part).some((child) => /^(?:table|pre|h\d)$/.test(child.tag) || holdsLayout(child));

/** False for a table that only lays a page out. */
export function holdsData(table: PagePart): boolean {
  const widths = rowsOf(table).map((row) => partsIn(row).length);
  const isGrid = widths.length > 1 && widths.some((width) => width > 1);
  return isGrid && table.attributes.role !== "presentation" && !holdsLayout(table);
}

/** A Markdown table, a row at a time. A cell that spans rows is repeated, so that each row reads alone. */
export function* linesOfTable(table: PagePart): Generator<string> {
  const rows = rowsOf(table);
  const spanOf = (cell: PagePart): number =>
    Math.min(MOST_COLUMNS, Math.max(1, Math.floor(Number(cell.attributes.colspan)) || 1));
  const widthOf = (row: PagePart): number =>
    partsIn(row).reduce((sum, cell) => sum + spanOf(cell), 0);
  const width = rows.reduce((most, row) => Math.max(most, widthOf(row)), 0);
  const above: ({ text: string; until: number } | undefined)[] = [];
  for (const [at, row] of rows.entries()) {
    const texts: string[] = [];
    const takeSpanning = (): void => {
      for (let cell; (cell = above[texts.length]) && cell.until > at;) texts.push(cell.text);
    };
    for (const cell of partsIn(row)) {
      takeSpanning();
      const text = oneLine(inlineOf(cell)).replace(/\\?\|/g, "\\|");
      const until = at + (Number(cell.attributes.rowspan) || 1);
      for (let span = 0; span < spanOf(cell); span++) {
        const repeated = text.length > MOST_REPEATED ? "" : text;
        if (texts.length < MOST_COLUMNS) above[texts.length] = { text: repeated, until };
        texts.push(span === 0 ? text : "");
      }
    }
    takeSpanning();
    while (at === 0 && texts.length < width) texts.push("");
    yield `| ${texts.join(" | ")} |`;
    if (at === 0) yield `|${" --- |".repeat(texts.length)}`;
  }
}
