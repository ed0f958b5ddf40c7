import { fieldContentsOf, parseItems } from "../../../src/core/notes/parse";
import { BODY_WORDS } from "../../../src/core/notes/headings/words";
import { membersOf } from "../../../src/core/notes/types/definition";
import { LANGUAGES } from "../../../src/core/ports/language";

const LEADS = [
  /^\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/,
  /^\*\*((?:\\.|[^\\*]|\*(?!\*))+)\*\*/,
  /^(.*?)(?=: |：|$)/,
];
const SEPARATOR = /^\s*(?:[:：]|[-–—]\s)?\s*/;

const isNone = (text) => LANGUAGES.some((language) => BODY_WORDS.none[language] === text);

/** The inverse of `renderBody`: the value of each field that a note has. */
export const readFields = (type, text) =>
  Object.fromEntries(
    fieldContentsOf(type, text)
      .filter(([, content]) => content !== "")
      .map(([{ key, schema }, content]) => [key, readField(schema, content)]),
  );

function readField(schema, content) {
  if (schema.type === "string") return content;
  const items = isNone(content) ? [] : parseItems(content);
  if (schema.type === "object") return readGroup(schema, items);
  return schema.items?.properties
    ? items.map((item) => readRecord(schema.items, item))
    : items.map(({ text, nested }) => [text, ...nested].join(" "));
}

/** Parts an item after its leading link or bold text, or else at its first colon. */
function splitLead(text) {
  const [whole, lead] = LEADS.map((pattern) => pattern.exec(text)).find(Boolean);
  return { lead, rest: text.slice(whole.length) };
}

function readGroup(schema, items) {
  const labelled = items.map(({ text, nested }) => ({ ...splitLead(text), nested }));
  const members = membersOf(schema).map(([key, member]) => {
    const names = [key, ...Object.values(member.label), ...(member.formerHeadings ?? [])];
    const { rest = "", nested = [] } = labelled.find(({ lead }) => names.includes(lead)) ?? {};
    const written = rest.replace(SEPARATOR, "");
    const inline = written === "" || isNone(written) ? [] : [written];
    return member.items
      ? [key, [...inline.flatMap((text) => text.split(/、|, /)), ...nested]]
      : [key, [...inline, ...nested].join(" ")];
  });
  return Object.fromEntries(members);
}

/** A lead, a member in brackets, and the last member after a colon. */
function readRecord(schema, { text, nested }) {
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
function enumValueOf({ enumLabels = {} }, text) {
  const match = Object.entries(enumLabels).find(([, labels]) =>
    Object.values(labels).includes(text.toLowerCase()),
  );
  return match?.[0] ?? text;
}
