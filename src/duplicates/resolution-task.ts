import * as z from "zod";
import { NO_CHANGES } from "../changes/change-set";
import { noteNameOf } from "../notes/names";
import type { TaskRequest } from "../queue/task";
import type { TaskHandler } from "../queue/task-handler";
import { findMentions, type FileText } from "./links/mentions";
import { memberSchema, openMember } from "./members";
import { mergeNotes } from "./merge-notes";
import type { DuplicateParts } from "./parts";
import { planRetirement, type Retirement } from "./retirement";

export const DEDUP_RESOLUTION = "DedupResolution";
export const DEDUP_KEEP = "DedupKeep";

export const resolutionSchema = z.object({
  keep: memberSchema,
  others: z.array(memberSchema).readonly(),
});

/** The note that stays, and those that give way to it. */
export type Resolution = z.infer<typeof resolutionSchema>;

export const resolutionRequest = (how: "merge" | "keep", payload: Resolution): TaskRequest => ({
  taskType: how === "merge" ? DEDUP_RESOLUTION : DEDUP_KEEP,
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

/** What keeping one would change, on the vault as it is now. */
export async function planKeep(parts: DuplicateParts, resolution: Resolution): Promise<Retirement> {
  const [kept, ...others] = await readMembers(parts, resolution);
  const mentions = await findMentions(
    parts.vault,
    parts.clock,
    others.map(({ path }) => path),
  );
  return planRetirement(kept, others, mentions, parts.settings().archiveFolder);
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

/** Has a model merge the notes, for the user to review. The links are found again once they accept. */
export const mergeTask = (parts: DuplicateParts): TaskHandler<Resolution> => ({
  taskType: DEDUP_RESOLUTION,
  payload: resolutionSchema,
  needs: ["chat"],
  workload: (noteTokens) => ({
    inputTokens: 600 + noteTokens,
    outputTokens: 100 + 0.75 * noteTokens,
  }),
  replans: true,
  sends: async (resolution) => (await readMembers(parts, resolution)).map(({ path }) => path),

  async run(resolution, context) {
    const { vault, clock, settings } = parts;
    const notes = await readMembers(parts, resolution);
    const [kept, ...others] = notes;
    const merge = await mergeNotes(parts, context, notes);
    const mentions = await findMentions(
      vault,
      clock,
      notes.map(({ path }) => path),
    );
    const plan = planRetirement(
      { ...kept, merged: merge.text },
      others,
      mentions,
      settings().archiveFolder,
    );
    const losses = [...merge.losses, ...plan.losses];
    return {
      changes: { ...NO_CHANGES, files: plan.files },
      review: { path: kept.path, losses, drops: merge.drops },
      modelWrote: merge.rewrites ? (resolution.keep.nodeId ?? undefined) : undefined,
      // The history holds no sentences of the user's.
      result: { losses: plan.losses },
    };
  },
});
