import { fileChanges } from "../../../core/changes/change-set";
import { takingFrom } from "../../../core/changes/file-modes";
import type { Razor } from "../../../core/engine/razor";
import { freePath } from "../../../core/notes/free-path";
import { addLinks } from "../../../core/notes/link-property";
import { toFileName } from "../../../core/notes/names";
import { nearestLanguage } from "../../../core/ports/language-tag";
import { joinPath, type FileEdit } from "../../../core/ports/vault";
import type { TaskRequest } from "../../../core/queue/task";
import type { TaskHandler } from "../../../core/queue/task-handler";
import type { ForgeStep, TraceEntry } from "../../../core/trace/events";
import { keepRules } from "../design-rules";
import { fitOf, measureAround } from "../note-fit";
import { PROMPTS } from "../prompts";
import { Bench, evidenceAtHand, FORGE, OutOfBudget, type ForgeAction } from "./bench";
import { auditStep, design, DESIGN_TOKENS, revise } from "./design";
import { ingest } from "./ingest";
import { learn } from "./learn";
import { packageNote } from "./package-note";
import { rehearse } from "./rehearse";
import { bestVersion, forgeStateSchema, notesBehind, type ForgeState } from "./state";
import { TRANSITIONS } from "./transitions";

/** Holds the id of the latest step to have finished, whose result is the blackboard. */
export const FORGE_STATE = "forge_state";

/** What a step does, and a guess at the tokens that it sends and receives besides any samples. */
type StepKind = Readonly<{ take: ForgeAction; input: number; output: number }>;

const STEPS: Readonly<Record<ForgeStep, StepKind>> = {
  ingest: { take: ingest, input: 600, output: 200 },
  design: { take: design, input: 1_300, output: 1_200 },
  audit: { take: auditStep, input: 0, output: 0 },
  rehearse: { take: rehearse, input: 10_000, output: 2_500 },
  learn: { take: learn, input: 2_500, output: 150 },
  revise: { take: revise, input: 1_600, output: 600 },
  package: { take: () => Promise.resolve({}), input: 0, output: 0 },
};

/** A rehearsal runs each sample twice, and about three steps read it each time. */
const SAMPLE_READINGS = 6;

const LABEL_CHARACTERS = 60;

export const stepRequest = (state: ForgeState, targetId: string): TaskRequest => ({
  taskType: FORGE,
  action: `forge-${state.step ?? ""}`,
  label: Array.from(state.request.replace(/\s+/g, " ")).slice(0, LABEL_CHARACTERS).join(""),
  targetId,
  payload: state,
});

export const workflowPath = ({ vault, settings }: Razor, name: string): Promise<string> =>
  freePath(vault, joinPath(settings.current.forge.folder, `${toFileName(name)}.md`));

async function packageOf(razor: Razor, state: ForgeState): Promise<FileEdit | null> {
  const best = state.stop_reason === "success" ? state.versions.at(-1) : bestVersion(state);
  if (!best) return null;
  const path = await workflowPath(razor, best.workflow.name);
  const notes = await measureAround(razor, state.samples);
  const fit = best.audit?.decision === "Pass" ? fitOf(razor, best.workflow, notes) : null;
  const text = packageNote(path, state, best, fit, nearestLanguage(razor.noteLanguage));
  // Only through a failure do words from the notes reach a revision, a reason or a rule.
  const sources = state.failure_cases.length > 0 ? notesBehind(state) : [];
  const after =
    sources.length > 0
      ? addLinks(await razor.catalog.index(), { path, text }, "sources", sources)
      : text;
  return { path, before: null, after };
}

function eventAfter(step: ForgeStep, state: ForgeState): TraceEntry {
  const stop = step === "package" && state.stop_reason;
  const runs = step === "rehearse" && state.versions.at(-1)?.simulation?.runs;
  return {
    type: "forge_step",
    severity: stop ? 3 : 2,
    payload: {
      ...{ step, iteration: state.iteration_count, next: state.step },
      ...(stop && { stop }),
      ...(runs && {
        rehearsals: { passed: runs.filter(({ passed }) => passed).length, runs: runs.length },
      }),
    },
  };
}

/** One step of the state machine. It queues the next, so a forge pauses, resumes and is budgeted like any group. */
export const forgeTask = (razor: Razor): TaskHandler<ForgeState> => ({
  taskType: FORGE,
  payload: forgeStateSchema,
  needs: ["chat"],
  sends: ({ samples }) => Promise.resolve(samples),
  consults: async ({ samples }) => (await evidenceAtHand(razor, samples[0]))?.services ?? [],
  largestCall: { prompt: PROMPTS.forgeDesign, extra: 10_000, reply: DESIGN_TOKENS },

  // As a sequel, it stands for a design and two rounds of rehearsal.
  workload(sampleTokens, state) {
    const steps: ForgeStep[] = state?.step
      ? [state.step]
      : ["design", "rehearse", "learn", "revise", "rehearse"];
    const readings = steps.filter((step) => step === "rehearse").length * SAMPLE_READINGS;
    return {
      inputTokens: steps.reduce((sum, step) => sum + STEPS[step].input, readings * sampleTokens),
      outputTokens: steps.reduce((sum, step) => sum + STEPS[step].output, 0),
    };
  },

  async run(begun, context) {
    const step = begun.step ?? "package";
    const bench = new Bench(razor, context, begun);
    const changed = await STEPS[step].take(bench).catch((error: unknown): Partial<ForgeState> => {
      if (error instanceof OutOfBudget) return { stop_reason: "budget_exhausted" };
      throw error;
    });
    const note = step === "package" ? await packageOf(razor, begun) : null;
    const state = TRANSITIONS[step]({
      ...begun,
      ...changed,
      spent_tokens: begun.spent_tokens + bench.spent,
      package_path: note?.path ?? null,
    });
    context.trace(eventAfter(step, state));
    return {
      changes: note
        ? fileChanges(await takingFrom(razor.vault, notesBehind(begun), note))
        : fileChanges(),
      result: state,
      next: state.step ? [stepRequest(state, context.task.targetId)] : [],
    };
  },

  async afterCompletion({ wdr_updates: known }, { taskId }) {
    const { wdr_updates } = forgeStateSchema.parse(await razor.log.resultOf(taskId));
    // Only what this step changed, so that a rule which the user has since removed stays removed.
    const changed = wdr_updates.filter(({ status }, place) => status !== known[place]?.status);
    await keepRules(razor, changed);
    await razor.records.set(FORGE_STATE, "latest", taskId);
    razor.notify("forge");
  },
});
