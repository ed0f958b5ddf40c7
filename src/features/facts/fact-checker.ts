import { noteNameOf } from "../../core/notes/names";
import { passagesOf } from "../../core/notes/passages";
import { ProblemError } from "../../core/ports/problem";
import type { Job } from "../../core/queue/job";
import type { TaskLog } from "../../core/queue/task-log";
import { assertCheckable, claimsOf } from "./claims";
import { choiceIn, type EvidenceChoice } from "../../core/evidence/evidence-choice";
import type { FactPayload } from "./fact-task";
import { factReportSchema, type FactReport } from "./finding";
import { FACT_VERIFICATION, type FactParts } from "./parts";
import { assertRecordable, type FactStanding } from "./section";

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
  constructor(
    private readonly parts: FactParts,
    private readonly log: TaskLog,
  ) {}

  /** Works on any note, and has done nothing yet. */
  async verify(path: string, { selection, evidence }: FactCheckOptions = {}): Promise<FactJob> {
    const { catalog, settings } = this.parts;
    const { node, fault } = await catalog.find(path);
    if (fault) throw new ProblemError(fault);
    const text = await catalog.textAt(path);
    const claims = claimsOf(text, selection);
    assertCheckable(path, claims, selection !== undefined);
    assertRecordable(path, text);
    const payload: FactPayload = {
      path,
      nodeId: node?.nodeId ?? null,
      only: selection === undefined ? null : claims.map((claim) => claim.text),
      evidence: evidence ?? choiceIn(settings().evidence),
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
  async locate(path: string, claim: string): Promise<{ written: string; section: string | null }> {
    const note = (await this.parts.catalog.textAt(path)).replaceAll("\r\n", "\n");
    const written = claimsOf(note).find(({ text }) => text === claim)?.markdown ?? claim;
    const holder = passagesOf(note).find(({ start, end }) =>
      note.slice(start, end).includes(written),
    );
    return { written, section: holder?.name ?? null };
  }

  /** The HTML that a vendor wants shown beside a note's latest results. Only the history keeps it. */
  async suggestionsFor(path: string, { findings, checkedAt }: FactStanding): Promise<string[]> {
    if (!findings.some(({ sources }) => sources.some(({ quote }) => quote === null))) return [];
    const targetId = (await this.parts.catalog.find(path)).node?.nodeId ?? path;
    for await (const task of this.log.finished()) {
      if ((task.completedAt ?? checkedAt) < checkedAt) break;
      const isOurs = task.taskType === FACT_VERIFICATION && task.targetId === targetId;
      if (!isOurs || task.status !== "Completed") continue;
      return [...new Set((await this.reportOf(task.taskId))?.suggestions)];
    }
    return [];
  }

  /** Null until the task has completed. */
  async reportOf(taskId: string): Promise<FactReport | null> {
    return factReportSchema.safeParse(await this.log.resultOf(taskId)).data ?? null;
  }
}
