import { LANGUAGES } from "../ports/language";
import { bodyStyle } from "./body-style";
import { splitWikilink } from "./links";
import { WIKILINK } from "./markdown";
import { nameKey, noteNameOf } from "./names";
import type { NodeType } from "./node-types";
import {
  fieldsOf,
  membersOf,
  type FieldGroup,
  type FieldValue,
  type LabelledSchema,
  type NodeBody,
  type NodeSchema,
  type TextRecord,
} from "./schema";
import { splitSections } from "./sections";

export type Child = Readonly<{ name: string; target: string; type: NodeType; description: string }>;

export interface ParsedBody {
  readonly fields: Partial<NodeBody>;
  /** The keys of the fields whose section is absent or blank. */
  readonly missing: string[];
  /** The items of child lists that begin with a wikilink. */
  readonly children: Child[];
}

/** A list item, with the items nested beneath it. */
type Item = { text: string; nested: string[] };
type Parts = Readonly<{ lead: string; target: string | null; rest: string }>;

const ITEM_MARKER = /^(\s*)(?:[-+*]|\d{1,9}[.)]|#{3,6})(?:\s+|$)/;
const LEADING_LINK = new RegExp(`^(?:\\*\\*)?(${WIKILINK.source})(?:\\*\\*)?`);
const LEADING_BOLD = /^\*\*((?:\\.|[^\\*]|\*(?!\*))+)\*\*/;
const SEPARATOR = /^\s*(?:[:：]|[-–—]\s)?\s*/;

/** Reads a note, with or without frontmatter. Of two sections for one field the first counts. */
export function parseBody(type: NodeType, text: string): ParsedBody {
  const sections = splitSections(text)
    .map(({ heading, contentStart, end }) => ({
      heading: headingKey(heading),
      content: text.slice(contentStart, end).replaceAll("\r\n", "\n").trim(),
    }))
    .filter(({ content }) => content !== "");

  const fields: Record<string, FieldValue> = {};
  const missing: string[] = [];
  const children: Child[][] = [];
  for (const { key, schema } of fieldsOf(type)) {
    const headings = namesOf(key, schema);
    const section = sections.find(({ heading }) => headings.includes(heading));
    if (!section) {
      missing.push(key);
      continue;
    }
    fields[key] = parseField(schema, section.content);
    children.push(parseChildren(schema, section.content));
  }
  return { fields, missing, children: children.flat() };
}

const headingKey = (heading: string): string => nameKey(heading.replace(/[_*:：]/g, " "));

const namesOf = (key: string, schema: LabelledSchema): string[] =>
  [key, ...Object.values(schema.label), ...(schema.formerHeadings ?? [])].map(headingKey);

const isNone = (text: string): boolean =>
  LANGUAGES.some((language) => bodyStyle(language).none === text);

function parseField(schema: NodeSchema, content: string): FieldValue {
  if (schema.type === "string") return content;
  const items = parseItems(content);
  if (schema.type === "object") return parseGroup(schema, items);
  const record = schema.items;
  return record?.properties
    ? items.map((item) => parseRecord(record, item))
    : items.map(({ text, nested }) => [text, ...nested].join(" "));
}

/** A `###` heading is an item too, and the list under it is nested. So is a paragraph. */
function parseItems(content: string): Item[] {
  const items: Item[] = [];
  let itemIndent = Infinity;
  let afterBlank = true;
  for (const line of isNone(content) ? [] : content.split("\n")) {
    const marker = ITEM_MARKER.exec(line);
    const text = line.slice(marker?.[0].length).trim();
    const indent = marker?.[0].includes("#") ? -1 : line.length - line.trimStart().length;
    const last = items.at(-1);
    if (text !== "") {
      if (last && (indent > itemIndent || (!marker && !afterBlank))) {
        last.nested.push(text);
      } else {
        items.push({ text, nested: [] });
        itemIndent = indent;
      }
    }
    afterBlank = text === "";
  }
  return items;
}

/** Parts an item after its leading link or bold text, or else at its first colon. */
function splitLead(text: string): Parts {
  const link = LEADING_LINK.exec(text);
  if (link) {
    const { target, display } = splitWikilink(link[1] ?? "");
    return { lead: display ?? noteNameOf(target), target, rest: text.slice(link[0].length) };
  }
  const match = LEADING_BOLD.exec(text) ?? /^(.*?)(?=: |：|$)/.exec(text);
  return { lead: match?.[1] ?? "", target: null, rest: text.slice(match?.[0].length) };
}

function parseGroup(schema: NodeSchema, items: readonly Item[]): FieldGroup {
  const labelled = items.map(({ text, nested }) => ({ ...splitLead(text), nested }));
  const members = membersOf(schema).map(([key, member]): [string, string | string[]] => {
    const names = namesOf(key, member);
    const { rest = "", nested = [] } =
      labelled.find(({ lead }) => names.includes(headingKey(lead))) ?? {};
    const written = rest.replace(SEPARATOR, "");
    const inline = written === "" || isNone(written) ? [] : [written];
    return member.items
      ? [key, [...inline.flatMap((text) => text.split(/、|, /)), ...nested]]
      : [key, [...inline, ...nested].join(" ")];
  });
  return Object.fromEntries(members);
}

/** The inverse of rendering: a lead, members in brackets, and the last member after a colon. */
function parseRecord(schema: NodeSchema, { text, nested }: Item): TextRecord {
  const members = membersOf(schema);
  const { lead, rest } = splitLead(text);
  const aside = members.length > 2 ? /^ ?[(（]([^()（）]*)[)）]/.exec(rest) : null;
  const inline = rest.slice(aside?.[0].length).replace(SEPARATOR, "");
  const detail = [inline, ...nested].join(" ").trim();
  const texts = members.length > 2 ? [lead, aside?.[1] ?? "", detail] : [lead, detail];
  return Object.fromEntries(
    members.map(([key, member], index) => [key, enumValueOf(member, texts[index] ?? "")]),
  );
}

/** The value that a label stands for; any other text is returned as it is. */
function enumValueOf({ enumLabels = {} }: NodeSchema, text: string): string {
  const match = Object.entries(enumLabels).find(([, labels]) =>
    Object.values(labels).includes(text.toLowerCase()),
  );
  return match?.[0] ?? text;
}

function parseChildren({ childType, items: record }: NodeSchema, content: string): Child[] {
  if (!childType || !record) return [];
  return parseItems(content).flatMap((item) => {
    const { lead, target } = splitLead(item.text);
    const description = Object.values(parseRecord(record, item)).at(-1) ?? "";
    return target ? { name: lead, target, type: childType, description } : [];
  });
}
