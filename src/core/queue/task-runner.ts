import { isEmpty } from "../changes/change-set";
import type { ChangeWriter, Torn } from "../changes/change-writer";
import { countChangedLines } from "../changes/line-diff";
import type { ChangeSnapshot } from "../changes/snapshot-store";
import { setProperties } from "../notes/frontmatter";
import { nodeInText } from "../notes/node";
import { ProblemError, type Problem } from "../ports/problem";
import type { FileEdit } from "../ports/vault";
import type { VaultLock } from "../storage/vault-lock";
import type { Journal } from "./journal";
import { holdsTask, risksOf, withCheck } from "./proposal";
import type { QueuedTask } from "./task";
import type { ProposalCheck, QueueHooks, TaskContext, TaskOutcome } from "./task-handler";
import { assertSparesTypes } from "./type-guard";

export type RunEnd =
  | Readonly<{ kind: "completed"; outcome: TaskOutcome; snapshot: ChangeSnapshot | null }>
  | Readonly<{ kind: "paused"; reason: Problem }>
  | Readonly<{ kind: "failed"; reason: Problem }>
  | Torn;

/** How the user reaches a task that is running. */
export class RunControl {
  readonly controller = new AbortController();
  /** Set when the task must stop before it writes. */
  stopReason: Problem | null = null;

  /** Lets a call under way finish, so that its reply is saved and not paid for twice. */
  pause(): void {
    this.stopReason ??= { code: "paused-by-user" };
  }

  abort(reason: Problem): void {
    this.stopReason = reason;
    this.controller.abort();
  }

  throwIfStopped(): void {
    if (this.stopReason) throw new ProblemError(this.stopReason);
  }
}

/** How often a task plans again, at no cost, because the user typed between its plan and its write. */
const PLANNING_ROUNDS = 3;

/** Takes one task from its payload to its written changes. Changes no state of the queue. */
export async function runTask(
  task: QueuedTask,
  journal: Journal,
  control: RunControl,
  hooks: QueueHooks,
  writer: ChangeWriter,
  vaultLock: VaultLock,
): Promise<RunEnd> {
  const { record, approved, prefer } = task;
  const { contents } = journal;
  const handler = hooks.handlerFor(record.taskType);
  const context = taskContext(task, journal, control);
  const isAnswered = approved || prefer !== null;
  const earlier = contents.proposal?.check;
  const answered = isAnswered ? earlier : undefined;
  await hooks.admit(handler, record.targetId);
  if (handler.needs.length > 0) await hooks.begin(task.payload, context);

  for (let round = 1; ; round++) {
    const decided = isAnswered && !handler.replans ? contents.proposal : null;
    const plan = decided ?? (await handler.run(handler.payload.parse(task.payload), context));
    control.throwIfStopped();
    if (isEmpty(plan.changes)) return { kind: "completed", outcome: plan, snapshot: null };

    assertSparesTypes(handler, plan.changes);
    const hold = await hooks.holdFor(plan, context);
    control.throwIfStopped();
    if (hold) {
      contents.proposal = plan;
      return { kind: "paused", reason: hold };
    }
    const check = (): Promise<ProposalCheck | null> =>
      hooks.checkProposal(task.payload, plan, context);
    const outcome = await withCheck(plan, { earlier, answered }, check, context.trace);
    control.throwIfStopped();
    contents.proposal = outcome;
    if ((outcome.review && !isAnswered) || holdsTask(outcome.check, answered)) {
      const { verdict, isOverruled } = outcome.check ?? {};
      const facts = { ...risksOf(outcome), verdict, ...(isOverruled && { isOverruled }) };
      return { kind: "paused", reason: { code: "review-needed", ...facts } };
    }
    const result = await writer.commit({
      taskId: record.taskId,
      changes: outcome.changes,
      prefer,
      sparesEdits: handler.sparesEdits,
      withRepairs: handler.withRepairs,
      amend: (edit) => backToDraft(edit, outcome.modelWrote),
      beforeWrite: async ({ snapshotId, changes }, spared) => {
        control.throwIfStopped();
        // The user may have made a type of the note since it was read.
        assertSparesTypes(handler, changes);
        await hooks.admit(handler, record.targetId);
        await vaultLock.confirm();
        contents.proposal = { ...outcome, spared: spared.length > 0 ? [...spared] : undefined };
        contents.commit = { snapshotId, task };
        await journal.save();
      },
    });
    if (result.kind === "torn") return result;
    if (result.kind === "applied") {
      recordChanges(journal, result.snapshot, result.mergedFiles);
      return { kind: "completed", outcome: contents.proposal, snapshot: result.snapshot };
    }
    if (round === PLANNING_ROUNDS) {
      return { kind: "paused", reason: { code: "overlap", paths: [...result.paths] } };
    }
  }
}

/** Decided as the file is written, since the user may promote a note while its change is held. */
function backToDraft(edit: FileEdit, nodeId: string | undefined): FileEdit {
  const { path, after } = edit;
  if (nodeId === undefined || after === null) return edit;
  const node = nodeInText(path, after);
  if (node?.nodeId !== nodeId || node.nodeState !== "Evergreen") return edit;
  return { ...edit, after: setProperties(path, after, { nodeState: "Draft" }) };
}

export function recordChanges(journal: Journal, snapshot: ChangeSnapshot, merged: number): void {
  const { snapshotId, changes } = snapshot;
  const payload = { snapshotId, files: changes.files.length, merged };
  journal.record({
    type: "changes_applied",
    severity: merged > 0 ? 2 : 1,
    payload: { ...payload, ...countChangedLines(changes.files) },
  });
}

function taskContext(task: QueuedTask, journal: Journal, control: RunControl): TaskContext {
  const { replies, proposal, trace: events } = journal.contents;
  return {
    task: task.record,
    payload: task.payload,
    events,
    signal: control.controller.signal,
    accepted: task.approved || task.prefer !== null ? (proposal?.changes ?? null) : null,
    has: (step) => Object.hasOwn(replies, step),
    trace: (entry) => {
      journal.record(entry);
      // Spending goes to disk at once. A valid reply is saved by `once` next, and the end of
      // the run reports a disk that refuses.
      if (entry.type === "agent_report" && entry.payload.outcome !== "valid") {
        journal.save().catch(() => undefined);
      }
    },
    once: async <T>(step: string, produce: () => Promise<T>): Promise<T> => {
      if (Object.hasOwn(replies, step)) {
        journal.record({ type: "reply_reused", severity: 1, payload: { step } });
      } else {
        control.throwIfStopped();
        replies[step] = await produce();
        await journal.save();
      }
      return replies[step] as T;
    },
  };
}
