import { quotedForm } from "../../core/evidence/quotable-text";
import { FOOTNOTE_MARK } from "../../core/notes/attachments";
import type { Citation } from "../../core/notes/citation-footnotes";
import { endsInStop } from "../../core/notes/punctuation";
import type { NodeBody } from "../../core/notes/schema";
import { sentencesOf } from "../../core/notes/sentences";
import { withoutRanges } from "../../core/notes/splices";
import { wordsIn } from "../../core/notes/wording";
import { isRecord } from "../../core/ports/json";

/** Words, and the signs that make one formula differ from another. */
const spelt = (text: string): string =>
  ` ${quotedForm(text)
    .split(/([\p{Sm}^/%-])/u)
    .flatMap((part, at) => (at % 2 === 1 ? part : wordsIn(part)))
    .join(" ")} `;

export const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

export const saysNothing = (value: NodeBody | NodeBody[string] | undefined): boolean =>
  stringsIn(value).join("") === "";

/**
 * Of a body that is to hold only what its sources support: the sentences and items that have a
 * confirmed quotation, and the names and formulas that stand in the sources just so.
 * Null if the model wrote something and quoted nothing.
 */
export function supportedPart(
  body: NodeBody,
  citations: readonly Citation[],
  sources: readonly string[],
): NodeBody | null {
  if (citations.length === 0 && !saysNothing(body)) return null;
  const marks = new Set(citations.map(({ mark }) => mark));
  const said = sources.map(spelt);
  const isCited = (text: string): boolean =>
    (text.match(FOOTNOTE_MARK) ?? []).some((mark) => marks.has(mark));
  // A sentence needs a quotation, since the source may hold its words after "It is false that".
  const isSupported = (text: string): boolean =>
    isCited(text) || (!endsInStop(text) && said.some((source) => source.includes(spelt(text))));

  const ofText = (text: string): string => {
    const sentences = sentencesOf(text);
    const unsupported = sentences.flatMap(({ text: sentence, start }, at) =>
      isSupported(sentence) ? [] : { start, end: sentences[at + 1]?.start ?? text.length },
    );
    return withoutRanges(text, unsupported).trim();
  };
  const ofItem = (item: unknown): unknown[] => {
    if (!isRecord(item)) return [ofText(String(item))].filter(Boolean);
    const texts = stringsIn(item);
    return texts.some(isCited) || texts.every(isSupported) ? [item] : [];
  };
  const ofValue = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.flatMap(ofItem);
    if (!isRecord(value)) return ofText(String(value));
    return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, ofValue(one)]));
  };
  return ofValue(body) as NodeBody;
}
