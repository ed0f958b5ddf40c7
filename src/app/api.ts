import { jobOf } from "../core/commands/run-command";
import type { Estimate } from "../core/engine/estimator";
import type { Razor } from "../core/engine/razor";
import type { SpendingStatus } from "../core/engine/spending";
import type { Comparison } from "../core/expression/compare";
import type { Explanation } from "../core/expression/explanation";
import type { ExportFault, Manifest } from "../core/expression/export";
import type { Language } from "../core/ports/language";
import { COMMANDS } from "./product";

/** A command that queues work, with its arguments and flags by name. Notes are given by path. */
export type EstimateRequest = Readonly<{ command: string } & Record<string, unknown>>;

/**
 * For other plugins and scripts: see docs/reference/scripting.md. Nothing here calls a model or changes a note. An id
 * is a task's or a group's. An expected failure rejects with an error whose `problem.code` names it.
 */
export interface RazorApi {
  /** Later versions only add to it. */
  readonly version: 1;
  estimate(request: EstimateRequest): Promise<Estimate>;
  explain(id: string, language?: Language): Promise<Explanation>;
  /** `path` is the new folder, within the plugin's own. */
  export(id: string, language?: Language): Promise<Readonly<{ path: string; manifest: Manifest }>>;
  /** Takes such a path. Empty when the export is as it was written. */
  checkExport(path: string): Promise<ExportFault[]>;
  compare(a: string, b: string): Promise<Comparison>;
  spending(): Promise<SpendingStatus>;
  /** The ids of the latest finished tasks, newest first. */
  recentTasks(limit?: number): Promise<string[]>;
}

async function estimate(
  razor: Razor,
  { command: name, ...input }: EstimateRequest,
): Promise<Estimate> {
  const command = COMMANDS.find((one) => one.name === name);
  if (!command?.job) throw new TypeError("estimate() does not know this command");
  return razor.jobs.estimate(await jobOf(command, input, razor));
}

export const apiOf = (razor: Razor): RazorApi => ({
  version: 1,
  estimate: (request) => estimate(razor, request),
  explain: (id, language) => razor.reports.explain(id, language),
  export: (id, language) => razor.reports.export(id, undefined, language),
  checkExport: (path) => razor.reports.checkExport(path),
  compare: (a, b) => razor.reports.compare(a, b),
  spending: () => razor.spending.status(),
  async recentTasks(limit = 20) {
    const ids: string[] = [];
    for await (const { taskId } of razor.log.finished()) {
      if (ids.length >= limit) break;
      ids.push(taskId);
    }
    return ids;
  },
});
