import { isRecord } from "../ports/json";
import { nearestLanguage, scriptOfTag, type LanguageTag } from "../ports/language-tag";
import { FOOTNOTE_MARK } from "./attachments";
import { usedWordsIn } from "./headings/used-words";
import { BODY_WORDS, plainWords, wordKey, type Glossary } from "./headings/words";
import { inertBold, inertLine, inertText } from "./inert-text";
import { withDistinctLabels } from "./labels";
import { tidyName, toFullWidth } from "./names";
import type { NodeType } from "./node-types";
import { fieldHeadingKey } from "./parse";
import type { NodeBody } from "./schema";
import {
  fieldsOf,
  membersOf,
  type NodeSchema,
  type Translation,
  type TypeDefinition,
  type Wording,
} from "./types/definition";
import { isVerificationHeading } from "./verification-section";

export interface RenderOptions {
  readonly title: string;
  readonly language: LanguageTag;
  /** For the words that we do not have in that language. */
  readonly glossary?: Glossary;
  /** The note's text so far, whose footnotes keep their labels. */
  readonly beside?: string;
  /** An empty field then means that the sources are silent, and not that there is nothing. */
  readonly isFromSources?: boolean;
  /** Its sentences are the sources' own, which it says under its title. */
  readonly isExcerpted?: boolean;
  /** The link text that reaches a child's note, whether or not it exists yet. */
  readonly linkTarget: (name: string, type: NodeType) => string;
}

const punctuationOf = ({ language }: RenderOptions): Record<"colon" | "open" | "close", string> =>
  ["Hans", "Hant", "Jpan"].includes(scriptOfTag(language) ?? "")
    ? { colon: "：", open: "（", close: "）" }
    : { colon: ": ", open: " (", close: ")" };

type Wordings = Pick<RenderOptions, "language" | "glossary" | "beside">;

/** One of our words in the note's language. Without a translation, it stays as we have it. */
export const wordIn = (word: Wording, { language, glossary }: Wordings): string =>
  glossary?.get(wordKey(word.en)) ?? word[nearestLanguage(language)];

/**
 * Each field's heading as we have it and as the note will. A translation that another section has
 * already is told apart by the word that it translates.
 */
export function headingsOf(type: TypeDefinition, options: Wordings): Translation[] {
  const words = fieldsOf(type).map(({ heading }) => heading);
  const isTranslated = ({ en }: Wording): boolean => options.glossary?.has(wordKey(en)) ?? false;
  const taken = new Map(
    [
      ...words
        .filter((word) => !isTranslated(word))
        .map((word) => [word.en, wordIn(word, options)] as const),
      ...usedWordsIn(options.beside ?? ""),
    ].map(([word, heading]) => [fieldHeadingKey(heading), wordKey(word)]),
  );
  return words.map((word) => {
    const [wanted, key] = [wordIn(word, options), wordKey(word.en)];
    if (!isTranslated(word)) return [word.en, wanted];
    const isFree =
      (taken.get(fieldHeadingKey(wanted)) ?? key) === key && !isVerificationHeading(wanted);
    const heading = isFree ? wanted : `${wanted} (${plainWords(word.en)})`;
    taken.set(fieldHeadingKey(heading), key);
    return [word.en, heading];
  });
}

/** A lead-in that ends a sentence is followed by a space instead of a colon. */
const endsSentence = (text: string): boolean => /[.!?:。！？：]$/.test(text);

/** A bullet or number that a model put before an item. */
const OWN_MARKER = /^(?:[-*•] +(?!\d)|\d{1,2}[.)] +)/;
const OWN_STEP_NUMBER =
  /^(?:(?:step|步骤) ?\d+|第[\d一二三四五六七八九十]+步|\d{1,2})(?:$|[.):：、，](?!\d)| [–—-] )\s*/i;

