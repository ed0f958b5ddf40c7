import {
  CORE_SCHEMA,
  defineScalarTag,
  dump,
  getScalarValue,
  load,
  mergeTag,
  SCALAR_STYLE,
  type ScalarEvent,
} from "js-yaml";
import { isRecord } from "../ports/json";
import { ProblemError } from "../ports/problem";
import { findFrontmatter, readFrontmatter, setProperties, spellingOf } from "./frontmatter";
import { ALIAS_SEPARATOR } from "./node";
import { applySplices, shifted, type Range, type Splice } from "./splices";
import { entriesOf, indentOf, layoutOf, quote } from "./yaml-entries";

/** One item of a list: the text that the user typed, so `007` and never 7, and its spelling in YAML. */
export type Item = Readonly<{ text: string; source: string }>;

export const textItem = (text: string): Item => ({ text, source: quote(text) });

/** Reads numbers, booleans and nulls as their text. */
const AS_TYPED = CORE_SCHEMA.withTags(
  mergeTag,
  ...["null", "bool", "int", "float"].map((name) =>
    defineScalarTag(`tag:yaml.org,2002:${name}`, {
      resolve: (text) => text,
      identify: () => false,
    }),
  ),
);

/** What divides a text that stands where a list belongs. */
const SEPARATORS = new Map([
  ["aliases", ALIAS_SEPARATOR],
  ["tags", /[\s,，、،]+/],
]);

const UNQUOTED_LINK = /^\[\[[^[\]]*\]\]$/;

function sourceOf(yaml: string, { style, valueStart, valueEnd }: ScalarEvent): string | null {
  const isQuoted = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;
  const source = yaml.slice(valueStart - Number(isQuoted), valueEnd + Number(isQuoted));
  return (isQuoted || style === SCALAR_STYLE.PLAIN) && !source.includes("\n") ? source : null;
}

/** A property as it is written. Throws `broken-frontmatter`. */
export class SpeltProperty {
  /** As the note spells it. */
  readonly key: string;
  /** As YAML reads it. Undefined when the note lacks the key. */
  readonly value: unknown;
  /** The same with every scalar as its text. */
  readonly typed: unknown;
  private readonly yamlStart: number;
  /** With the offsets of the note's own. */
  private readonly yaml: string;
  private readonly scalars: readonly ScalarEvent[];
  private readonly layout: ReturnType<typeof layoutOf> | undefined;

  constructor(
    private readonly path: string,
    private readonly note: string,
    name: string,
  ) {
    const { properties } = readFrontmatter(path, note);
    const { yamlStart = 0, yamlEnd = 0 } = findFrontmatter(note) ?? {};
    const key = (this.key = spellingOf(properties, name));
    const yaml = (this.yaml = note.slice(yamlStart, yamlEnd).replace(/\r(?!\n)/g, "\n"));
    this.yamlStart = yamlStart;
    this.value = Object.hasOwn(properties, key) ? properties[key] : undefined;
    const typed = this.value === undefined ? null : load(yaml, { schema: AS_TYPED });
    this.typed = isRecord(typed) ? typed[key] : undefined;
    const entries = entriesOf(yaml);
    const position = entries.findIndex((entry) => entry.key === key);
    const entry = entries[position];
    this.scalars = entry?.scalars ?? [];
    this.layout = entry && layoutOf(yaml, entry, entries[position + 1]);
  }

  /** The value as written, without comments, on one line. */
  get source(): string {
    const written = this.valueParts().map(({ start, end }) => this.yaml.slice(start, end));
    return written.join(" ");
  }

  get isEmpty(): boolean {
    const { value } = this;
    return value === undefined || value === null || (Array.isArray(value) && value.length === 0);
  }

  /** A list's items, or a single value as one. Records are left out. */
  get items(): Item[] {
    const { typed, yaml } = this;
    if (this.isEmpty) return [];
    if (this.isUnquotedLink) return [textItem(this.source)];
    const sources = new Map(this.scalars.map((s) => [getScalarValue(yaml, s), sourceOf(yaml, s)]));
    const separator = typeof typed === "string" && SEPARATORS.get(this.key.toLowerCase());
    const values: unknown[] = separator
      ? typed.split(separator).map((text) => text.trim())
      : [typed].flat();
    return values.flatMap((value) => {
      // YAML reads an unquoted `[[X]]` as a list within a list.
      if (Array.isArray(value)) return textItem(`[[${value.flat().join(", ")}]]`);
      if (typeof value !== "string" || value.trim() === "") return [];
      return { text: value, source: sources.get(value) ?? quote(value) };
    });
  }

