import { createPatch } from "diff";
import type { FileEdit } from "../ports/vault";
import type { Table } from "../words/report-tables";

/** A Chinese character takes two cells of a terminal. */
const widthOf = (text: string): number => text.replace(/[\p{sc=Han}\uFF00-\uFF60]/gu, "  ").length;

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
