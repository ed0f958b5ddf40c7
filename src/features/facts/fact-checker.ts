import type { Correction } from "../../core/engine/hooks";
import type { Razor } from "../../core/engine/razor";
import { choiceIn, type EvidenceChoice } from "../../core/evidence/evidence-choice";
import { noteRevisedBy } from "../../core/evidence/revised-note";
import { noteNameOf } from "../../core/notes/names";
import { proseSectionsOf } from "../../core/notes/prose-sections";
import { ProblemError } from "../../core/ports/problem";
import type { Job } from "../../core/queue/job";
import type { TaskRecord } from "../../core/queue/task";
import { assertCheckable, claimsOf } from "./claims";
import { FACT_VERIFICATION, type FactPayload } from "./fact-task";
import { factReportSchema, type FactReport } from "./finding";
import { assertRecordable, factsIn, type NoteFacts } from "./section";

export interface FactCheckOptions {
  /** Text selected in the note. Each sentence that it touches is checked. */
  readonly selection?: string;
  /** Left out, it is the one in the settings. */
  readonly evidence?: EvidenceChoice;
}

/** Each claim costs one search and one model call. */
export type FactJob = Job & Readonly<{ claims: number }>;

/** Checks notes against the world. */
export class FactChecker {
  constructor(private readonly razor: Razor) {}

  /** Works on any note, and has done nothing yet. */
  async verify(path: string, { selection, evidence }: FactCheckOptions = {}): Promise<FactJob> {
    const { catalog, settings } = this.razor;
    const { node, fault } = await catalog.find(path);
    if (fault) throw new ProblemError(fault);
    (await catalog.index()).assertWritable(path);
    const text = await catalog.textAt(path);
    const claims = claimsOf(text, selection);
    assertCheckable(path, claims, selection !== undefined);
    assertRecordable(path, text);
    const payload: FactPayload = {
      path,
      nodeId: node?.nodeId ?? null,
      only: selection === undefined ? null : claims.map((claim) => claim.text),
      evidence: evidence ?? choiceIn(settings.current.evidence),
    };
    const request = {
      taskType: FACT_VERIFICATION,
      label: noteNameOf(path),
      targetId: node?.nodeId ?? path,
      nodeState: node?.nodeState,
      payload,
    };
    return { requests: [request], claims: claims.length };
  }

  /**
   * A claim as the note writes it, where a link can still be told and withheld, and the passage that
   * holds it, named as a revision names it.
   */
  async locate(path: string, claim: string): Promise<{ written: string; section?: string }> {
    const note = (await this.razor.catalog.textAt(path)).replaceAll("\r\n", "\n");
    const written = claimsOf(note).find(({ text }) => text === claim)?.markdown ?? claim;
    const holder = proseSectionsOf(note).find(({ start, end }) =>
      note.slice(start, end).includes(written),
    );
    return { written, section: holder?.name };
  }

  /** The HTML that a vendor wants shown beside a note's latest results. Only the history keeps it. */
  async suggestionsFor(path: string, { findings, checkedAt }: NoteFacts): Promise<string[]> {
    if (!findings.some(({ sources }) => sources.some(({ quote }) => quote === null))) return [];
    const targetId = (await this.razor.catalog.find(path)).node?.nodeId ?? path;
    for await (const task of this.razor.log.finished()) {
      if ((task.completedAt ?? checkedAt) < checkedAt) break;
      const isOurs = task.taskType === FACT_VERIFICATION && task.targetId === targetId;
      if (!isOurs || task.status !== "Completed") continue;
      return [...new Set((await this.reportOf(task.taskId))?.suggestions)];
    }
    return [];
  }

  /** The refuted claims that a revision took out. */
  async correctedBy(task: TaskRecord): Promise<Correction[]> {
    const note = await noteRevisedBy(this.razor, task);
    if (!note) return [];
    const written = new Map(claimsOf(note.before).map(({ text, markdown }) => [text, markdown]));
    const left = new Set(claimsOf(note.after).map(({ text }) => text));
    return (factsIn(note.before)?.findings ?? [])
      .filter(({ verdict, claim }) => verdict === "refuted" && !left.has(claim))
      .map(({ claim, sources: [source] }) => ({
        kind: "refuted",
        // In plain words, a link to a withheld note could no longer be told.
        before: written.get(claim) ?? "",
        after: note.added,
        ...(source && "path" in source
          ? { evidence: source.title, paths: [note.path, source.path] }
          : { evidence: source?.quote ?? source?.title }),
      }));
  }

  /** Null until the task has completed. */
  async reportOf(taskId: string): Promise<FactReport | null> {
    return factReportSchema.safeParse(await this.razor.log.resultOf(taskId)).data ?? null;
  }
}
