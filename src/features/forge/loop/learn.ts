import * as z from "zod";
import { replyOf } from "../../../core/models/reply-schema";
import { hashJson } from "../../../core/storage/hash";
import { CAUSES, patternOf, type Cause, type DesignRule } from "../design-rules";
import { PROMPTS } from "../prompts";
import { isOverBudget } from "../run/workflow-run";
import { numbered, type ForgeAction } from "./bench";
import { outlineOf } from "./blueprint";
import { latestFailures, type FailureCase } from "./state";

const MOST_CLUSTERS = 4;

/** Where the reason for stopping settles the cause, the model's opinion is not taken. */
const CERTAIN_CAUSES: Partial<Record<string, Cause>> = {
  "not-granted": "permission",
  "no-route": "condition",
  "unusable-reply": "prompt",
};

const sentence = (description: string): z.ZodString =>
  z.string().trim().min(1).meta({ maxLength: 200, description });

const lessonSchema = z.object({
  cause: z.enum(CAUSES),
  rule: sentence("For any later design, in one sentence."),
  fix: sentence("For this workflow, in one sentence."),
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
  const clusters = clustersOf(latestFailures(state));
  if (!draft || clusters.length === 0) return {};
  const lessons = await bench.tryAsking({
    prompt: PROMPTS.forgeLearn,
    step: "rules",
    data: {
      workflow: outlineOf(draft),
      ...numbered(
        "failure",
        clusters,
        ({ 0: { signature, path, detail }, length }) =>
          `${signature}, in ${length} runs, after ${path.join(" > ")}. ${detail}`,
      ),
    },
    notes: [],
    ...replyOf(z.object(numbered("failure", clusters, () => lessonSchema))),
    maxOutputTokens: 1_500,
  });
  const rules = clusters.flatMap((cluster, place): DesignRule[] => {
    const lesson = lessons?.[`failure_${place + 1}`];
    if (!lesson) return [];
    const [{ signature, reason, path }] = cluster;
    const cause = isOverBudget(reason) ? "budget" : (CERTAIN_CAUSES[reason] ?? lesson.cause);
    const conditions = patternOf(draft, path.at(-1) ?? "", reason, cause);
    const fingerprints = [...new Set(cluster.map(({ fingerprint }) => fingerprint))];
    const evidence = [{ taskId: context.task.taskId, signature, fingerprints }];
    const id = hashJson([conditions, reason]).slice(0, 8);
    return [{ ...lesson, id, cause, conditions, evidence }];
  });
  return { wdr_updates: [...state.wdr_updates, ...rules] };
};
