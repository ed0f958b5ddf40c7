// What a model found in one part of a source. It is kept by the text of the passages, so it is paid
// for once, whatever becomes of the rest of the source or of its name.
import PQueue from "p-queue";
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
  /** Names that the model knows for it, and the source does not give here. They only serve to join mentions. */
  synonyms: z.array(z.string()).default([]),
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

const FORMAT: Format<PartFindings & Readonly<{ source: string }>> = {
  name: "reading",
  version: 1,
  schema: findingsSchema.extend({ source: z.string() }),
};
const FOLDER = "data/readings";

/** Names are given in the language of the notes, so another language is another reading. */
export const keyOfPassage = (text: string, language: LanguageTag): string =>
  hashJson(`${language} ${text.normalize().replace(/\s+/g, " ")}`).slice(0, 16);

/** A source's path, and the keys of the passages that it has now. */
type KeyedSource = Readonly<{
  ref: Readonly<{ path: string }>;
  passages: ReadonlyMap<string, unknown>;
}>;

const sourceKeyOf = ({ ref }: KeyedSource): string => hashJson(ref.path).slice(0, 16);

/** The parts that have been read, one file each. */
export class ReadParts {
  /** The names of the files that have each passage. A file never changes, so each is looked into once. */
  private readonly files = new Map<string, string[]>();
  private readonly seen = new Set<string>();
  private readonly listings = new PQueue({ concurrency: 1 });

  constructor(private readonly razor: Razor) {}

  save(source: KeyedSource, findings: PartFindings): Promise<void> {
    const part = { ...findings, source: sourceKeyOf(source) };
    const name = hashJson([part.source, part.passages]).slice(0, 24);
    return this.razor.store.write(`${FOLDER}/${name}.json`, FORMAT, part);
  }

  /** All that was found in these passages of a source, in their order. What rests on any other is left out. */
  async of(source: KeyedSource, keys = [...source.passages.keys()]): Promise<PartFindings[]> {
    await this.listings.add(() => this.lookIntoNewFiles());
    const wanted = new Set(keys);
    const stands = ({ passage }: Quotation): boolean => wanted.has(passage);
    const all: PartFindings[] = [];
    for (const name of new Set(keys.flatMap((key) => this.files.get(key) ?? []))) {
      const part = await this.razor.store.read(`${FOLDER}/${name}`, FORMAT);
      const shared = part?.passages.filter((key) => source.passages.has(key)) ?? [];
      // What was found in another source may tell of any passage that was read with it, which may be private.
      if (!part || (part.source !== sourceKeyOf(source) && shared.length < part.passages.length))
        continue;
      all.push({
        passages: shared.filter((key) => wanted.has(key)),
        mentions: part.mentions.filter(stands),
        gist: part.gist.filter(({ quotations }) => quotations.every(stands)),
      });
    }
    return all;
  }

  private async lookIntoNewFiles(): Promise<void> {
    const { store } = this.razor;
    for (const name of await store.files.list(FOLDER)) {
      if (this.seen.has(name) || !/^[\da-f]+\.json$/.test(name)) continue;
      for (const key of (await store.read(`${FOLDER}/${name}`, FORMAT))?.passages ?? [])
        append(this.files, key, name);
      this.seen.add(name);
    }
  }
}
