import {
  dump,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  YAMLException,
  type ScalarEvent,
} from "js-yaml";
import { applySplices } from "./splices";

export type PropertyValue = string | readonly string[];

/** A top-level key, with every scalar of its value. */
export type YamlEntry = Readonly<{ key: string; keyScalar: ScalarEvent; scalars: ScalarEvent[] }>;

/** A line without its line end, cut where its comment and the spaces before that begin. */
type Line = Readonly<{ start: number; content: string; comment: string }>;

/** Throws a YAMLException on broken syntax. */
export function entriesOf(yaml: string): YamlEntry[] {
  const ROOT_DEPTH = 2; // Inside the document, inside its mapping.
  const entries: YamlEntry[] = [];
  let depth = 0;
  let rootNodes = 0;
  for (const event of parseEvents(yaml, {})) {
    if (event.type === EVENT_ID.POP) {
      depth--;
      continue;
    }
    const isKey = depth === ROOT_DEPTH && rootNodes++ % 2 === 0;
    if (event.type !== EVENT_ID.SCALAR) {
      if (event.type !== EVENT_ID.ALIAS) depth++;
    } else if (event.valueStart >= 0) {
      if (isKey) entries.push({ key: getScalarValue(yaml, event), keyScalar: event, scalars: [] });
      else entries.at(-1)?.scalars.push(event);
    }
  }
  return entries;
}

/** Null when the YAML is broken. */
export function readableEntriesOf(yaml: string): YamlEntry[] | null {
  try {
    return entriesOf(yaml);
  } catch (error) {
    if (error instanceof YAMLException) return null;
    throw error;
  }
}

/** Replaces keys' values, and appends new keys. Comments stay, even within an old value. Lines end in LF. */
export function spliceEntries(
  yaml: string,
  values: readonly (readonly [string, PropertyValue])[],
): string {
  const entries = entriesOf(yaml);
  const wanted = new Map(values);
  const join = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");
  const indent = indentOf(yaml.slice(startOf(yaml, entries[0])));
  const appended = values
    .filter(([key]) => !entries.some((entry) => entry.key === key))
    .flatMap(([key, value]) => writeEntry(`${indent}${quote(key)}:`, value, []));
  const rewritten = entries.flatMap((entry, index) => {
    const value = wanted.get(entry.key);
    if (value === undefined) return [];
    const { start, colon, end, lines } = layoutOf(yaml, entry, entries[index + 1]);
    const anchor = /^[ \t]+&\S+/.exec(yaml.slice(colon, end))?.[0] ?? "";
    return { start, end, text: join(writeEntry(yaml.slice(start, colon) + anchor, value, lines)) };
  });
  return applySplices(yaml, rewritten) + join(appended);
}

const startOf = (yaml: string, entry: YamlEntry | undefined): number =>
  entry ? yaml.lastIndexOf("\n", entry.keyScalar.valueStart) + 1 : yaml.length;

/** Where an entry is written: from `start`, in `lines`, with its value after the `colon`. */
export function layoutOf(
  yaml: string,
  entry: YamlEntry,
  next: YamlEntry | undefined,
): { start: number; colon: number; end: number; lines: Line[] } {
  const start = startOf(yaml, entry);
  const rawLines = yaml.slice(start, startOf(yaml, next)).split("\n");
  const lines = splitComments(rawLines, start, entry);
  const used = lines.findLastIndex((line) => line.content.trim() !== "") + 1;
  const end = start + rawLines.slice(0, used).join("\n").length + 1;
  const colon = yaml.indexOf(":", entry.keyScalar.valueEnd) + 1;
  return { start, colon, end, lines: lines.slice(0, used) };
}

export const indentOf = (line: string): string => /^ */.exec(line)?.[0] ?? "";

/** One line, quoted only where YAML needs it. */
export const quote = (text: string): string =>
  dump(text, { lineWidth: -1, quoteStyle: "double", forceQuotes: text.includes("\n") }).trimEnd();

function splitComments(rawLines: string[], firstStart: number, entry: YamlEntry): Line[] {
  const scalars = [entry.keyScalar, ...entry.scalars];
  let next = 0;
  const isInScalar = (offset: number): boolean => {
    while ((scalars[next]?.valueEnd ?? Infinity) <= offset) next++;
    return (scalars[next]?.valueStart ?? Infinity) <= offset;
  };

  let lineStart = firstStart;
  return rawLines.map((raw) => {
    const line = raw.replace(/\r$/, "");
    const hash = [...line.matchAll(/(?:^|[ \t])#/g)].find(
      (match) => !isInScalar(lineStart + match.index + match[0].length - 1),
    );
    const start = lineStart;
    lineStart += raw.length + 1;
    const content = hash ? line.slice(0, hash.index).trimEnd() : line;
    return { start, content, comment: line.slice(content.length) };
  });
}

/** `head` runs to the colon. An item that stays in a block list keeps its line as it was written. */
function writeEntry(head: string, value: PropertyValue, old: readonly Line[]): string[] {
  const [keyLine, ...valueLines] = old;
  const items = typeof value === "string" ? [] : value;
  const inline = typeof value === "string" ? ` ${quote(value)}` : items.length > 0 ? "" : " []";
  const firstItem = valueLines.find((line) => /^ *- /.test(line.content));
  const indent = firstItem ? indentOf(firstItem.content) : `${indentOf(head)}  `;

  const written = [head + inline + (keyLine?.comment ?? "")];
  let kept = 0;
  for (const { content, comment } of valueLines) {
    const item = items[kept];
    if (item !== undefined && spellsItem(content, indent, item)) {
      written.push(content + comment);
      kept++;
    } else if (comment !== "") {
      written.push(content === "" ? comment : indent + comment.trimStart());
    }
  }
  return [...written, ...items.slice(kept).map((item) => `${indent}- ${quote(item)}`)];
}

function spellsItem(content: string, indent: string, item: string): boolean {
  const spellings = [quote(item), JSON.stringify(item), `'${item.replaceAll("'", "''")}'`];
  return spellings.some((spelling) => content.trimEnd() === `${indent}- ${spelling}`);
}
