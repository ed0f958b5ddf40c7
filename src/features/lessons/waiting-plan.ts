import PQueue from "p-queue";
import type { Razor } from "../../core/engine/razor";
import { planSchema, type PlanItem } from "./draft";
import { LESSON_STATE } from "./inbox";

const KEY = "plan";

const idsOf = (items: readonly PlanItem[]): Set<string> =>
  new Set(items.map(({ candidateId }) => candidateId));

/**
 * The drafts that wait to be confirmed, with the user's edits. They are paid for, so they outlast a
 * restart. Each change touches only the items that it is given. Its writers hold the vault's lock.
 */
export class WaitingPlan {
  private readonly turns = new PQueue({ concurrency: 1 });

  constructor(private readonly razor: Razor) {}

  items(): Promise<PlanItem[]> {
    return this.turns.add(() => this.read());
  }

  /** An item that waits already stays as the user left it. */
  add(drafted: readonly PlanItem[]): Promise<void> {
    return this.change((items) => {
      const waiting = idsOf(items);
      return [...items, ...drafted.filter(({ candidateId }) => !waiting.has(candidateId))];
    });
  }

  /** Brings back none that is gone. */
  revise(edited: readonly PlanItem[]): Promise<void> {
    const byId = new Map(edited.map((item) => [item.candidateId, item]));
    return this.change((items) => items.map((item) => byId.get(item.candidateId) ?? item));
  }

  /**
   * `homeOf` gives the note that a leaving item has become, if any. An item that stays is then
   * related to that note as it was to the item.
   */
  remove(
    leaving: readonly PlanItem[],
    homeOf: (item: PlanItem) => string | undefined = () => undefined,
  ): Promise<void> {
    const ids = idsOf(leaving);
    const byPath = new Map(leaving.map((item) => [item.path, item]));
    const relationsOf = ({ path, relations }: PlanItem): PlanItem["relations"] => [
      ...relations.flatMap((relation) => {
        const other = byPath.get(relation.path);
        const now = other ? homeOf(other) : relation.path;
        return now === undefined ? [] : { ...relation, path: now };
      }),
      // The newer lesson was written first, so the older must not replace it unasked.
      ...leaving.flatMap((other) => {
        const [relation, home] = [other.relations.find((one) => one.path === path), homeOf(other)];
        return relation && home ? { ...relation, path: home, resolution: "keep" as const } : [];
      }),
    ];
    return this.change((items) =>
      items
        .filter(({ candidateId }) => !ids.has(candidateId))
        .map((item) => ({ ...item, relations: relationsOf(item) })),
    );
  }

  private async read(): Promise<PlanItem[]> {
    return planSchema.safeParse(await this.razor.records.get(LESSON_STATE, KEY)).data?.items ?? [];
  }

  private async change(edit: (items: PlanItem[]) => PlanItem[]): Promise<void> {
    await this.turns.add(async () => {
      const items = edit(await this.read());
      await this.razor.records.set(LESSON_STATE, KEY, items.length > 0 ? { items } : null);
    });
    this.razor.notify("lessons");
  }
}
