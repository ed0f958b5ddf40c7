import type { Razor } from "../../../../core/engine/razor";
import type { CreationPlan } from "../../authoring";
import type { NewNote } from "../../metadata-task";
import { splitAliases, splitRepeats } from "../../naming";
import { likeliestType, namesFor } from "../../normalization-task";
import type { Source } from "../../sources";
import { splitList } from "../../../../core/notes/typed-text";
import type { NodeType } from "../../../../core/notes/node-types";
import type { Job } from "../../../../core/queue/job";
import { isRenamed, typeOf, type Choice } from "./choice";

/** Everything that the user has entered so far. */
export interface Entry {
  readonly text: string;
  /** Null leaves it to the model. */
  readonly nodeType: NodeType | null;
  readonly stubOnly: boolean;
  readonly sources: readonly Source[];
  readonly fileName: string | null;
  /** The notes to put under the new one. Null unless a parent is sought. */
  readonly above: readonly string[] | null;
  readonly choice: Choice | null;
}

/** What confirming would do. `existing` holds the notes to offer in its place. */
export type Step = Readonly<
  { job: Job; existing: readonly string[] } & (
    | { kind: "identify" }
    | { kind: "create"; plan: CreationPlan }
    | { kind: "list"; skipped: readonly string[]; repeats: readonly string[] }
  )
>;

/** One link or one parent is one note, however many lines describe it. */
export function phrasesOf({ text, fileName, above }: Entry): string[] {
  const phrases = splitList(text);
  return phrases.length > 1 && (fileName !== null || above) ? [phrases.join(" ")] : phrases;
}

/** Null while there is nothing to confirm. Calls no model. */
export async function nextStep({ authoring }: Razor, entry: Entry): Promise<Step | null> {
  const { nodeType, stubOnly, sources, fileName, above, choice } = entry;
  const phrases = phrasesOf(entry);
  const [phrase = ""] = phrases;
  const offered = (notes: readonly Readonly<{ path: string }>[]): string[] =>
    notes.map(({ path }) => path).filter((path) => !above?.includes(path));

  const identification = async (asked: string): Promise<Step> => ({
    kind: "identify",
    job: authoring.identify(asked),
    existing: offered(await authoring.existingNotes(asked)),
  });
  const creation = async (named: NewNote): Promise<Step> => {
    const note: NewNote = { ...named, stubOnly, sources, fileName, children: above ?? [] };
    const plan = await authoring.plan(note);
    // With a namesake on show, the only way on is "create anyway".
    const job = authoring.create([{ ...note, allowNamesakes: plan.existing.length > 0 }]);
    return { kind: "create", job, plan, existing: offered(plan.existing) };
  };

  if (choice) {
    const { concept, name, aliases } = choice;
    const chosenType = typeOf(choice);
    if (!name.trim()) return null;
    if (!chosenType) return identification(name);
    return creation({
      ...namesFor(concept, name, aliases === null ? undefined : splitAliases(aliases)),
      nodeType: chosenType,
      // The phrase led to the name that was turned down, and would lead the definition the same way.
      ...(!isRenamed(choice) && { phrase, suggestedType: likeliestType(concept) }),
    });
  }
  if (phrases.length === 0)
    return above?.length
      ? { kind: "identify", job: authoring.identifyAbove(above), existing: [] }
      : null;
  if (phrases.length === 1)
    return nodeType ? creation({ name: phrase, phrase, nodeType }) : identification(phrase);

  const { first, repeats } = splitRepeats(phrases, String);
  const wanted: string[] = [];
  const skipped = new Set<string>();
  for (const name of first) {
    const [note] = await authoring.existingNotes(name);
    if (note) skipped.add(note.path);
    else wanted.push(name);
  }
  const job = nodeType
    ? authoring.create(
        wanted.map((name) => ({ name, nodeType, stubOnly, sources, onlyIfNew: true })),
      )
    : authoring.createFromPhrases(wanted, { stubOnly, sources });
  return { kind: "list", job, existing: [], skipped: [...skipped], repeats };
}

/** Whether the step's own job can be started, as opposed to using a note that exists. */
export const canStart = (step: Step): boolean =>
  step.job.requests.length > 0 && !(step.kind === "create" && step.plan.takenBy);
