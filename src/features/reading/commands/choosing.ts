// Which of a plan's concepts are written, and as what: by flags, and then by the user's answers.
import { UsageError } from "../../../core/commands/command";
import { positionsField, readField } from "../../../core/commands/fields";
import type { Session } from "../../../core/commands/session";
import { confirmedType } from "../../../core/commands/type-field";
import { isSameName } from "../../../core/notes/concept-names";
import { problemOf } from "../../../core/ports/problem";
import type { GatheredConcepts } from "../plan/concepts";
import {
  isPlain,
  isTickable,
  planOf,
  usualChoice,
  type PlannedConcept,
  type ReadingPlan,
} from "../plan/plan";
import { readingWords } from "../words";
import { planReport } from "./plan-report";

export interface ChoiceFlags {
  readonly limit?: number;
  readonly only?: readonly string[];
  /** Each is `NAME=VALUE`. */
  readonly rename?: readonly string[];
  readonly retype?: readonly string[];
}

export interface PlanChoice {
  readonly plan: ReadingPlan;
  /** Those of its concepts that the flags leave in view. */
  readonly shown: readonly PlannedConcept[];
  readonly chosenIds: ReadonlySet<string>;
}

type Edits = Map<string, { name?: string; nodeType?: string }>;

/** The two sides of `NAME=VALUE`. */
export function sidesOf(typed: string, { words }: Session): [string, string] {
  const [, name = "", value = ""] = /^(.*?)[=＝](.*)$/s.exec(typed)?.map((one) => one.trim()) ?? [];
  if (name === "" || value === "") throw new UsageError(readingWords(words).cli.notAPair(typed));
  return [name, value];
}

/** By its name or an alias, or by its number in the list. */
function conceptNamed(
  concepts: readonly PlannedConcept[],
  typed: string,
  { words }: Session,
): PlannedConcept {
  const isIt = (name: string): boolean => isSameName(name, typed);
  const found =
    concepts.find(({ name }) => isIt(name)) ??
    concepts.find(({ mentions }) =>
      mentions.some(({ name, term, aliases }) => [name, term, ...aliases].some(isIt)),
    ) ??
    concepts[Number(typed.normalize("NFKC")) - 1];
  if (!found) throw new UsageError(readingWords(words).cli.noSuchConcept(typed));
  return found;
}

async function edit(
  session: Session,
  edits: Edits,
  concepts: readonly PlannedConcept[],
  what: "rename" | "retype",
  typed: string,
): Promise<void> {
  const [name, value] = sidesOf(typed, session);
  const { id } = conceptNamed(concepts, name, session);
  const own =
    what === "rename" ? { name: value } : { nodeType: await confirmedType(session, value) };
  edits.set(id, { ...edits.get(id), ...own });
}

/** `isAsked` lets someone at the terminal change the ticks, names and types until they are content. */
export async function choose(
  session: Session,
  gathered: GatheredConcepts,
  { limit, only, rename = [], retype = [] }: ChoiceFlags,
  isAsked: boolean,
): Promise<PlanChoice> {
  const { razor, terminal, words } = session;
  const { cli } = readingWords(words);
  const edits: Edits = new Map();
  let plan = await planOf(razor, gathered);
  for (const typed of rename) await edit(session, edits, plan.concepts, "rename", typed);
  for (const typed of retype) await edit(session, edits, plan.concepts, "retype", typed);
  if (edits.size > 0) plan = await planOf(razor, gathered, edits);

  const named = only?.map((typed) => conceptNamed(plan.concepts, typed, session).id);
  const inView = ({ concepts }: ReadingPlan): PlannedConcept[] =>
    concepts.filter(({ id }) => named?.includes(id) ?? true).slice(0, limit);
  const first = named ? inView(plan) : limit ? inView(plan).filter(isPlain) : usualChoice(plan);
  let chosenIds = new Set(first.map(({ id }) => id));

  while (isAsked && inView(plan).some(isTickable)) {
    const shown = inView(plan);
    terminal.say(planReport(shown, chosenIds, words).lines.join("\n"));
    const step = await terminal.choose(cli.whatNext, [
      ["write", cli.steps.write],
      ["tick", cli.steps.tick],
      ["rename", cli.steps.rename],
      ["retype", cli.steps.retype],
    ] as const);
    if (step === "write") break;
    try {
      const typed = await terminal.text(cli.questions[step], step === "tick" ? "all" : "");
      if (step === "tick") {
        const places = readField(positionsField, typed, words, cli.steps.tick);
        const ticked = shown.filter((one, at) =>
          places === "all" ? isPlain(one) : places.includes(at),
        );
        chosenIds = new Set(ticked.map(({ id }) => id));
      } else {
        await edit(session, edits, shown, step, typed);
        plan = await planOf(razor, gathered, edits);
      }
    } catch (error) {
      // A slip must not cost the answers so far.
      terminal.say(error instanceof UsageError ? error.message : words.problem(problemOf(error)));
    }
  }
  return { plan, shown: inView(plan), chosenIds };
}
