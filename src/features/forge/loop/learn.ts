import * as z from "zod";
import { checkWith, objectOf } from "../../../core/models/reply-schema";
import { hashJson } from "../../../core/storage/hash";
import { CAUSES, patternOf, type Cause, type DesignRule } from "../design-rules";
import type { ForgeAction } from "./bench";
import { outlineOf } from "./blueprint";
import type { FailureCase } from "./state";

const MOST_CLUSTERS = 4;

/** Where the reason for stopping settles the cause, the model's opinion is not taken. */
const CERTAIN_CAUSES: Partial<Record<string, Cause>> = {
  "token-budget": "budget",
  "step-budget": "budget",
  "tool-budget": "budget",
  "turn-budget": "budget",
  timeout: "budget",
  "not-granted": "permission",
  "no-route": "condition",
  "unusable-reply": "prompt",
};

const LESSON = objectOf({
  cause: { type: "string", enum: [...CAUSES] },
  rule: {
    type: "string",
    minLength: 1,
    maxLength: 200,
    description: "For any later design, in one sentence.",
  },
  fix: {
    type: "string",
    minLength: 1,
    maxLength: 200,
    description: "For this workflow, in one sentence.",
  },
});

const lessonSchema = z.object({
  cause: z.enum(CAUSES),
  rule: z.string().trim().min(1),
  fix: z.string().trim().min(1),
});

type Cluster = readonly [FailureCase, ...FailureCase[]];

/** By signature, the largest first. */
function clustersOf(failures: readonly FailureCase[]): Cluster[] {
  const clusters = new Map<string, Cluster>();
  for (const failure of failures)
    clusters.set(failure.signature, [failure, ...(clusters.get(failure.signature) ?? [])]);
  return [...clusters.values()].sort((a, b) => b.length - a.length).slice(0, MOST_CLUSTERS);
}

/** Step E. The model sees how runs ended and never a note, so a rule can go to any later forge. */
export const learn: ForgeAction = async (bench) => {
  const { state, context } = bench;
  const { current_workflow: draft } = state;
  const clusters = clustersOf(
    state.failure_cases.filter(({ version }) => version === state.versions.length),
  );
  if (!draft || clusters.length === 0) return {};
  const each = <T>(valueOf: (cluster: Cluster) => T): Record<string, T> =>
    Object.fromEntries(
      clusters.map((cluster, place) => [`failure_${place + 1}`, valueOf(cluster)]),
    );
  const lessons = await bench.tryAsking({
    prompt: "forgeLearn",
    step: "rules",
    data: {
      workflow: outlineOf(draft),
      ...each(
        ({ 0: { signature, path, detail }, length }) =>
          `${signature}, in ${length} runs, after ${path.join(" > ")}. ${detail}`,
      ),
    },
    notes: [],
    schema: objectOf(each(() => LESSON)),
    check: checkWith(z.object(each(() => lessonSchema))),
    maxOutputTokens: 1_500,
  });
  const rules = clusters.flatMap((cluster, place): DesignRule[] => {
    const lesson = lessons?.[`failure_${place + 1}`];
    if (!lesson) return [];
    const [{ signature, reason, path }] = cluster;
    const cause = CERTAIN_CAUSES[reason] ?? lesson.cause;
    const conditions = patternOf(draft, path.at(-1) ?? "", reason, cause);
    const fingerprints = [...new Set(cluster.map(({ fingerprint }) => fingerprint))];
    return [
      {
        ...lesson,
        id: hashJson([conditions, reason]).slice(0, 8),
        cause,
        conditions,
        evidence: [{ taskId: context.task.taskId, signature, fingerprints }],
      },
    ];
  });
  return { wdr_updates: [...state.wdr_updates, ...rules] };
};
