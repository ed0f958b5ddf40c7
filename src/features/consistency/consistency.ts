import type { Razor } from "../../core/engine/razor";
import { findNodes, isTopLevel } from "../../core/notes/markdown";
import { noteNameOf } from "../../core/notes/names";
import { sentencesOf } from "../../core/notes/sentences";
import { optionalText } from "../../core/notes/typed-text";
import { onProblem, ProblemError } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import type { CheckPayload } from "./check-task";
import { DEFAULT_PAIR_LIMIT, planContradictions, type ContradictionPlan } from "./contradictions";
import { bodyOf } from "./guide-notes";
import { GUIDE_SCAFFOLD, MAP_ENTRY, type EntryPayload } from "./guide-tasks";
import { relatedTo } from "./related";
import {
  CONSISTENCY_CHECK,
  reportSchema,
  SUMMARY_CHARACTERS,
  warnsOf,
  type ConsistencyReport,
} from "./report";
import { guidePaths } from "./sources";

const STATE = "consistency_state";
const ASKED_ABOUT_MAP = "asked about the map";

/** Checks notes against the user's own. A method that returns a `Job` has done nothing yet. */
export class Consistency {
  constructor(private readonly razor: Razor) {}

  /** Works on any note, and writes none. Notes are given by path; `reportOf` has the outcome. */
  async check(path: string, options: Partial<Omit<CheckPayload, "path">> = {}): Promise<Job> {
    const { origin = "update", map, principles } = options;
    const summary = options.summary?.trim() ?? "";
    if (Array.from(summary).length > SUMMARY_CHARACTERS) {
      throw new ProblemError({ code: "summary-too-long", limit: SUMMARY_CHARACTERS });
    }
    const { node } = await this.razor.catalog.find(path);
    (await this.razor.catalog.index()).assertWritable(path);
    const related = options.related ?? (await relatedTo(this.razor, [path]));
    const payload: CheckPayload = {
      path,
      origin,
      summary,
      map,
      principles,
      related,
      ...(options.related && { namesRelated: true }),
    };
    const request = { label: noteNameOf(path), targetId: node?.nodeId ?? path, payload };
    return { requests: [{ ...request, taskType: CONSISTENCY_CHECK }], ...AT_ONCE };
  }

  /** The report of a finished check. Null for any other task. */
  async reportOf(taskId: string): Promise<ConsistencyReport | null> {
    return reportSchema.safeParse(await this.razor.log.resultOf(taskId)).data ?? null;
  }

  /** The paths of the map and principles notes. Null for one that does not exist. */
  async guides(): Promise<Record<"map" | "principles", string | null>> {
    return guidePaths(this.razor, await this.razor.catalog.index());
  }

  /** Where the principles are, or would be. */
  async principlesPath(): Promise<string> {
    const { principlesNote } = this.razor.settings.current.consistency;
    return (await this.guides()).principles ?? `${principlesNote}.md`;
  }

  scaffold(): Job {
    const { mapNote, principlesNote } = this.razor.settings.current.consistency;
    const label = [mapNote, principlesNote].map(noteNameOf).join(", ");
    const request = { taskType: GUIDE_SCAFFOLD, label, targetId: GUIDE_SCAFFOLD, payload: null };
    return { requests: [request], ...AT_ONCE };
  }

  /** Having no map, or no principles, is no warning from now on. */
  silence(): Promise<void> {
    return this.razor.settings.update((settings) => ({
      ...settings,
      consistency: { ...settings.consistency, warnWhenUnset: false },
    }));
  }

  /**
   * Whether to ask with this report if the user wants a map and principles. It is so for one report
   * only. The question is never worth holding up or failing a review for.
   */
  async takeMapQuestion(report: ConsistencyReport): Promise<boolean> {
    const { records, queue } = this.razor;
    const take = async (): Promise<boolean> => {
      if ((await records.get(STATE, ASKED_ABOUT_MAP)) || (await queue.isBusyElsewhere()))
        return false;
      await queue.withVaultLock(() => records.set(STATE, ASKED_ABOUT_MAP, true));
      return true;
    };
    return warnsOf(report, "no-map") && (await take().catch(onProblem(false)));
  }

  /** A line to offer for the map: the node's definition, or else the note's first sentence. */
  async summaryOf(path: string): Promise<string> {
    const { catalog } = this.razor;
    const definition = (await catalog.find(path)).node?.definition;
    if (definition) return definition;
    const body = bodyOf(await catalog.textAt(path));
    const first = findNodes(body, ["Paragraph"]).find(isTopLevel);
    const paragraph = first ? body.slice(first.from, first.to).replaceAll("\n", " ") : "";
    return sentencesOf(paragraph)[0]?.text ?? "";
  }

  /** `mapPath` is left out for the map of the settings. */
  async addToMap(path: string, summary: string, mapPath?: string): Promise<Job> {
    const entry = optionalText(summary);
    const map = mapPath ?? (await this.guides()).map;
    if (map === null) {
      const name = this.razor.settings.current.consistency.mapNote;
      throw new ProblemError({ code: "no-map-note", name });
    }
    const payload: EntryPayload = { path, map, summary: entry };
    const request = { taskType: MAP_ENTRY, label: noteNameOf(path), targetId: map, payload };
    return { requests: [request], ...AT_ONCE };
  }

  /** Brings the similarity index up to date. With no feature to do that, notes are paired by their words. */
  async scan(): Promise<void> {
    if ((await this.razor.gather("scan")).length > 0) return;
    await this.razor.privacy.look();
    await this.razor.similarity.refresh();
  }

  /** Scan first: the pairs come from the similarity index. */
  contradictions(limit = DEFAULT_PAIR_LIMIT): Promise<ContradictionPlan> {
    return planContradictions(this.razor, limit);
  }
}
