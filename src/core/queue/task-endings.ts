import type { ChangeWriter, Torn } from "../changes/change-writer";
import type { ChangeSnapshot, SnapshotStore } from "../changes/snapshot-store";
import { nodeInText } from "../notes/node";
import type { NodeState } from "../notes/node-types";
import { timestamp, type Clock } from "../ports/clock";
import type { Problem } from "../ports/problem";
import { governance, type Decision } from "../trace/decisions";
import { modeOf, type TracePayloads } from "../trace/events";
import type { History } from "./history";
import type { Journal, Journals } from "./journal";
import { resultWithCheck } from "./proposal";
import type { QueueSession } from "./queue-session";
import { hashRequest, type QueueState } from "./queue-state";
import { retryDelay } from "./retry-policy";
import { isHeld, stopsCalls, update, type QueuedTask, type TaskRecord } from "./task";
import type { QueueHooks, TaskOutcome } from "./task-handler";
import { recordChanges, type RunEnd } from "./task-runner";
import { undoRequest } from "./undo-task";

/**
 * What becomes of a task when its run ends, or its process did. The history is written first, the
 * queue second and the journal removed last, so that after a crash each step can be done again.
 */
export class TaskEndings {
  constructor(
    private readonly state: QueueState,
    private readonly session: QueueSession,
    private readonly journals: Journals,
    private readonly hooks: QueueHooks,
    private readonly history: History,
    private readonly snapshots: SnapshotStore,
    private readonly writer: ChangeWriter,
    private readonly clock: Clock,
  ) {}

  async conclude(task: QueuedTask, journal: Journal, end: RunEnd): Promise<void> {
    // A fault of the embedder says nothing of the proposal, so the retry goes on with the one accepted.
    task.approved &&= end.kind === "failed" && end.reason.code === "not-compared";
    task.prefer = null;
    switch (end.kind) {
      case "completed":
        return this.complete(task, journal, end.outcome, end.snapshot);
      case "paused":
        return this.pause(task, journal, end.reason);
      case "failed":
        return this.retryOrFail(task, journal, end.reason);
      case "torn":
        return this.holdRollback(task, journal, end);
    }
  }

  /** Takes a task that is not running out of the queue. One that had failed keeps its reason. */
  async cancel(task: QueuedTask, journal: Journal): Promise<void> {
    const written = await this.alreadyWritten(journal);
    if (written) return this.conclude(task, journal, written);
    if (task.record.status !== "Failed") await this.fail(task, journal, { code: "cancelled" });
    await this.retire(task);
  }

  /** The end of a task whose changes are in the vault, though a death or the disk kept that from being recorded. */
  async alreadyWritten(journal: Journal): Promise<RunEnd | null> {
    const { commit, proposal } = journal.contents;
    const snapshot = commit && (await this.snapshots.read(commit.snapshotId));
    if (!proposal || !snapshot) return null;
    recordChanges(journal, snapshot, 0);
    return { kind: "completed", outcome: proposal, snapshot };
  }

  /** Finishes the tasks whose changes were written when their process died. */
  async recover(): Promise<void> {
    const { state, history, journals, snapshots, writer } = this;
    const torn = new Map((await writer.recover()).map((end) => [end.snapshot.taskId, end]));
    for (const taskId of await journals.listIds()) {
      const journal = await journals.find(taskId);
      const commit = journal?.contents.commit;
      const queued = state.find(taskId);
      const end = commit && (torn.get(taskId) ?? (await this.alreadyWritten(journal)));
      // A task that is in neither the queue nor the history was lost with a damaged queue file.
      if (end && (queued || !(await history.find(taskId)))) {
        torn.delete(taskId);
        await this.conclude(queued ?? commit.task, journal, end);
      } else if (!queued) {
        await journals.remove(taskId);
      }
    }
    // The queue knows of these already.
    for (const { snapshot } of torn.values()) await snapshots.close(snapshot.snapshotId);
  }

  private async complete(
    task: QueuedTask,
    journal: Journal,
    outcome: TaskOutcome,
    snapshot: ChangeSnapshot | null,
  ): Promise<void> {
    const { state, hooks } = this;
    const { check, spared, next = [], supersedes = [] } = outcome;
    if (check && check.warnings.length > 0) {
      const payload = { warnings: check.warnings };
      journal.record({ type: "warnings_accepted", severity: 2, payload });
    }
    const written = snapshot && writtenBy(task.record, snapshot);
    const ending = { status: "Completed", reason: null } as const;
    const fields = { ...written, ...(spared && { spared }), ...ending };
    const record = await this.enterInHistory(task, journal, fields, resultWithCheck(outcome));
    const handler = hooks.handlerFor(record.taskType);
    await handler.afterCompletion?.(handler.payload.parse(task.payload), record);
    await hooks.completed(record, journal.contents.trace);
    for (const held of supersedes.flatMap((taskId) => state.find(taskId) ?? []))
      if (isHeld(held.record)) await this.cancel(held, await this.journals.open(held.record));

    // The sequels take the task's place with no await between, so nobody sees the chain broken.
    const { priority, parentTaskId: groupId, server } = record;
    for (const request of next) {
      if (!state.findIdentical(hashRequest(request)))
        state.add(request, { priority, groupId, server, runNow: task.runNow });
    }
    await this.retire(task);
  }

