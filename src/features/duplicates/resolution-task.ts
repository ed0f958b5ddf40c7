import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { noteNameOf } from "../../core/notes/names";
import { ProblemError } from "../../core/ports/problem";
import type { Job } from "../../core/queue/job";
import {
  changesFact,
  type Loss,
  type TaskContext,
  type TaskHandler,
  type TaskOutcome,
} from "../../core/queue/task-handler";
import { findMentions, type FileText } from "./links/mentions";
import { memberSchema, openMember } from "./members";
import { findLosses } from "./merge/losses";
import { mergeNotes } from "./merge/merge-notes";
import { PLACEMENT_CALL } from "./merge/question";
import { inUnits } from "./merge/units";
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

export const resolutionJob = (taskType: string, payload: Resolution): Job => {
  const { path, nodeId } = payload.keep;
  return { requests: [{ taskType, label: noteNameOf(path), targetId: nodeId ?? path, payload }] };
};

async function readMembers(
  { catalog }: Razor,
  { keep, others }: Resolution,
): Promise<[FileText, ...FileText[]]> {
  return [
    await openMember(catalog, keep),
    ...(await Promise.all(others.map((other) => openMember(catalog, other)))),
  ];
}

/** Those of `others` that some model may not see, though it may see `kept`. */
async function morePrivate(
  { privacy }: Razor,
  kept: FileText,
  others: readonly FileText[],
): Promise<string[]> {
  const paths: string[] = [];
  for (const { path } of others) if (await privacy.isLessPrivate(kept, path)) paths.push(path);
  return paths;
}

/** Refuses a merge that would move text to where more models may see it. */
async function assertStaysPrivate(
  razor: Razor,
  kept: FileText,
  others: readonly FileText[],
): Promise<void> {
  const [path] = await morePrivate(razor, kept, others);
  if (path !== undefined) throw new ProblemError({ code: "less-private", path, kept: kept.path });
}

/** What keeping one would change, on the vault as it is now. */
export async function planKeep(razor: Razor, resolution: Resolution): Promise<Retirement> {
  const [kept, ...others] = await readMembers(razor, resolution);
  const mentions = await findMentions(
    razor,
    others.map(({ path }) => path),
  );
  const withheld = await morePrivate(razor, kept, others);
  return planRetirement(kept, others, mentions, razor.settings.current.archiveFolder, withheld);
}

/** The sentences that only the notes which give way have. They stay in the archive. */
export async function leftOutByKeep(razor: Razor, resolution: Resolution): Promise<Loss[]> {
  const [kept, ...others] = await readMembers(razor, resolution);
  const losses = findLosses(
    others.map((other) => inUnits(other)),
    inUnits(kept),
    new Map(),
  );
  return losses.flat().filter(({ kind }) => kind === "text");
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
    const { files, losses } = await planKeep(razor, resolution);
    return { changes: { ...NO_CHANGES, files }, result: { losses } };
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
  // A given body may carry the tag that excludes. A model's merge is refused before it is paid for.
  if (resolution.body === undefined) await assertStaysPrivate(razor, kept, others);
  const merge = await mergeNotes(razor, context, notes, resolution.body);
  const { text: merged, losesText } = merge;
  await assertStaysPrivate(razor, { ...kept, text: merged }, others);
  const mentions = await findMentions(
    razor,
    notes.map(({ path }) => path),
  );
  const { archiveFolder } = razor.settings.current;
  const plan = planRetirement({ ...kept, merged, losesText }, others, mentions, archiveFolder);
  const losses = [...merge.losses, ...plan.losses];
  return {
    changes: { ...NO_CHANGES, files: plan.files },
    review: { path: kept.path, losses, drops: losses.some(changesFact) },
    modelWrote: merge.rewrites ? (resolution.keep.nodeId ?? undefined) : undefined,
    // The history holds no sentences of the user's.
    result: { losses: plan.losses },
  };
}

/** Has a model say where the other notes' blocks belong in the kept one. */
export const mergeTask = (razor: Razor): TaskHandler<Resolution> => ({
  taskType: DEDUP_RESOLUTION,
  payload: resolutionSchema,
  needs: ["chat"],
  produces: "merge",
  activity: "merge",
  largestCall: PLACEMENT_CALL,
  workload: (noteTokens) => ({
    inputTokens: 700 + 1.1 * noteTokens,
    outputTokens: 50 + noteTokens / 5,
  }),
  replans: true,
  sends: async (resolution) => (await readMembers(razor, resolution)).map(({ path }) => path),
  run: (resolution, context) => proposeMerge(razor, resolution, context),
});

/** Merges into a body that was written elsewhere. */
export const textMergeTask = (razor: Razor): TaskHandler<Resolution> => ({
  taskType: TEXT_MERGE,
  payload: resolutionSchema,
  needs: [],
  produces: "merge",
  replans: true,
  run: (resolution, context) => proposeMerge(razor, resolution, context),
});
