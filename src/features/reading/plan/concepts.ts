// Gathers what was found in each part of some sources into one list of concepts.
import type { Razor } from "../../../core/engine/razor";
import { areOneConcept, areSpeltApart, conceptKey } from "../../../core/notes/concept-names";
import { append } from "../../../core/ports/lists";
import { Pacer } from "../../../core/similarity/jobs";
import { keyOf } from "../../../core/similarity/name-forms";
import { ReadParts, IMPORTANCES, type ConceptMention, type PartFindings } from "./findings";
import type { OpenSource, SourcePassage } from "./open-source";

export type PlacedMention = ConceptMention & Readonly<{ source: OpenSource; place: SourcePassage }>;

/** The mentions of one concept. The weightiest leads, and gives it its name, type and definition. */
export type SourceConcept = readonly [PlacedMention, ...PlacedMention[]];

export interface SourceFindings {
  readonly source: OpenSource;
  readonly parts: readonly PartFindings[];
}

export interface GatheredConcepts {
  readonly sources: readonly SourceFindings[];
  /** The most important first. */
  readonly concepts: readonly SourceConcept[];
  /** False while any passage is still to be read. */
  readonly isWhole: boolean;
}

const rankOf = ({ importance }: ConceptMention): number => IMPORTANCES.indexOf(importance);

function mentionsIn({ source, parts }: SourceFindings): PlacedMention[] {
  const all = parts.flatMap(({ mentions }) =>
    mentions.flatMap((mention) => {
      const place = source.passages.get(mention.passage);
      return place ? { ...mention, source, place } : [];
    }),
  );
  return [...new Map(all.map((mention) => [mention.key, mention])).values()];
}

/** Each part is read alone, so one may give a plural, or a spelling from across the Atlantic. */
const spellingKey = (name: string): string =>
  keyOf(
    conceptKey(name)
      .replace(/([iy])s(?=e[drs]?\b|ing\b|ation)/g, "$1z")
      .replace(/(\p{L}{3})our/gu, "$1or"),
  );

const areSpeltAlike = (a: string, b: string): boolean =>
  spellingKey(a) === spellingKey(b) && !areSpeltApart(a, b);

async function conceptsOf(
  mentions: readonly PlacedMention[],
  pacer: Pacer,
): Promise<SourceConcept[]> {
  const concepts: [PlacedMention, ...PlacedMention[]][] = [];
  const byName = new Map<string, (typeof concepts)[number][]>();
  // The sort is stable, so among equals the text's order holds.
  for (const mention of [...mentions].sort((a, b) => rankOf(a) - rankOf(b))) {
    const keys = [mention.name, ...mention.aliases].map(spellingKey);
    const known = keys
      .flatMap((key) => byName.get(key) ?? [])
      .find(([lead]) => areOneConcept(lead, mention) || areSpeltAlike(lead.name, mention.name));
    if (known) {
      known.push(mention);
    } else {
      const concept: (typeof concepts)[number] = [mention];
      concepts.push(concept);
      for (const key of keys) append(byName, key, concept);
    }
    if (pacer.isDue) await pacer.pause();
  }
  return concepts.sort((a, b) => rankOf(a[0]) - rankOf(b[0]) || b.length - a.length);
}

/** Of the parts that have been read. Calls no model. */
export async function gatherConcepts(
  razor: Razor,
  opened: readonly OpenSource[],
): Promise<GatheredConcepts> {
  const sources: SourceFindings[] = [];
  for (const source of opened)
    sources.push({ source, parts: await razor.get(ReadParts).of(source) });
  const isWhole = sources.every(
    ({ source, parts }) =>
      new Set(parts.flatMap(({ passages }) => passages)).size === source.passages.size,
  );
  const concepts = await conceptsOf(sources.flatMap(mentionsIn), new Pacer(razor.clock));
  return { sources, concepts, isWhole };
}
