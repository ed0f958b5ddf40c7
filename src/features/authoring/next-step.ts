import type { Razor } from "../../core/engine/razor";
import type { NodeType } from "../../core/notes/node-types";
import type { Job } from "../../core/queue/job";
import { Authoring, type CreationPlan } from "./authoring";
import { isRenamed, typeOf, type ConceptChoice } from "./choice";
import type { NewNote } from "./metadata-task";
import { splitAliases, splitRepeats } from "./naming";
import { likeliestType, namesFor } from "./normalization-task";
import { pathsOf, type Source } from "./sources";

/** What the user has said of the notes that they want, in the console, at a terminal or through the API. */
export interface CreationWish {
  readonly phrases: readonly string[];
  /** Given, it skips identification, and each note is named as typed. */
  readonly nodeType?: NodeType | null;
  /** For a single phrase, in place of the model's. */
  readonly name?: string;
  readonly aliases?: readonly string[];
  readonly stubOnly?: boolean;
  readonly sources?: readonly Source[];
  /** The name that the file must get, because a link is waiting for it. */
  readonly fileName?: string;
  /** The notes to put under the new one, when a parent is sought. */
  readonly above?: readonly string[];
  readonly choice?: ConceptChoice | null;
}

/** What confirming would do. `existing` holds the notes to offer in its place. */
export type CreationStep = Readonly<
  { job: Job; existing: readonly string[] } & (
    | { kind: "identify" }
    | { kind: "create"; note: NewNote; plan: CreationPlan }
    | {
        kind: "list";
        wanted: readonly string[];
        skipped: readonly string[];
        repeats: readonly string[];
      }
  )
>;

export type StepOf<Kind> = Extract<CreationStep, { kind: Kind }>;

/** The one way from a wish to new notes. Null while there is nothing to confirm. Calls no model. */
export async function nextStep(razor: Razor, wish: CreationWish): Promise<CreationStep | null> {
  const authoring = razor.get(Authoring);
  const { phrases, nodeType, stubOnly, sources, fileName, above = [], choice } = wish;
  const [phrase] = phrases;

  const identification = async (name: string, asked = name): Promise<CreationStep> => ({
    kind: "identify",
    job: authoring.identify(asked, name),
    existing: pathsOf(await authoring.existingNotes(name)),
  });
  const creation = async (named: NewNote): Promise<CreationStep> => {
    const plan = await authoring.plan({ ...named, fileName });
    // With a namesake on show, the only way on is "create anyway".
    const allowNamesakes = plan.existing.length > 0;
    const note = { ...named, stubOnly, sources, fileName, children: above, allowNamesakes };
    const job = authoring.create([note]);
    return { kind: "create", job, note, plan, existing: pathsOf(plan.existing) };
  };

  if (choice) {
    const { concept, name, aliases } = choice;
    const chosenType = typeOf(choice);
    if (!name.trim()) return null;
    if (!chosenType) return identification(name);
    return creation({
      ...namesFor(concept, name, aliases === null ? wish.aliases : splitAliases(aliases)),
      nodeType: chosenType,
      // The phrase led to the name that was turned down, and would lead the definition the same way.
      ...(!isCorrected(wish, choice) && {
        phrase,
        suggestedType: nodeType ? undefined : likeliestType(concept),
      }),
    });
  }
  if (phrases.length > 1) return listStep(razor, wish);
  const name = wish.name ?? phrase;
  if (name === undefined)
    return above.length > 0
      ? { kind: "identify", job: authoring.identifyAbove(above), existing: [] }
      : null;
  return nodeType
    ? creation({ ...namesFor(null, name, wish.aliases), phrase, nodeType })
    : identification(name, phrase);
}

/** Whether the user turned the model's name down. One that was given beforehand is what it was asked about. */
export const isCorrected = ({ name }: CreationWish, choice: ConceptChoice): boolean =>
  name === undefined && isRenamed(choice);

/**
 * Takes the phrases all the way with no further question, each once. One that has a note already is
 * left out, unless `reuses` turns that note down.
 */
export async function listStep(
  razor: Razor,
  wish: CreationWish,
  reuses: (existing: readonly string[]) => boolean | Promise<boolean> = () => true,
): Promise<StepOf<"list">> {
  const authoring = razor.get(Authoring);
  const { first, repeats } = splitRepeats(wish.phrases, String);
  const wanted: string[] = [];
  const skipped = new Set<string>();
  for (const phrase of first) {
    const existing = pathsOf(await authoring.existingNotes(wish.name ?? phrase));
    if (existing[0] !== undefined && (await reuses(existing))) skipped.add(existing[0]);
    else wanted.push(phrase);
  }
  const job = authoring.createFromPhrases(wanted, wish);
  return { kind: "list", job, existing: [], wanted, skipped: [...skipped], repeats };
}

/** Whether the step's own job can be started, as opposed to using a note that exists. */
export const canStart = (step: CreationStep): boolean =>
  step.job.requests.length > 0 && !(step.kind === "create" && step.plan.takenBy);
