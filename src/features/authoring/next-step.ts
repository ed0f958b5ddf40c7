import type { Razor } from "../../core/engine/razor";
import { pathsOf, type Source } from "../../core/engine/sources";
import type { NodeType } from "../../core/notes/node-types";
import type { NoteEntry } from "../../core/notes/note-index";
import { requiredText } from "../../core/notes/typed-text";
import type { Job } from "../../core/queue/job";
import type { LanguageChoice } from "../../core/queue/language-choice";
import type { PhraseMatch } from "../../core/similarity/phrase";
import { Authoring, type CreationPlan } from "./authoring";
import { isRenamed, typeOf, type ConceptChoice } from "./choice";
import { conceptNotesIn } from "./concept-notes";
import { languageOfJob, languageOfPhrase, settled } from "./language";
import type { NewNote } from "./metadata-task";
import { splitAliases, splitRepeats } from "./naming";
import { likeliestType, namesFor, phraseFor } from "./normalization-task";
import { isClose, suggestionsFor } from "./suggestions";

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
  readonly guidance?: string;
  /** In place of the setting `noteLanguage`. */
  readonly language?: string;
  /** The name that the file must get, because a link is waiting for it. */
  readonly fileName?: string;
  /** The notes to put under the new one, when a parent is sought. */
  readonly above?: readonly string[];
  /** The user wants a new note, whatever exists. */
  readonly isForced?: boolean;
  readonly choice?: ConceptChoice | null;
}

/** What the vault has already. */
interface Known {
  /** The concept's notes, to offer in place of a new one. */
  readonly existing: readonly string[];
  readonly similar: readonly PhraseMatch[];
  /** The entries of both. */
  readonly notes: readonly NoteEntry[];
}

async function knownOf(
  razor: Razor,
  names: readonly string[],
  existing: readonly string[],
): Promise<Known> {
  const similar = await suggestionsFor(razor, names, existing);
  const index = await razor.catalog.index();
  const notes = [...existing, ...pathsOf(similar)].flatMap((path) => index.at(path) ?? []);
  return { existing, similar, notes };
}

/** What confirming would do. */
export type CreationStep = Readonly<
  Known & { job: Job } & (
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

const languageFor = (
  razor: Razor,
  { language, sources = [], above = [] }: CreationWish,
): Promise<LanguageChoice> =>
  languageOfJob(razor, language, [...sources, ...above.map((path) => ({ path }))]);

/** The one way from a wish to new notes. Null while there is nothing to confirm. Calls no model. */
export async function nextStep(razor: Razor, wish: CreationWish): Promise<CreationStep | null> {
  const authoring = razor.get(Authoring);
  const { phrases, nodeType, stubOnly, sources, guidance, fileName, above = [], choice } = wish;
  const [phrase] = phrases;
  const language = await languageFor(razor, wish);

  const identification = async (name: string, asked = name): Promise<CreationStep> => ({
    kind: "identify",
    job: authoring.identify(asked, name, sources, language),
    ...(await knownOf(razor, [name], pathsOf((await conceptNotesIn(razor)).notesOf({ name })))),
  });
  const creation = async (named: NewNote): Promise<CreationStep> => {
    const plan = await authoring.plan({ ...named, fileName });
    // With its note on show, the only way on is "create anyway".
    const allowNamesakes = plan.existing.length > 0;
    const isForced = allowNamesakes || wish.isForced;
    const note = {
      ...named,
      stubOnly,
      sources,
      guidance,
      fileName,
      children: above,
      allowNamesakes,
      isForced,
    };
    const job = authoring.create([note]);
    const known = await knownOf(
      razor,
      [note.name, ...(note.aliases ?? [])],
      pathsOf(plan.existing),
    );
    return { kind: "create", job, note, plan, ...known, similar: known.similar.filter(isClose) };
  };

  if (choice) {
    const { concept, name, aliases } = choice;
    const chosenType = typeOf(choice);
    if (!name.trim()) return null;
    if (!chosenType) return identification(name);
    return creation({
      ...namesFor(concept, name, aliases === null ? wish.aliases : splitAliases(aliases)),
      nodeType: chosenType,
      language: language.isOpen && concept.language ? settled(concept.language) : language,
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
      ? {
          kind: "identify",
          job: authoring.identifyAbove(above, language),
          existing: [],
          similar: [],
          notes: [],
        }
      : null;
  return nodeType
    ? creation({
        ...namesFor(null, name, wish.aliases),
        phrase,
        nodeType,
        language: languageOfPhrase(phraseFor(phrase ?? "", name), language),
      })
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
  const { notesOf } = await conceptNotesIn(razor);
  const wanted: string[] = [];
  const skipped = new Set<string>();
  for (const phrase of first) {
    const existing = pathsOf(notesOf({ name: requiredText(wish.name ?? phrase) }));
    if (existing[0] !== undefined && (await reuses(existing))) skipped.add(existing[0]);
    else wanted.push(phrase);
  }
  const job = authoring.createFromPhrases(wanted, wish, await languageFor(razor, wish));
  const names = wanted.map((phrase) => wish.name ?? phrase);
  const { similar, notes } = await knownOf(razor, names, [...skipped]);
  const known = { existing: [], similar: similar.filter(isClose), notes };
  return { kind: "list", job, ...known, wanted, skipped: [...skipped], repeats };
}

/** Whether the step's own job can be started, as opposed to using a note that exists. */
export const canStart = (step: CreationStep): boolean =>
  step.job.requests.length > 0 && !(step.kind === "create" && step.plan.takenBy);
