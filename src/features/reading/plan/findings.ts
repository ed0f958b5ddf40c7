// What a model found in one part of a source. It is kept by the text of the passages, so it is paid
// for once, whatever becomes of the rest of the source or of its name.
import * as z from "zod";
import type { Razor } from "../../../core/engine/razor";
import { conceptKey } from "../../../core/notes/concept-names";
import type { LanguageTag } from "../../../core/ports/language-tag";
import { append } from "../../../core/ports/lists";
import { hashJson } from "../../../core/storage/hash";
import type { Format } from "../../../core/storage/json-store";

/** The most important first. */
export const IMPORTANCES = ["central", "explained", "minor"] as const;

const quotationSchema = z.object({
  /** Whole sentences, as code found them. */
  quote: z.string(),
  /** The key of their passage. */
  passage: z.string(),
});

export type Quotation = z.infer<typeof quotationSchema>;

const mentionSchema = quotationSchema.extend({
  /** Stays the same for as long as its passage does. */
  key: z.string(),
  name: z.string(),
  aliases: z.array(z.string()),
  /** As the source spells it. */
  term: z.string(),
  nodeType: z.string(),
  importance: z.enum(IMPORTANCES),
  definition: z.string(),
  tags: z.array(z.string()),
});

/** A concept as one part of a source presents it. */
export type ConceptMention = z.infer<typeof mentionSchema>;

export const keyOfMention = (name: string, { passage }: Quotation): string =>
  hashJson([conceptKey(name), passage]).slice(0, 16);

const findingsSchema = z.object({
  passages: z.array(z.string()),
  mentions: z.array(mentionSchema),
  gist: z.array(z.object({ text: z.string(), quotations: z.array(quotationSchema) })),
});

export type PartFindings = z.infer<typeof findingsSchema>;

const FORMAT: Format<PartFindings> = { name: "reading", version: 1, schema: findingsSchema };
const FOLDER = "data/readings";

/** Names are given in the language of the notes, so another language is another reading. */
export const keyOfPassage = (text: string, language: LanguageTag): string =>
  hashJson(`${language} ${text.normalize().replace(/\s+/g, " ")}`).slice(0, 16);

/** A file is named after its first, middle and last passage, and so is found while any of them stands. */
const fileNameFor = ({ passages }: PartFindings): string =>
  `${[0, passages.length >> 1, -1].map((at) => passages.at(at)).join("-")}.json`;

export const saveFindings = ({ store }: Razor, findings: PartFindings): Promise<void> =>
  store.write(`${FOLDER}/${fileNameFor(findings)}`, FORMAT, findings);

/** All that was found in these passages before, in their order. What rests on any other passage is left out. */
export async function findingsIn(
  { store }: Razor,
  keys: readonly string[],
): Promise<PartFindings[]> {
  const files = new Map<string, string[]>();
  for (const name of await store.files.list(FOLDER))
    for (const key of /^([\da-f-]+)\.json$/.exec(name)?.[1]?.split("-") ?? [])
      append(files, key, name);

  const wanted = new Set(keys);
  const stands = ({ passage }: Quotation): boolean => wanted.has(passage);
  const all: PartFindings[] = [];
  for (const name of new Set(keys.flatMap((key) => files.get(key) ?? []))) {
    const part = await store.read(`${FOLDER}/${name}`, FORMAT);
    const passages = part?.passages.filter((key) => wanted.has(key)) ?? [];
    // A source that only shares a notice or a paragraph with another was not read with it.
    if (!part || 2 * passages.length < Math.min(part.passages.length, wanted.size)) continue;
    all.push({
      passages,
      mentions: part.mentions.filter(stands),
      gist: part.gist.filter(({ quotations }) => quotations.every(stands)),
    });
  }
  return all;
}
