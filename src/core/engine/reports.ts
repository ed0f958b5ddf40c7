import { compare, type Comparison } from "../expression/compare";
import { explain, type Explanation } from "../expression/explanation";
import { checkExport, exportOf, type ExportFault, type Manifest } from "../expression/export";
import type { Trace } from "../expression/trace-view";
import { timestamp } from "../ports/clock";
import type { DataFiles } from "../ports/data-files";
import { ProblemError } from "../ports/problem";
import { queuedEvent } from "../queue/journal";
import type { TraceEvent } from "../trace/events";
import type { Razor } from "./razor";

/** In the plugin's folder, where no note is. */
export const EXPORTS_FOLDER = "exports";

/** Somewhere to put exports, or to find one. */
export type ExportPlace = Readonly<{ files: Pick<DataFiles, "read" | "write">; folder: string }>;

const inside = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** Accounts for a task or a group, finished or not, from its trace alone. Calls no model. */
export class Reports {
  constructor(private readonly razor: Razor) {}

  async explain(id: string, language = this.razor.options.language): Promise<Explanation> {
    return explain(await this.traceOf(id), language);
  }

  /** Resolves to the new folder's path within `place.files`. */
  async export(
    id: string,
    { files, folder }: ExportPlace = { files: this.razor.host.data, folder: EXPORTS_FOLDER },
    language = this.razor.options.language,
  ): Promise<Readonly<{ path: string; manifest: Manifest }>> {
    const made = exportOf(await this.traceOf(id), language, timestamp(this.razor.clock));
    const path = inside(folder, made.folderName);
    for (const [name, text] of made.files) await files.write(inside(path, name), text);
    return { path, manifest: made.manifest };
  }

  /** Empty when the export is as it was written. */
  checkExport(
    folder: string,
    files: ExportPlace["files"] = this.razor.host.data,
  ): Promise<ExportFault[]> {
    return checkExport((name) => files.read(inside(folder, name)));
  }

  async compare(a: string, b: string): Promise<Comparison> {
    return compare(await this.traceOf(a), await this.traceOf(b), timestamp(this.razor.clock));
  }

  private async traceOf(id: string): Promise<Trace> {
    const traces: (readonly TraceEvent[])[] = [];
    for (const task of await this.razor.log.tasksOf(id)) {
      const trace = await this.razor.log.traceOf(task.taskId);
      traces.push(trace.length > 0 ? trace : [queuedEvent(task)]);
    }
    if (traces.length === 0) throw new ProblemError({ code: "task-not-found", taskId: id });
    return { id, events: traces.flat() };
  }
}
