import * as z from "zod";
import type { Razor } from "../../core/engine/razor";
import { noteNameOf } from "../../core/notes/names";
import { requiredBody } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { lossSchema, type Loss } from "../../core/queue/task-handler";
import { compareNotes, type NoteComparison } from "./comparison";
import { asNamedNow, followRulings, rulingBetween, rulingOn } from "./distinctness";
import { memberOf, pathsOf } from "./members";
import { findLosses } from "./merge/losses";
import { inUnits } from "./merge/units";
import {
  DEDUP_KEEP,
  DEDUP_RESOLUTION,
  planKeep,
  readMembers,
  TEXT_MERGE,
  type Resolution,
} from "./resolution-task";
import { assertRetirable, type Retirement } from "./retirement";
import type { Ruling } from "./ruling";
import { rulingJob } from "./ruling-task";

const resultSchema = z.object({ losses: z.array(lossSchema) });

function severalOf(paths: readonly string[]): string[] {
  const distinct = [...new Set(paths)];
  if (distinct.length < 2) throw new ProblemError({ code: "too-few-notes" });
  return distinct;
}

function resolutionJob(taskType: string, payload: Resolution): Job {
  const { path, nodeId } = payload.keep;
  return { requests: [{ taskType, label: noteNameOf(path), targetId: nodeId ?? path, payload }] };
}

const mergeJob = (taskType: string, resolution: Resolution): Job => ({
  ...resolutionJob(taskType, resolution),
  follows: pathsOf([resolution.keep, ...resolution.others]),
});

/** The three ways out of a cluster. They work on any notes, clustered or not. */
export class DuplicateResolver {
  constructor(private readonly razor: Razor) {}

  compare(paths: readonly string[]): Promise<NoteComparison> {
    return compareNotes(this.razor, severalOf(paths));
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
    return { ...resolutionJob(DEDUP_KEEP, await this.resolution(keep, others)), ...AT_ONCE };
  }

  /** What `keep` would change, and which links would lose their heading or block. */
  async planKeep(keep: string, others: readonly string[]): Promise<Retirement> {
    return planKeep(this.razor, await readMembers(this.razor, await this.resolution(keep, others)));
  }

  /** The same list for a merge or keep that has been written. What a merge dropped is in its review. */
  async lossesOf(taskId: string): Promise<Loss[]> {
    return resultSchema.safeParse(await this.razor.log.resultOf(taskId)).data?.losses ?? [];
  }

  /** The sentences that only the notes which give way have. They stay in the archive. */
  async leftOutByKeep(keep: string, others: readonly string[]): Promise<Loss[]> {
    const [kept, ...rest] = await readMembers(this.razor, await this.resolution(keep, others));
    const members = rest.map((other) => inUnits(other));
    const losses = findLosses(members, inUnits(kept), new Map(), await this.razor.types.load());
    return losses.flat().filter(({ kind }) => kind === "text");
  }

  /** Rules that the notes within each set are different concepts. One task, so one undo. */
  async distinct(sets: readonly (readonly string[])[]): Promise<Job> {
    const rulings: Ruling[] = [];
    for (const paths of sets) rulings.push(await rulingOn(this.razor, severalOf(paths)));
    const notes = rulings.flatMap((ruling) => ("notes" in ruling ? ruling.notes : []));
    const follows = pathsOf(notes.filter(({ nodeId }) => nodeId === null));
    return { ...rulingJob({ rulings, forget: false }), follows };
  }

  /** Rules that no note in one folder duplicates a note in the other. */
  async distinctFolders(a: string, b: string): Promise<Job> {
    return rulingJob({ rulings: [await rulingBetween(this.razor, a, b)], forget: false });
  }

  rulings(): Ruling[] {
    return Object.values(this.razor.settings.current.distinctRulings);
  }

  /** Each ruling, and the same under the names that its notes or folders have now. */
  async listed(): Promise<{ ruling: Ruling; named: Ruling }[]> {
    const followed = await followRulings(this.razor, []);
    return followed.map((one) => ({ ruling: one.ruling, named: asNamedNow(one) }));
  }

  /** The rulings that name all of these notes, even if they have moved since. */
  async rulingsOn(paths: readonly string[]): Promise<Ruling[]> {
    const pairs = paths.flatMap((a, at) => paths.slice(at + 1).map((b) => ({ a, b })));
    return (await followRulings(this.razor, pairs))
      .filter(({ places }) => paths.every((path) => places.includes(path)))
      .map(({ ruling }) => ruling);
  }

  forget(rulings: readonly Ruling[]): Job {
    if (rulings.length === 0) throw new ProblemError({ code: "ruling-not-found" });
    return rulingJob({ rulings, forget: true });
  }

  private async resolution(keep: string, others: readonly string[]): Promise<Resolution> {
    const { catalog, vault } = this.razor;
    const [, ...paths] = severalOf([keep, ...others]);
    const rest = await Promise.all(paths.map((path) => catalog.find(path)));
    const kept = await catalog.find(keep);
    assertRetirable(kept, rest, await vault.symlinks());
    const index = await this.razor.catalog.index();
    for (const { path } of [kept, ...rest]) index.assertWritable(path);
    return { keep: memberOf(kept), others: [...new Set(rest)].map(memberOf) };
  }
}
