import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import { noteNameOf } from "../../core/notes/names";
import { ProblemError } from "../../core/ports/problem";
import type { TaskRequest } from "../../core/queue/task";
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
import { inUnits } from "./merge/units";
import type { DuplicateParts } from "./parts";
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

export const resolutionRequest = (taskType: string, payload: Resolution): TaskRequest => ({
  taskType,
  label: noteNameOf(payload.keep.path),
  targetId: payload.keep.nodeId ?? payload.keep.path,
  payload,
});

async function readMembers(
  { catalog }: DuplicateParts,
  { keep, others }: Resolution,
): Promise<[FileText, ...FileText[]]> {
  return [
    await openMember(catalog, keep),
    ...(await Promise.all(others.map((other) => openMember(catalog, other)))),
  ];
}

/** Those of `others` that some model may not see, though it may see `kept`. */
async function morePrivate(
  { privacy }: DuplicateParts,
  kept: FileText,
  others: readonly FileText[],
): Promise<string[]> {
  const paths: string[] = [];
  for (const { path } of others) if (await privacy.isLessPrivate(kept, path)) paths.push(path);
  return paths;
}

/** Refuses a merge that would move text to where more models may see it. */
async function assertStaysPrivate(
  parts: DuplicateParts,
  kept: FileText,
  others: readonly FileText[],
): Promise<void> {
  const [path] = await morePrivate(parts, kept, others);
  if (path !== undefined) throw new ProblemError({ code: "less-private", path, kept: kept.path });
}

/** What keeping one would change, on the vault as it is now. */
export async function planKeep(parts: DuplicateParts, resolution: Resolution): Promise<Retirement> {
  const [kept, ...others] = await readMembers(parts, resolution);
  const mentions = await findMentions(
    parts.vault,
    parts.clock,
    others.map(({ path }) => path),
  );
  const { archiveFolder } = parts.settings();
  return planRetirement(
    kept,
    others,
    mentions,
    archiveFolder,
    await morePrivate(parts, kept, others),
  );
}

/** The sentences that only the notes which give way have. They stay in the archive. */
export async function leftOutByKeep(
  parts: DuplicateParts,
  resolution: Resolution,
): Promise<Loss[]> {
  const [kept, ...others] = await readMembers(parts, resolution);
  const losses = findLosses(
    others.map((other) => inUnits(other)),
    inUnits(kept),
    new Map(),
  );
  return losses.flat().filter(({ kind }) => kind === "text");
}

/** Keeps one note as it is. Uses no model, and changes nothing but links and aliases. */
export const keepTask = (parts: DuplicateParts): TaskHandler<Resolution> => ({
  taskType: DEDUP_KEEP,
  payload: resolutionSchema,
  needs: [],
  serial: true,
  replans: true,

  async run(resolution) {
    const { files, losses } = await planKeep(parts, resolution);
    return { changes: { ...NO_CHANGES, files }, result: { losses } };
  },
});

/** Proposes a merge, for the user to review. The links are found again once they accept. */
async function proposeMerge(
  parts: DuplicateParts,
  resolution: Resolution,
  context: TaskContext,
): Promise<TaskOutcome> {
  const { vault, clock, settings } = parts;
  const notes = await readMembers(parts, resolution);
  const [kept, ...others] = notes;
  // A given body may carry the tag that excludes. A model's merge is refused before it is paid for.
  if (resolution.body === undefined) await assertStaysPrivate(parts, kept, others);
  const {
    text: merged,
    losesText,
    ...merge
  } = await mergeNotes(parts, context, notes, resolution.body);
  await assertStaysPrivate(parts, { ...kept, text: merged }, others);
  const mentions = await findMentions(
    vault,
    clock,
    notes.map(({ path }) => path),
  );
  const plan = planRetirement(
    { ...kept, merged, losesText },
    others,
    mentions,
    settings().archiveFolder,
  );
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
export const mergeTask = (parts: DuplicateParts): TaskHandler<Resolution> => ({
  taskType: DEDUP_RESOLUTION,
  payload: resolutionSchema,
  needs: ["chat"],
  workload: (noteTokens) => ({
    inputTokens: 700 + 1.1 * noteTokens,
    outputTokens: 50 + noteTokens / 5,
  }),
  replans: true,
  sends: async (resolution) => (await readMembers(parts, resolution)).map(({ path }) => path),
  run: (resolution, context) => proposeMerge(parts, resolution, context),
});

/** Merges into a body that was written elsewhere. */
export const textMergeTask = (parts: DuplicateParts): TaskHandler<Resolution> => ({
  taskType: TEXT_MERGE,
  payload: resolutionSchema,
  needs: [],
  replans: true,
  run: (resolution, context) => proposeMerge(parts, resolution, context),
});
