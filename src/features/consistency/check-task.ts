import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import type { TaskHandler } from "../../core/queue/task-handler";
import { reportOf, withinContext } from "./findings";
import { plainText } from "./guide-notes";
import { judge } from "./judge";
import { CONSISTENCY_CHECK, type ConsistencyParts } from "./parts";
import { ORIGINS } from "./report";
import { readSources } from "./sources";

const payloadSchema = z.object({
  path: z.string(),
  origin: z.enum(ORIGINS),
  summary: z.string(),
  map: z.string().optional(),
  principles: z.string().optional(),
  related: z.array(z.string()).readonly(),
  namesRelated: z.boolean().optional(),
});

export type CheckPayload = z.infer<typeof payloadSchema>;

/** Checks a note as it stands. Its result is the report. */
export const checkTask = (parts: ConsistencyParts): TaskHandler<CheckPayload> => ({
  taskType: CONSISTENCY_CHECK,
  payload: payloadSchema,
  needs: ["chat"],

  async sends(payload) {
    const { sources } = await readSources(parts, payload);
    return sources.length === 0 ? [] : [payload.path, ...sources.map(({ path }) => path)];
  },

  async run(payload, context) {
    const { path, origin, summary } = payload;
    const text = plainText(await parts.catalog.textAt(path));
    const subject = { path, text, summary, changed: null };
    const { sources, gaps } = withinContext(parts, subject, await readSources(parts, payload));
    const judgements = await judge(parts, context, subject, sources);
    return { changes: NO_CHANGES, result: reportOf(subject, origin, gaps, judgements) };
  },
});