/** A checked body as Markdown: the title, then one section for each field. All its text is inert. */
export function renderBody(type: TypeDefinition, body: NodeBody, options: RenderOptions): string {
  const headings = headingsOf(type, options).map(([, heading]) => heading);
  const sections = fieldsOf(type).map(
    ({ key, schema }, at) => `## ${headings[at]}\n\n${renderField(schema, body[key], options)}\n`,
  );
  const [, ...relabelled] = withDistinctLabels([options.beside ?? "", ...sections]);
  // A callout's title, and so no statement of the note.
  const remark = options.isExcerpted
    ? [`> [!quote] ${wordIn(BODY_WORDS.excerpted, options)}\n`]
    : [];
  return [`# ${inertLine(options.title)}\n`, ...remark, ...relabelled].join("\n");
}

const textOf = (value: unknown): string => (typeof value === "string" ? value.trim() : "");
const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const memberOf = (value: unknown, key: string): unknown => (isRecord(value) ? value[key] : "");
const renderPlainItem = (item: unknown): string => inertLine(textOf(item).replace(OWN_MARKER, ""));

const nothingIn = (options: RenderOptions): string =>
  options.isFromSources
    ? `*${wordIn(BODY_WORDS.silent, options)}*`
    : wordIn(BODY_WORDS.none, options);

function renderField(schema: NodeSchema, value: unknown, options: RenderOptions): string {
  if (schema.type === "string") return inertText(textOf(value)) || nothingIn(options);
  if (schema.type === "object") return renderGroup(schema, value, options);
  const lines = itemsOf(value).map((item, index) => {
    const marker = schema.numbered ? `${index + 1}.` : "-";
    return `${marker} ${isRecord(item) ? renderRecord(schema, item, options) : renderPlainItem(item)}`;
  });
  return lines.join("\n") || nothingIn(options);
}

function renderGroup(schema: NodeSchema, group: unknown, options: RenderOptions): string {
  const [{ colon }, none] = [punctuationOf(options), nothingIn(options)];
  const isEmpty = membersOf(schema).every(([key]) => String(memberOf(group, key)) === "");
  if (isEmpty && options.isFromSources) return none;
  const lines = membersOf(schema).flatMap(([key, { label }]) => {
    const lead = `- **${wordIn(label, options)}**${colon}`;
    const value = memberOf(group, key);
    const items = itemsOf(value).map((item) => `  - ${renderPlainItem(item)}`);
    return items.length > 0
      ? [lead.trimEnd(), ...items]
      : [lead + (inertLine(textOf(value)) || none)];
  });
  return lines.join("\n");
}

/** The first member leads, the last follows it, and any between them stands in brackets. */
function renderRecord(list: NodeSchema, record: unknown, options: RenderOptions): string {
  const { colon, open, close } = punctuationOf(options);
  const members = membersOf(list.items ?? list).map(([key, { enumLabels }]) => {
    const text = textOf(memberOf(record, key));
    const label = enumLabels?.[text];
    return label ? wordIn(label, options) : text;
  });
  // In a name, a citation's mark would break the link or the bold.
  const marks = members.slice(0, -1).join("").match(FOOTNOTE_MARK)?.join("") ?? "";
  const last = members.pop() ?? "";
  const [first = "", ...others] = members.map((text) => text.replace(FOOTNOTE_MARK, ""));
  const withoutNumber = (text: string): string =>
    list.numbered ? text.replace(OWN_STEP_NUMBER, "") : text;
  const detail = inertLine(withoutNumber(last) || last) + marks;
  const asides = others.map((aside) => open + aside + close).join("");

  if (list.childType) return renderLink(first, list.childType, options) + asides + colon + detail;
  const lead = inertBold(withoutNumber(first));
  return lead === "" ? detail : `**${lead}**${asides}${endsSentence(lead) ? " " : colon}${detail}`;
}

function renderLink(written: string, type: NodeType, options: RenderOptions): string {
  const whole = tidyName(written);
  const name = /^\[\[([^[\]|]+)(?:\|[^[\]]*)?\]\]$/.exec(whole)?.[1]?.trim() || whole;
  const target = options.linkTarget(name, type);
  // A wikilink has no escapes.
  const display = name.replace(/[[\]|`\\]|<(?! )|%{2,}|\${2,}/g, toFullWidth);
  return target === display ? `[[${target}]]` : `[[${target}|${display}]]`;
}
