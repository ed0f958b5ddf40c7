import * as z from "zod";
import type { OtherVault } from "../ports/linked-files";
import { parseJson } from "../storage/json-store";
import { filterOf, filtersIn } from "./excluded-files";
import { unresolvedRule } from "./folder-rules";
import { isMarked } from "./note-marks";
import { privacyRulesShape } from "./rules";

const rulesSchema = z.object(privacyRulesShape);

/** Whether another vault that holds a note keeps it from such a model. In doubt it does. */
export function isWithheldBy(
  { path, settings, app }: OtherVault,
  text: string,
  toLocalModel: boolean,
): boolean {
  const { data: rules } = rulesSchema.safeParse(parseJson(settings ?? "{}"));
  const filters = filtersIn(app);
  if (!rules || !filters) return true;
  const folders = [...rules.exclusions.folders, ...(toLocalModel ? [] : rules.localOnlyFolders)];
  return (
    folders.some((rule) => unresolvedRule(rule).covers(path)) ||
    filters.some((filter) => filterOf(filter)(path)) ||
    isMarked(path, text, rules.exclusions)
  );
}
