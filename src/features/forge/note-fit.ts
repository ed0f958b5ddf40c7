import type { Razor } from "../../core/engine/razor";
import { onProblem } from "../../core/ports/problem";
import { folderOf } from "../../core/ports/vault";
import type { WorkflowDraft } from "./contract";
import { readNote } from "./run/reading-tools";
import { fitIn, largestOf, sizedFor, sizeOf, type NoteSize } from "./sizing";
import { profileOf, WORKFLOW_RUN } from "./step-models";

export type MeasuredNote = NoteSize & Readonly<{ path: string }>;

/** Of more notes than this, an even spread is measured. */
const MOST_MEASURED = 1_000;

/** As a step would be shown them. One that cannot be read is left out, for its own run to report. */
export async function measure(
  { catalog }: Razor,
  paths: readonly string[],
  selection: string | null = null,
): Promise<MeasuredNote[]> {
  const notes: MeasuredNote[] = [];
  for (const path of paths) {
    const text = await catalog.textAt(path).catch(onProblem(null));
    if (text !== null) notes.push({ path, ...sizeOf(readNote({ path, text }, selection).text) });
  }
  return notes;
}

/** The notes that a forged workflow is likely to meet: those in its samples' folders or, with no sample, any. */
export async function measureAround(
  razor: Razor,
  samples: readonly string[],
): Promise<MeasuredNote[]> {
  const index = await razor.catalog.index();
  const folders = samples.length > 0 ? [...new Set(samples.map(folderOf))] : [""];
  const all = folders.flatMap((folder) => index.pathsIn(folder));
  const stride = Math.ceil(all.length / MOST_MEASURED);
  return measure(razor, [...new Set([...samples, ...all.filter((_, at) => at % stride === 0)])]);
}

/** Which notes a workflow may refuse, told before anything is spent. */
export interface NoteFit {
  /** The paths of those that are too long for its budgets. */
  readonly overBudget: readonly string[];
  /** Of those that no budget would help, since a step's model cannot read so much. */
  readonly overContext: readonly string[];
  /** The tokens for a run with which none is over budget. */
  readonly enough: number;
}

function verdictsOn(
  razor: Razor,
  draft: WorkflowDraft,
  notes: readonly MeasuredNote[],
): Record<"fits" | "budget" | "model", MeasuredNote[]> {
  const fit = fitIn(draft, (step) => profileOf(razor, WORKFLOW_RUN, step).contextTokens);
  const verdicts: ReturnType<typeof verdictsOn> = { fits: [], budget: [], model: [] };
  for (const note of notes) verdicts[fit(note)].push(note);
  return verdicts;
}

/** Sized for the longest of these notes that its models can read, and within `limit` if there is one. */
export function sizedForNotes(
  razor: Razor,
  draft: WorkflowDraft,
  notes: readonly MeasuredNote[],
  limit?: number,
): WorkflowDraft {
  const { fits, budget } = verdictsOn(razor, draft, notes);
  return sizedFor(draft, largestOf([...fits, ...budget]), limit);
}

export function fitOf(razor: Razor, draft: WorkflowDraft, notes: readonly MeasuredNote[]): NoteFit {
  const { budget, model } = verdictsOn(razor, draft, notes);
  return {
    overBudget: budget.map(({ path }) => path),
    overContext: model.map(({ path }) => path),
    enough: sizedForNotes(razor, draft, notes).budgets.tokens ?? 0,
  };
}