  /** The note with these items added. A list keeps every byte; a single value becomes a list's first item. */
  withItems(added: readonly Item[]): string {
    const { layout, source } = this;
    if (!layout || [this.value].flat().some(isRecord)) return this.refuse();
    const expected = JSON.stringify([...this.items, ...added].map(({ text }) => text));
    const firstItem = layout.lines.slice(1).find(({ content }) => /^ *-(?:\s|$)/.test(content));
    const indent = firstItem && Array.isArray(this.value) ? indentOf(firstItem.content) : null;
    const isFlow =
      !this.isEmpty && !this.isUnquotedLink && Array.isArray(this.value) && source.endsWith("]");
    const lines = (items: readonly Item[], lead: string): string[] =>
      items.map((item) => `${lead}- ${item.source}`);

    const splices =
      indent !== null
        ? [this.linesAtEnd(lines(added, indent))]
        : isFlow
          ? [this.flowItems(added)]
          : this.replacement("", lines([...this.items, ...added], `${this.indent}  `));
    return this.checked(
      splices,
      ({ items }) => JSON.stringify(items.map(({ text }) => text)) === expected,
    );
  }

  /** The note with another's value in place of this one, as that is written. */
  withValueOf(other: SpeltProperty): string {
    const [first, ...rest] = other.layout?.lines ?? [];
    if (!first || !other.layout) return this.refuse();
    const head = (first.content + first.comment).slice(other.layout.colon - first.start);
    const lines = rest.map(({ content, comment }) => {
      const line = content + comment;
      return line === "" ? line : this.indent + line.replace(other.indent, "");
    });
    return this.checked(this.replacement(head, lines), (result) => result.equals(other));
  }

  /** Quotes and layout aside. `1.10` is not `1.1`. */
  equals(other: SpeltProperty): boolean {
    return dump(this.typed ?? null) === dump(other.typed ?? null);
  }

  private get isUnquotedLink(): boolean {
    return UNQUOTED_LINK.test(this.source);
  }

  private get indent(): string {
    return indentOf(this.layout?.lines[0]?.content ?? "");
  }

  /** What each line holds of the value. */
  private valueParts(): Range[] {
    const { colon = 0, lines = [] } = this.layout ?? {};
    return lines.flatMap(({ start, content }) => {
      const part = content.slice(Math.max(0, colon - start));
      const from = start + content.length - part.trimStart().length;
      return part.trim() === "" ? [] : { start: from, end: from + part.trim().length };
    });
  }

  private linesAtEnd(lines: readonly string[]): Splice {
    const lineEnd = /\r\n?|\n/.exec(this.note)?.[0] ?? "\n";
    const { end = 0 } = this.layout ?? {};
    return { start: end, end, text: lines.map((line) => line + lineEnd).join("") };
  }

  /** Puts `head` after the colon and `lines` beneath it, in place of the value. Comments stay. */
  private replacement(head: string, lines: readonly string[]): Splice[] {
    const { colon = 0, lines: old = [] } = this.layout ?? {};
    const removals = old.map(({ start, content, comment }, index) => {
      if (index === 0) return { start: colon, end: start + content.length, text: head };
      const lineEnd = comment === "" ? this.yaml.indexOf("\n", start) + 1 : start + content.length;
      return { start, end: lineEnd, text: "" };
    });
    return [...removals, this.linesAtEnd(lines)];
  }

  /** Adds to `[a, b]`, straight after its last item or comma. */
  private flowItems(items: readonly Item[]): Splice {
    const [last, previous] = this.valueParts().reverse();
    const inside = last ? this.yaml.slice(last.start, last.end - 1).trimEnd() : "";
    const end = last && inside !== "" ? last.start + inside.length : (previous?.end ?? 0);
    const sources = items.map(({ text, source }) =>
      /^[^"']/.test(source) && /[,[\]{}]/.test(source) ? JSON.stringify(text) : source,
    );
    const list = sources.join(", ");
    return { start: end, end, text: this.yaml[end - 1] === "," ? ` ${list},` : `, ${list}` };
  }

  /** Refuses the change unless it reads back as meant, with every other property as it was. */
  private checked(splices: readonly Splice[], isMeant: (result: SpeltProperty) => boolean): string {
    const { path, note, key } = this;
    const changed = applySplices(note, shifted(splices, this.yamlStart));
    const rest = (text: string): string =>
      dump({ ...readFrontmatter(path, text).properties, [key]: null });
    try {
      if (rest(changed) === rest(note) && isMeant(new SpeltProperty(path, changed, key)))
        return changed;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
    }
    return this.refuse();
  }

  private refuse(): never {
    throw new ProblemError({ code: "entangled-properties", path: this.path, keys: [this.key] });
  }

  /** The property with a line of its own to write in. */
  static toEdit(path: string, note: string, name: string): SpeltProperty {
    const property = new SpeltProperty(path, note, name);
    if (property.value !== undefined) return property;
    return new SpeltProperty(path, setProperties(path, note, { [name]: [] }), name);
  }
}

export const itemsOf = (path: string, text: string, key: string): Item[] =>
  new SpeltProperty(path, text, key).items;

/** Adds items to a list property, which need not exist. Throws `entangled-properties` rather than change another. */
export const appendItems = (
  path: string,
  text: string,
  key: string,
  items: readonly Item[],
): string => (items.length === 0 ? text : SpeltProperty.toEdit(path, text, key).withItems(items));
