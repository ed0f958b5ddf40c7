import { isRecord } from "../ports/json";
import { inLanguage, translated, type Language } from "../ports/language";
import { inertBold, inertLine, inertText } from "./inert-text";
import { withDistinctLabels } from "./labels";
import { tidyName, toFullWidth } from "./names";
import type { NodeType } from "./node-types";
import { fieldsOf, membersOf, type NodeBody, type NodeSchema } from "./schema";

export interface RenderOptions {
  readonly title: string;
  readonly language: Language;
  /** The note's text so far, whose footnotes keep their labels. */
  readonly beside?: string;
  /** The link text that reaches a child's note, whether or not it exists yet. */
  readonly linkTarget: (name: string, type: NodeType) => string;
}

/** The words and punctuation of a body that come from neither the schema nor the model. */
export const bodyStyle = translated({
  en: { none: "None.", colon: ": ", open: " (", close: ")" },
  zh: { none: "无。", colon: "：", open: "（", close: "）" },
});

/** A lead-in that ends a sentence is followed by a space instead of a colon. */
const endsSentence = (text: string): boolean => /[.!?:。！？：]$/.test(text);

/** A bullet or number that a model put before an item. */
const OWN_MARKER = /^(?:[-*•] +(?!\d)|\d{1,2}[.)] +)/;
const OWN_STEP_NUMBER =
  /^(?:(?:step|步骤) ?\d+|第[\d一二三四五六七八九十]+步|\d{1,2})(?:$|[.):：、，](?!\d)| [–—-] )\s*/i;

/** A checked body as Markdown: the title, then one section for each field. All its text is inert. */
export function renderBody(type: NodeType, body: NodeBody, options: RenderOptions): string {
  const sections = fieldsOf(type).map(
    ({ key, heading, schema }) =>
      `## ${inLanguage(heading, options)}\n\n${renderField(schema, body[key], options)}\n`,
  );
  const [, ...relabelled] = withDistinctLabels([options.beside ?? "", ...sections]);
  return [`# ${inertLine(options.title)}\n`, ...relabelled].join("\n");
}

const textOf = (value: unknown): string => (typeof value === "string" ? value.trim() : "");
const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const memberOf = (value: unknown, key: string): unknown => (isRecord(value) ? value[key] : "");
const renderPlainItem = (item: unknown): string => inertLine(textOf(item).replace(OWN_MARKER, ""));

function renderField(schema: NodeSchema, value: unknown, options: RenderOptions): string {
  if (schema.type === "string") return inertText(textOf(value));
  if (schema.type === "object") return renderGroup(schema, value, options.language);
  const lines = itemsOf(value).map((item, index) => {
    const marker = schema.numbered ? `${index + 1}.` : "-";
    return `${marker} ${isRecord(item) ? renderRecord(schema, item, options) : renderPlainItem(item)}`;
  });
  return lines.join("\n") || bodyStyle(options).none;
}

function renderGroup(schema: NodeSchema, group: unknown, language: Language): string {
  const { colon, none } = bodyStyle(language);
  const lines = membersOf(schema).flatMap(([key, { label }]) => {
    const lead = `- **${inLanguage(label, language)}**${colon}`;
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
  const [first = "", ...others] = membersOf(list.items ?? list).map(([key, { enumLabels }]) => {
    const text = textOf(memberOf(record, key));
    const label = enumLabels?.[text];
    return label ? inLanguage(label, options) : text;
  });
  const withoutNumber = (text: string): string =>
    list.numbered ? text.replace(OWN_STEP_NUMBER, "") : text;
  const last = others.pop() ?? "";
  const detail = inertLine(withoutNumber(last) || last);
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