  private async pause(task: QueuedTask, journal: Journal, reason: Problem): Promise<void> {
    update(task, { status: "Paused", reason });
    recordDecision(journal, isHeld(task.record) ? "hold" : "pause", reason);
    await journal.save();
  }

  private async retryOrFail(task: QueuedTask, journal: Journal, reason: Problem): Promise<void> {
    const { state, clock, hooks } = this;
    if (reason.code === "credit-exhausted") {
      state.pause = reason;
      for (const other of state.tasks) {
        other.runNow &&= hooks.handlerFor(other.record.taskType).needs.length === 0;
      }
      return this.pause(task, journal, reason);
    }
    if (stopsCalls(reason)) {
      for (const other of state.tasks.filter((other) => this.sharesCap(task, other, reason)))
        update(other, { status: "Paused", reason, notBefore: null });
      return this.pause(task, journal, reason);
    }
    const waitMs = retryDelay(reason, task.record.attempts);
    if (waitMs === null) {
      await this.fail(task, journal, reason);
    } else {
      const notBefore = new Date(clock.now() + waitMs).toISOString();
      update(task, { status: "Waiting", reason, notBefore });
      recordDecision(journal, "retry", reason, waitMs);
    }
    await journal.save();
  }

  /** Whether `other` waits to spend and would be stopped as `task` was. Free work goes on. */
  private sharesCap(task: QueuedTask, other: QueuedTask, reason: Problem): boolean {
    const { status, taskType, parentTaskId } = other.record;
    if (status !== "Waiting" || other.approved || other.prefer !== null) return false;
    if (this.hooks.handlerFor(taskType).needs.length === 0) return false;
    const isGroupCap = reason.code === "budget-exceeded" && reason.scope === "group";
    return !isGroupCap || (parentTaskId !== null && parentTaskId === task.record.parentTaskId);
  }

  /** The task is over, but part of its change is in the vault: the user is offered its undo. */
  private async holdRollback(task: QueuedTask, journal: Journal, torn: Torn): Promise<void> {
    const { state, snapshots, session } = this;
    const reason: Problem = { code: "write-interrupted", paths: [...torn.paths] };
    update(task, { undoPointer: torn.snapshot.snapshotId, paths: torn.snapshot.targetPaths });
    await this.fail(task, journal, reason);
    const placement = { priority: "high", groupId: null, runNow: true } as const;
    update(state.add(undoRequest(task.record, null), placement), { status: "Paused", reason });
    session.onceSaved(() => snapshots.close(torn.snapshot.snapshotId));
    await this.retire(task);
  }

  /** A failed task enters the history, and also stays in the queue until retried or cancelled. */
  private async fail(task: QueuedTask, journal: Journal, reason: Problem): Promise<void> {
    recordDecision(journal, "fail", reason);
    task.record = await this.enterInHistory(task, journal, { status: "Failed", reason });
  }

  private async enterInHistory(
    task: QueuedTask,
    journal: Journal,
    fields: Partial<TaskRecord> & TracePayloads["task_finished"],
    result: unknown = null,
  ): Promise<TaskRecord> {
    const { history, clock } = this;
    const { status } = fields;
    const record = { ...task.record, ...fields, notBefore: null, completedAt: timestamp(clock) };
    const severity = status === "Failed" ? 3 : 1;
    journal.record({ type: "task_finished", severity, payload: { status } });
    await history.save({ record, result, trace: journal.contents.trace });
    return record;
  }

  private async retire(task: QueuedTask): Promise<void> {
    const { state, history, journals, session } = this;
    state.remove(task);
    session.onceSaved(() => journals.remove(task.record.taskId));
    const group = state.groupOf(task);
    if (group?.childTaskIds.every((id) => !state.find(id))) {
      await history.saveGroup(group);
      state.groups.delete(group.groupId);
    }
  }
}

function writtenBy({ targetId }: TaskRecord, snapshot: ChangeSnapshot): Partial<TaskRecord> {
  let nodeState: NodeState | null = null;
  for (const { path, after } of snapshot.changes.files) {
    const node = after === null ? null : nodeInText(path, after);
    if (node?.nodeId === targetId) nodeState = node.nodeState;
  }
  return { undoPointer: snapshot.snapshotId, paths: snapshot.targetPaths, nodeState };
}

export function recordDecision(
  journal: Journal,
  decision: Decision,
  cause: Problem | "user",
  waitMs?: number,
): void {
  const mode = modeOf(journal.contents.trace);
  const made = governance(decision, cause === "user" ? cause : cause.code, mode);
  const isDecisive =
    decision === "fail" || decision === "hold" || made.trigger === "BUDGET_EXCEEDED";
  journal.record({
    type: "governance_decision",
    severity: isDecisive ? 3 : 2,
    payload: { ...made, waitMs },
  });
}
