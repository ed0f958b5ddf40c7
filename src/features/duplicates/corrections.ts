import type { Correction } from "../../core/engine/hooks";
import type { Razor } from "../../core/engine/razor";
import { goesBy } from "../../core/notes/concept-names";
import { noteNameOf } from "../../core/notes/names";
import type { TaskRecord } from "../../core/queue/task";
import { DEDUP_KEEP, DEDUP_RESOLUTION, resolutionSchema, TEXT_MERGE } from "./resolution-task";
import { namesIn } from "./ruling";
import { DISTINCT_RULING, rulingsSchema } from "./ruling-task";

/** What a merge, a keep or a ruling that has just completed set right. */
export async function correctionsIn(
  { catalog }: Razor,
  { taskType }: TaskRecord,
  payload: unknown,
): Promise<Correction[]> {
  if (taskType === DISTINCT_RULING) {
    const { rulings, forget } = rulingsSchema.parse(payload);
    const paths = rulings.flatMap(namesIn).filter((name) => name.endsWith(".md"));
    return forget ? [] : [{ kind: "distinct", paths }];
  }
  if (![DEDUP_RESOLUTION, TEXT_MERGE, DEDUP_KEEP].includes(taskType)) return [];
  const { keep, others } = resolutionSchema.parse(payload);
  const kept = (await catalog.index()).at(keep.path);
  // Only names that the kept note now has: a more private note's is not passed on.
  const before = others
    .map(({ path }) => noteNameOf(path))
    .filter((name) => kept && goesBy(kept, name))
    .join(", ");
  return before === "" ? [] : [{ kind: "merge", before, paths: [keep.path] }];
}
