import { isRecord } from "../ports/json";
import { inLanguage, LANGUAGES, translated, type Language } from "../ports/language";
import { FOOTNOTE_MARK } from "./attachments";
import { inertBold, inertLine, inertText } from "./inert-text";
import { withDistinctLabels } from "./labels";
import { tidyName, toFullWidth } from "./names";
import type { NodeType } from "./node-types";
import type { NodeBody } from "./schema";
import { fieldsOf, membersOf, type NodeSchema, type TypeDefinition } from "./types/definition";

export interface RenderOptions {
  readonly title: string;
  readonly language: Language;
  /** The note's text so far, whose footnotes keep their labels. */
  readonly beside?: string;
  /** An empty field then means that the sources are silent, and not that there is nothing. */
  readonly isFromSources?: boolean;
  /** Its sentences are the sources' own, which it says under its title. */
  readonly isExcerpted?: boolean;
  /** The link text that reaches a child's note, whether or not it exists yet. */
  readonly linkTarget: (name: string, type: NodeType) => string;
}

/** The words and punctuation of a body that come from neither the schema nor the model. */
export const bodyStyle = translated({
  en: { none: "None.", silent: "*Not found in the sources.*", colon: ": ", open: " (", close: ")" },
  zh: { none: "无。", silent: "*来源中未找到。*", colon: "：", open: "（", close: "）" },
});

/** A callout's title, and so no statement of the note. */
const excerptsRemark = translated({
  en: "> [!quote] Sentences chosen from the sources, since the model could not compose",
  zh: "> [!quote] 模型无法自行撰写，以下均为从来源中挑选的原句",
});

/** Whether a sentence is our remark on an empty field, which states nothing of the subject. */
export const saysSourcesAreSilent = (sentence: string): boolean =>
  LANGUAGES.some((language) => sentence.endsWith(bodyStyle(language).silent));

/** Whether it is that, or the word for an empty list, alone or after its label. */
export const marksEmptyField = (sentence: string): boolean =>
  saysSourcesAreSilent(sentence) ||
  LANGUAGES.some(
    (language) => sentence.replace(/^\*\*[^*]+\*\*[:：] ?/, "") === bodyStyle(language).none,
  );

/** A lead-in that ends a sentence is followed by a space instead of a colon. */
const endsSentence = (text: string): boolean => /[.!?:。！？：]$/.test(text);

/** A bullet or number that a model put before an item. */
const OWN_MARKER = /^(?:[-*•] +(?!\d)|\d{1,2}[.)] +)/;
const OWN_STEP_NUMBER =
  /^(?:(?:step|步骤) ?\d+|第[\d一二三四五六七八九十]+步|\d{1,2})(?:$|[.):：、，](?!\d)| [–—-] )\s*/i;

/** A checked body as Markdown: the title, then one section for each field. All its text is inert. */
export function renderBody(type: TypeDefinition, body: NodeBody, options: RenderOptions): string {
  const sections = fieldsOf(type).map(
    ({ key, heading, schema }) =>
      `## ${inLanguage(heading, options)}\n\n${renderField(schema, body[key], options)}\n`,
  );
  const [, ...relabelled] = withDistinctLabels([options.beside ?? "", ...sections]);
  const remark = options.isExcerpted ? [`${excerptsRemark(options)}\n`] : [];
  return [`# ${inertLine(options.title)}\n`, ...remark, ...relabelled].join("\n");
}

const textOf = (value: unknown): string => (typeof value === "string" ? value.trim() : "");
const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const memberOf = (value: unknown, key: string): unknown => (isRecord(value) ? value[key] : "");
const renderPlainItem = (item: unknown): string => inertLine(textOf(item).replace(OWN_MARKER, ""));

const nothingIn = (options: RenderOptions): string =>
  bodyStyle(options)[options.isFromSources ? "silent" : "none"];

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
  const [{ colon }, none] = [bodyStyle(options), nothingIn(options)];
  const isEmpty = membersOf(schema).every(([key]) => String(memberOf(group, key)) === "");
  if (isEmpty && options.isFromSources) return none;
  const lines = membersOf(schema).flatMap(([key, { label }]) => {
    const lead = `- **${inLanguage(label, options)}**${colon}`;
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
  const { colon, open, close } = bodyStyle(options);
  const members = membersOf(list.items ?? list).map(([key, { enumLabels }]) => {
    const text = textOf(memberOf(record, key));
    const label = enumLabels?.[text];
    return label ? inLanguage(label, options) : text;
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
