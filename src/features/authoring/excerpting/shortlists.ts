import type { Quotable } from "../../../core/evidence/quoting";
import {
  fieldsOf,
  membersOf,
  type LabelledSchema,
  type TypeDefinition,
} from "../../../core/notes/types/definition";
import { plainText } from "../../../core/notes/sentences";
import { wordsIn } from "../../../core/notes/wording";
import { Cues, DEFINITION_KEY } from "./cues";
import { statementsOf, type Excerpt } from "./statements";

/** One thing that a section could say: an excerpt, or all the steps of a sequence. */
export interface ExcerptOption {
  readonly passage: Quotable;
  /** The sentence by which a model knows it. */
  readonly opening: string;
  readonly items: readonly Excerpt[];
}

export interface Shortlist {
  readonly key: string;
  readonly schema: LabelledSchema;
  /** In the sources' order. */
  readonly options: readonly ExcerptOption[];
}

const MOST_OPTIONS = 4;

/** If nothing sums the concept up, this section may take what else is said of it. */
const GENERAL = "holistic_understanding";

/** The fields of a type, with a group's members in its place. A list of child notes holds no sentences. */
const placesIn = (type: TypeDefinition): [string, LabelledSchema][] =>
  fieldsOf(type)
    .filter(({ schema }) => !schema.childType)
    .flatMap(({ key, schema }) => (schema.properties ? membersOf(schema) : [[key, schema]]));

/** What the passages offer for each field of a concept's note. No sentence is offered twice. */
export function shortlistsFor(
  type: TypeDefinition,
  names: readonly string[],
  passages: readonly Quotable[],
): Shortlist[] {
  const [cues, places] = [new Cues(names), placesIn(type)];
  const keys = places.map(([key]) => key);
  const [stepsKey] = places.find(([, { numbered }]) => numbered) ?? [];
  const lists = places.map(([key, schema]) => ({ key, schema, options: [] as ExcerptOption[] }));
  const offered = new Set<string>();
  const offer = (key: string | undefined, option: ExcerptOption): void => {
    const { options } = lists.find((list) => list.key === key) ?? {};
    if (!options || options.length >= MOST_OPTIONS) return;
    // A definition is also read apart from its note, where it must come first.
    if (key === DEFINITION_KEY && option.items[0]?.[0] !== option.opening) return;
    const said = option.items.flat().map((sentence) => wordsIn(plainText(sentence)).join(" "));
    if (said.some((words) => offered.has(words))) return;
    for (const words of said) offered.add(words);
    options.push(option);
  };
  const statements = passages.flatMap((passage) => statementsOf(passage, cues));
  for (const { passage, opening, excerpt, after, steps } of statements) {
    const [firstStep] = steps;
    if (!firstStep)
      offer(cues.fieldOf(opening, after, keys), { passage, opening, items: [excerpt] });
    else if (cues.announcesSteps(opening))
      offer(stepsKey, { passage, opening: firstStep[0], items: steps });
  }
  if (lists.find(({ key }) => key === GENERAL)?.options.length === 0) {
    for (const { passage, opening, excerpt, after, steps } of statements) {
      const fitsNowhere = steps.length === 0 && !cues.fieldOf(opening, after, keys);
      if (fitsNowhere && cues.isAboutIt(opening))
        offer(GENERAL, { passage, opening, items: [excerpt] });
    }
  }
  return lists.filter(({ options }) => options.length > 0);
}
