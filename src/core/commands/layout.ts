import { createPatch } from "diff";
import type { FileEdit } from "../ports/vault";
import type { Table } from "../words/report-tables";

const WIDE = /[\p{sc=Han}\u3000-\u30FF\uAC00-\uD7A3\uFF00-\uFF60]/gu;

/** A Chinese, Japanese or Korean character takes two cells of a terminal, and a mark on a letter none. */
const widthOf = (text: string): number =>
  text.replace(/[\p{Mn}\p{Cf}]/gu, "").replace(WIDE, "  ").length;

/** Names to the left, figures to the right. */
export function inColumns(table: Table): string[] {
  const widthAt = (column: number): number =>
    Math.max(...table.map((row) => widthOf(row[column] ?? "")));
  return table.map((row) =>
    row
      .map((cell, column) => {
        const gap = " ".repeat(widthAt(column) - widthOf(cell));
        return column === 0 ? cell + gap : gap + cell;
      })
      .join("  ")
      .trimEnd(),
  );
}

export const diffOf = (edits: readonly FileEdit[]): string =>
  edits.map(({ path, before, after }) => createPatch(path, before ?? "", after ?? "")).join("");
