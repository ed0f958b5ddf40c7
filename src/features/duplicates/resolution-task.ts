import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import { takingFrom } from "../../core/changes/file-modes";
import type { Razor } from "../../core/engine/razor";
import { estimateTokens } from "../../core/notes/token-estimate";
import { ProblemError } from "../../core/ports/problem";
import {
  isUncovered,
  type TaskContext,
  type TaskHandler,
  type TaskOutcome,
} from "../../core/queue/task-handler";
import { findMentions, type FileText } from "../../core/notes/relinking/mentions";
import { heldBodyOf, type HeldBody } from "./held/held-bodies";
import { memberSchema, openMember, pathsOf } from "./members";
import { mergeNotes } from "./merge/merge-notes";
import { PLACEMENT_CALL } from "./merge/question";
import { planRetirement, type Retirement } from "./retirement";

export const DEDUP_RESOLUTION = "DedupResolution";
export const TEXT_MERGE = "TextMerge";
export const DEDUP_KEEP = "DedupKeep";

export const resolutionSchema = z.object({
  keep: memberSchema,
  others: z.array(memberSchema).readonly(),
  /** The merged body, if it is given. */
  body: z.string().optional(),
});

/** The note that stays, and those that give way to it. */
export type Resolution = z.infer<typeof resolutionSchema>;

/** A note that gives way brings along the body that is held for it. */
type Giver = FileText & Partial<HeldBody>;

export async function readMembers(
  razor: Razor,
  { keep, others }: Resolution,
): Promise<[FileText, ...Giver[]]> {
  const open = async (other: Resolution["keep"]): Promise<Giver> => {
    const note = await openMember(razor.catalog, other);
    return (await heldBodyOf(razor, note)) ?? note;
  };
  return [await openMember(razor.catalog, keep), ...(await Promise.all(others.map(open)))];
}

/** Those of `others` that some model may not see, though it may see `kept`. */
async function morePrivate(
  { privacy }: Razor,
  kept: FileText,
  others: readonly FileText[],
): Promise<string[]> {
  const paths: string[] = [];
  for (const { path, text } of others)
    if (await privacy.isLessPrivate(kept, path, text)) paths.push(path);
  return paths;
}

/** The plan as a task's outcome, in which no note is more readable than those whose text it takes. */
async function outcomeOf(
  { vault }: Razor,
  { files: [kept, ...rest], takesFrom, losses }: Retirement,
  others: readonly Giver[],
): Promise<TaskOutcome> {
  const mode = others.find((other) => other.mode !== undefined)?.mode;
  const onDisk = new Map(others.map((other) => [other.path, other.onDisk]));
  const files = [
    await takingFrom(vault, takesFrom, mode === undefined ? kept : { ...kept, mode }),
    ...rest.map((edit) => ({ ...edit, before: onDisk.get(edit.path) ?? edit.before })),
  ];
  return {
    changes: { ...NO_CHANGES, files },
    supersedes: others.flatMap(({ taskId }) => taskId ?? []),
    // The history holds no sentences of the user's.
    result: { losses },
  };
}

/** What keeping one would change, on the vault as it is now. */
export async function planKeep(
  razor: Razor,
  [kept, ...others]: readonly [FileText, ...FileText[]],
): Promise<Retirement> {
  const mentions = await findMentions(razor, pathsOf(others));
  const withheld = await morePrivate(razor, kept, others);
  return planRetirement(kept, others, mentions, razor.settings.current.archiveFolder, withheld);
}

/** Keeps one note as it is. Uses no model, and changes nothing but links and aliases. */
export const keepTask = (razor: Razor): TaskHandler<Resolution> => ({
  taskType: DEDUP_KEEP,
  payload: resolutionSchema,
  needs: [],
  produces: "keep",
  serial: true,
  replans: true,

  async run(resolution) {
    const notes = await readMembers(razor, resolution);
    return outcomeOf(razor, await planKeep(razor, notes), notes.slice(1));
  },
});

/** Proposes a merge, for the user to review. The links are found again once they accept. */
async function proposeMerge(
  razor: Razor,
  resolution: Resolution,
  context: TaskContext,
): Promise<TaskOutcome> {
  const notes = await readMembers(razor, resolution);
  const [kept, ...others] = notes;
  /** Refuses a merge that would move text to where more models may see it. */
  const assertStaysPrivate = async (text: string): Promise<void> => {
    const [path] = await morePrivate(razor, { ...kept, text }, others);
    if (path !== undefined) throw new ProblemError({ code: "less-private", path, kept: kept.path });
  };
  // A given body may carry the tag that excludes. A model's merge is refused before it is paid for.
  if (resolution.body === undefined) await assertStaysPrivate(kept.text);
  const merge = await mergeNotes(razor, context, notes, resolution.body);
  const { text: merged, losesText } = merge;
  await assertStaysPrivate(merged);
  const mentions = await findMentions(razor, pathsOf(notes));
  const { archiveFolder } = razor.settings.current;
  const plan = planRetirement({ ...kept, merged, losesText }, others, mentions, archiveFolder);
  const losses = [...merge.losses, ...plan.losses];
  return {
    ...(await outcomeOf(razor, plan, others)),
    review: { path: kept.path, losses, drops: losses.some(isUncovered) },
    modelWrote: merge.rewrites ? (resolution.keep.nodeId ?? undefined) : undefined,
  };
}

/** Merges into a body that was written elsewhere. */
export const textMergeTask = (razor: Razor): TaskHandler<Resolution> => ({
  taskType: TEXT_MERGE,
  payload: resolutionSchema,
  needs: [],
  produces: "merge",
  replans: true,
  run: (resolution, context) => proposeMerge(razor, resolution, context),
});

/** Has a model say where the other notes' blocks belong in the kept one. */
export const mergeTask = (razor: Razor): TaskHandler<Resolution> => ({
  taskType: DEDUP_RESOLUTION,
  payload: resolutionSchema,
  needs: ["chat"],
  produces: "merge",
  replans: true,
  activity: "merge",
  largestCall: PLACEMENT_CALL,
  async workload(onDisk, resolution) {
    const [, ...others] = resolution ? await readMembers(razor, resolution) : [];
    const held = others.flatMap(({ taskId, text }) => (taskId ? text : []));
    const noteTokens = onDisk + estimateTokens(held.join(""));
    return { inputTokens: 700 + 1.1 * noteTokens, outputTokens: 50 + noteTokens / 5 };
  },
  sends: async (resolution) => pathsOf(await readMembers(razor, resolution)),
  run: (resolution, context) => proposeMerge(razor, resolution, context),
});
