import type { Razor } from "../../app/razor";
import type { CreationPlan } from "../../authoring/authoring";
import type { NewNote } from "../../authoring/metadata-task";
import { likeliestType, type Concept } from "../../authoring/normalization-task";
import type { Source } from "../../authoring/sources";
import { splitList } from "../../notes/typed-text";
import type { NodeType } from "../../notes/node-types";
import type { Job } from "../../queue/job";

/** The model's answer, and what the user has made of it. */
export type Choice = Readonly<{ concept: Concept; name: string; nodeType: NodeType }>;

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
    | { kind: "list"; skipped: readonly string[] }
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

  const creation = async (named: Pick<NewNote, "name" | "nodeType">): Promise<Step> => {
    const { english, aliases } = choice?.concept ?? {};
    const note: NewNote = {
      ...{ ...named, phrase, english, aliases, stubOnly, sources, fileName },
      children: above ?? [],
      ...(choice && { suggestedType: likeliestType(choice.concept) }),
    };
    const plan = await authoring.plan(note);
    // With a namesake on show, the only way on is "create anyway".
    const job = authoring.create([{ ...note, allowNamesakes: plan.existing.length > 0 }]);
    return { kind: "create", job, plan, existing: offered(plan.existing) };
  };

  if (choice)
    return choice.name.trim() ? creation({ name: choice.name, nodeType: choice.nodeType }) : null;
  if (phrases.length === 0)
    return above?.length
      ? { kind: "identify", job: authoring.identifyAbove(above), existing: [] }
      : null;
  if (phrases.length === 1) {
    if (nodeType) return creation({ name: phrase, nodeType });
    const existing = offered(await authoring.existingNotes(phrase));
    return { kind: "identify", job: authoring.identify(phrase), existing };
  }

  const wanted: string[] = [];
  const skipped = new Set<string>();
  for (const name of phrases) {
    const [note] = await authoring.existingNotes(name);
    if (note) skipped.add(note.path);
    else wanted.push(name);
  }
  const job = nodeType
    ? authoring.create(wanted.map((name) => ({ name, nodeType, stubOnly, sources })))
    : authoring.createFromPhrases(wanted, { stubOnly, sources });
  return { kind: "list", job, existing: [], skipped: [...skipped] };
}

/** Whether the step's own job can be started, as opposed to using a note that exists. */
export const canStart = (step: Step): boolean =>
  step.job.requests.length > 0 && !(step.kind === "create" && step.plan.takenBy);
