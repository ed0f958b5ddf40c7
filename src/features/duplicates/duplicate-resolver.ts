import * as z from "zod";
import { requiredBody } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { lossSchema, type Loss, type TaskHandler } from "../../core/queue/task-handler";
import type { TaskLog } from "../../core/queue/task-log";
import { compareNotes, type Comparison } from "./comparison";
import { rulingFollower, rulingOn } from "./distinctness";
import { memberOf } from "./members";
import type { DuplicateParts } from "./parts";
import {
  DEDUP_KEEP,
  DEDUP_RESOLUTION,
  keepTask,
  leftOutByKeep,
  mergeTask,
  planKeep,
  resolutionRequest,
  TEXT_MERGE,
  textMergeTask,
  type Resolution,
} from "./resolution-task";
import { assertRetirable, type Retirement } from "./retirement";
import type { Ruling } from "./ruling";
import { rulingRequest, rulingTask } from "./ruling-task";

export const duplicateTasks = (parts: DuplicateParts): TaskHandler[] => [
  mergeTask(parts),
  textMergeTask(parts),
  keepTask(parts),
  rulingTask(parts),
];

const resultSchema = z.object({ losses: z.array(lossSchema) });

function severalOf(paths: readonly string[]): string[] {
  const distinct = [...new Set(paths)];
  if (distinct.length < 2) throw new ProblemError({ code: "too-few-notes" });
  return distinct;
}

const mergeJob = (taskType: string, resolution: Resolution): Job => ({
  requests: [resolutionRequest(taskType, resolution)],
  follows: [resolution.keep, ...resolution.others].map(({ path }) => path),
});

/** The three ways out of a cluster. They work on any notes, clustered or not. */
export class DuplicateResolver {
  constructor(
    private readonly parts: DuplicateParts,
    private readonly log: TaskLog,
  ) {}

  compare(paths: readonly string[]): Promise<Comparison> {
    return compareNotes(this.parts, severalOf(paths));
  }

  /** The task ends up held for review. */
  async merge(keep: string, others: readonly string[]): Promise<Job> {
    return mergeJob(DEDUP_RESOLUTION, await this.resolution(keep, others));
  }

  /** As `merge`, with the merged body given and no model. */
  async mergeTo(keep: string, others: readonly string[], body: string): Promise<Job> {
    const payload = { ...(await this.resolution(keep, others)), body: requiredBody(keep, body) };
    return { ...mergeJob(TEXT_MERGE, payload), ...AT_ONCE };
  }

  async keep(keep: string, others: readonly string[]): Promise<Job> {
    return {
      requests: [resolutionRequest(DEDUP_KEEP, await this.resolution(keep, others))],
      ...AT_ONCE,
    };
  }

  /** What `keep` would change, and which links would lose their heading or block. */
  async planKeep(keep: string, others: readonly string[]): Promise<Retirement> {
    return planKeep(this.parts, await this.resolution(keep, others));
  }

  /** The same list for a merge or keep that has been written. What a merge dropped is in its review. */
  async lossesOf(taskId: string): Promise<Loss[]> {
    return resultSchema.safeParse(await this.log.resultOf(taskId)).data?.losses ?? [];
  }

  leftOutByKeep(keep: string, others: readonly string[]): Promise<Loss[]> {
    return this.resolution(keep, others).then((resolution) =>
      leftOutByKeep(this.parts, resolution),
    );
  }

  /** Rules that the notes within each set are different concepts. One task, so one undo. */
  async distinct(sets: readonly (readonly string[])[]): Promise<Job> {
    const rulings: Ruling[] = [];
    for (const paths of sets) rulings.push(await rulingOn(this.parts.catalog, severalOf(paths)));
    return this.rule(rulings, false);
  }

  /** Rules that no note in one folder duplicates a note in the other. */
  distinctFolders(a: string, b: string): Job {
    return this.rule([{ folders: [a, b] }], false);
  }

  rulings(): Ruling[] {
    return Object.values(this.parts.settings().distinctRulings);
  }

  /** The rulings that name all of these notes, even if they have moved since. */
  async rulingsOn(paths: readonly string[]): Promise<Ruling[]> {
    const pairs = paths.flatMap((a, at) => paths.slice(at + 1).map((b) => ({ a, b })));
    const follow = await rulingFollower(this.parts.catalog, pairs);
    const found: Ruling[] = [];
    for (const ruling of this.rulings()) {
      const notes = await follow(ruling);
      if (paths.every((path) => notes.has(path))) found.push(ruling);
    }
    return found;
  }

  forget(rulings: readonly Ruling[]): Job {
    if (rulings.length === 0) throw new ProblemError({ code: "ruling-not-found" });
    return this.rule(rulings, true);
  }

  private rule(rulings: readonly Ruling[], forget: boolean): Job {
    return {
      requests: rulings.length === 0 ? [] : [rulingRequest({ rulings, forget })],
      ...AT_ONCE,
    };
  }

  private async resolution(keep: string, others: readonly string[]): Promise<Resolution> {
    const { catalog, vault } = this.parts;
    const rest = await Promise.all(
      severalOf([keep, ...others])
        .slice(1)
        .map((path) => catalog.find(path)),
    );
    const kept = await catalog.find(keep);
    assertRetirable(kept, rest, await vault.symlinks());
    return { keep: memberOf(kept), others: [...new Set(rest)].map(memberOf) };
  }
}
