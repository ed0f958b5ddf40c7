import PQueue from "p-queue";
import type { ChangeSet } from "../../../core/changes/change-set";
import type { Razor } from "../../../core/engine/razor";
import { nodeInText } from "../../../core/notes/node";
import type { FileText } from "../../../core/notes/relinking/mentions";
import type { Problem } from "../../../core/ports/problem";
import type { FileEdit } from "../../../core/ports/vault";
import type { TaskContext, TaskOutcome } from "../../../core/queue/task-handler";
import { DuplicateFinder } from "../duplicate-finder";
import { DISTINCT_RULINGS, rulingSchema, type Ruling } from "../ruling";
import { rememberHeld } from "./held-stubs";

type BodyEdit = FileEdit & Readonly<{ before: string; after: string }>;

/** The edit that gives this Stub its body. */
export const bodyEditIn = ({ files }: ChangeSet, nodeId: string): BodyEdit | undefined =>
  files.find((edit): edit is BodyEdit => {
    const node = nodeInText(edit.path, edit.before ?? "");
    return node?.nodeId === nodeId && node.nodeState === "Stub" && edit.after !== null;
  });

const rulingsIn = ({ records }: ChangeSet): Ruling[] =>
  records.flatMap(({ collection, after }) =>
    collection === DISTINCT_RULINGS && after ? rulingSchema.parse(after) : [],
  );

/** Holds a new body that the next scan would lock. */
export class BodyCheck {
  private readonly turns = new PQueue({ concurrency: 1 });
  /** Bodies that have passed and may not be on disk yet, by task. Two that end together must meet. */
  private readonly passed = new Map<string, FileText>();

  constructor(private readonly razor: Razor) {}

  /** Why the proposal must wait for the user. Null if it need not. */
  async holdFor(
    { changes, isForced }: TaskOutcome,
    { task, signal }: TaskContext,
  ): Promise<Problem | null> {
    const { catalog, queue } = this.razor;
    const { taskId, taskType, targetId } = task;
    const isBody = queue.handlerFor(taskType).produces === "body";
    const edit = isBody && !isForced ? bodyEditIn(changes, targetId) : undefined;
    if (!edit) return null;
    const finder = this.razor.get(DuplicateFinder);
    await finder.assertUnlocked(targetId);
    // The Stub may have moved while its body was held.
    const path = (await catalog.open(targetId))?.path ?? edit.path;
    const note = { path, text: edit.after };

    return this.turns.add(async () => {
      const running = queue.view().tasks.filter(({ status }) => status === "Running");
      for (const id of this.passed.keys())
        if (id === taskId || !running.some((other) => other.taskId === id)) this.passed.delete(id);
      const others = await finder.lockedWith(
        note,
        [...this.passed.values()],
        rulingsIn(changes),
        signal,
      );
      if (others.length === 0) {
        this.passed.set(taskId, note);
        return null;
      }
      await rememberHeld(this.razor, targetId);
      return { code: "likely-duplicate", path, others };
    });
  }
}
