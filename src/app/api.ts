import type { Comparison } from "../core/expression/compare";
import type { Explanation } from "../core/expression/explanation";
import type { ExportFault, Manifest } from "../core/expression/export";
import type { Language, NodeType } from "../core/notes/node-types";
import type { Job } from "../core/queue/job";
import type { Estimate } from "../core/budget/estimator";
import type { Razor } from "../core/engine/razor";
import type { SpendingStatus } from "../core/budget/spending";

/** A job, named as on the command line. Notes are given by path. */
export type EstimateRequest = Readonly<
  | { command: "create"; concepts: readonly string[]; type?: NodeType; stub?: boolean }
  | { command: "generate" | "deepen" | "verify" | "check"; note: string }
  | { command: "revise"; note: string; instruction: string }
  | { command: "merge"; keep: string; others: readonly string[] }
>;

/**
 * For other plugins and scripts: see docs/reports.md. Nothing here calls a model or changes a note. An id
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

function jobFor(razor: Razor, request: EstimateRequest): Job | Promise<Job> {
  switch (request.command) {
    case "create":
      return razor.authoring.createFromPhrases(request.concepts, {
        nodeType: request.type,
        stubOnly: request.stub,
      });
    case "generate":
      return razor.editing.generate(request.note);
    case "deepen":
      return razor.authoring.deepen(request.note);
    case "verify":
      return razor.facts.verify(request.note);
    case "check":
      return razor.consistency.check(request.note);
    case "revise":
      return razor.editing.revise(request.note, request);
    case "merge":
      return razor.resolver.merge(request.keep, request.others);
    default:
      throw new TypeError("estimate() does not know this command");
  }
}

export const apiOf = (razor: Razor): RazorApi => ({
  version: 1,
  estimate: async (request) => razor.jobs.estimate(await jobFor(razor, request)),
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
