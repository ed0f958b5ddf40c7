// Headings that a language still lacks are translated by the call that writes the body.
import { FOOTNOTE_MARK } from "../../core/notes/attachments";
import type { ForeignWord } from "../../core/notes/headings/foreign-words";
import { asTranslation } from "../../core/notes/headings/words";
import type { NodeBody } from "../../core/notes/schema";
import type { Translation } from "../../core/notes/types/definition";
import { isRecord, type JsonSchema } from "../../core/ports/json";
import { languageName, type LanguageTag } from "../../core/ports/language-tag";

/** No field has this key. */
const KEY = "headings";

const keyAt = (position: number): string => `h${position + 1}`;

export function withHeadings(
  body: JsonSchema,
  words: readonly ForeignWord[],
  tag: LanguageTag,
): JsonSchema {
  if (words.length === 0) return body;
  const language = languageName(tag);
  const members = words.map(({ word, use }, at): [string, JsonSchema] => [
    keyAt(at),
    { type: "string", description: `"${word}" (${use})` },
  ]);
  const headings: JsonSchema = {
    type: "object",
    description: `Not a section. Put each quoted text into ${language}, as a reference work in that language would word it. They will stand in many notes, so say nothing of this concept. Keep a heading short and unlike the others, and copy a text that is in ${language} already. Plain words only, with no Markdown, quote marks or citation marks.`,
    properties: Object.fromEntries(members),
    required: members.map(([key]) => key),
    additionalProperties: false,
  };
  const properties = { ...body.properties, [KEY]: headings };
  return { ...body, properties, required: Object.keys(properties) };
}

/** A model may dress a heading as one. */
const undressed = (text: string): string =>
  (/\S.*/.exec(text)?.[0] ?? "")
    .replace(FOOTNOTE_MARK, "")
    .replace(/^[#*_"“„«\s]+|[*_"“”»:：\s]+$/g, "");

/** The body, to be saved with the reply's sound translations. A bad one is not worth a second body. */
export function withOffered(
  body: NodeBody | null,
  reply: unknown,
  words: readonly ForeignWord[],
): NodeBody | null {
  const given = isRecord(reply) ? reply[KEY] : null;
  const offered = words.flatMap(({ word }, at) => {
    const text = isRecord(given) ? given[keyAt(at)] : null;
    const translated = typeof text === "string" ? asTranslation(undressed(text)) : null;
    return translated === null ? [] : { word, translated };
  });
  return offered.length === 0 ? body : { ...body, [KEY]: offered };
}

/** Parts the two again. */
export function partOffered(saved: NodeBody | null): {
  fields: NodeBody | null;
  offered: Translation[];
} {
  const { [KEY]: given = [], ...fields } = saved ?? {};
  const offered = given as readonly Readonly<{ word: string; translated: string }>[];
  return {
    fields: Object.keys(fields).length > 0 ? fields : null,
    offered: offered.map(({ word, translated }) => [word, translated]),
  };
}
