import type { ChangeSet } from "../changes/change-set";
import type { ChangeWriter } from "../changes/change-writer";
import type { Side } from "../changes/merge-text";
import type { Conflict } from "../changes/rebase";
import type { SnapshotStore } from "../changes/snapshot-store";
import type { Clock } from "../ports/clock";
import type { Host } from "../ports/host";
import { LIMITS } from "../ports/limits";
import { Pacer } from "../ports/pacer";
import { ProblemError, type Problem } from "../ports/problem";
import type { JsonStore } from "../storage/json-store";
import { VaultLock } from "../storage/vault-lock";
import type { TraceEvent } from "../trace/events";
import type { History } from "./history";
import { Journals } from "./journal";
import { QueueSession } from "./queue-session";
import { hashRequest, QueueState } from "./queue-state";
import { Scheduler } from "./scheduler";
import {
  needsChoice,
  needsReview,
  repeatsNote,
  resumesWithQueue,
  update,
  type Priority,
  type QueuedTask,
  type TaskGroup,
  type TaskRecord,
  type TaskRequest,
} from "./task";
import { recordDecision, TaskEndings } from "./task-endings";
import type { QueueHooks, TaskHandler, TaskOutcome } from "./task-handler";

export interface QueueOptions {
  /** How long to wait for another process that is working on the vault. */
  readonly patienceMs: number;
  /** Replaces the stored `maxConcurrency` for this process. */
  readonly concurrency?: number;
}

export interface SubmitOptions {
  readonly priority?: Priority;
  /** Run even while the queue is paused, because the user is waiting for it. */
  readonly runNow?: boolean;
  /** Drop the tasks if this process ends before they do. */
  readonly transient?: boolean;
  readonly server?: TaskRecord["server"];
  readonly group?: Pick<TaskGroup, "label" | "constraints">;
}

export interface QueueView {
  /** Unfinished and failed tasks, in running order. */
  readonly tasks: readonly TaskRecord[];
  readonly groups: readonly TaskGroup[];
  readonly pause: Problem | null;
  readonly maxConcurrency: number;
}

/** The one way to get work done. Each method that changes the queue resolves once that is saved. */
export class TaskQueue {
  private readonly clock: Clock;
  private readonly state: QueueState;
  private readonly journals: Journals;
  private readonly session: QueueSession;
  private readonly endings: TaskEndings;
  private readonly scheduler: Scheduler;
  private readonly listeners = new Set<() => void>();

  constructor(
    host: Host,
    { patienceMs, concurrency }: QueueOptions,
    private readonly hooks: QueueHooks,
    store: JsonStore,
    history: History,
    snapshots: SnapshotStore,
    private readonly writer: ChangeWriter,
  ) {
    const { clock } = host;
    const state = new QueueState(clock, concurrency);
    const journals = new Journals(store, clock);
    const session = new QueueSession(state, store, new VaultLock(host), patienceMs, {
      onOpen: () => this.endings.recover().then(hooks.locked),
      onChange: () => {
        this.scheduler.startDueTasks();
        this.notify();
      },
      onFault: (problem) => this.scheduler.halt(problem),
    });
    this.clock = clock;
    this.state = state;
    this.journals = journals;
    this.session = session;
    this.endings = new TaskEndings(
      state,
      session,
      journals,
      hooks,
      history,
      snapshots,
      writer,
      clock,
    );
    this.scheduler = new Scheduler(
      state,
      session,
      journals,
      this.endings,
      hooks,
      writer,
      clock,
      this.notify,
    );
  }

  handlerFor(taskType: string): TaskHandler {
    return this.hooks.handlerFor(taskType);
  }

  view(): QueueView {
    const { tasks, groups, pause, concurrency } = this.state;
    return {
      tasks: tasks.map((task) => task.record),
      groups: [...groups.values()].map((group) => structuredClone(group)),
      pause,
      maxConcurrency: concurrency,
    };
  }

  /** Returns the unsubscriber. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Picks up what other processes did. Starts nothing, and says whether one of them is working. */
  async refresh(): Promise<boolean> {
    const busyElsewhere = await this.session.refresh();
    this.notify();
    return busyElsewhere;
  }

  /** Settles what a dead process left half done. Every other change does this first, too. */
  recover(): Promise<void> {
    return this.session.change(() => undefined);
  }

  /** Holds the lock on the vault's data while `work` lasts, for a writer that is not a task. */
  withVaultLock<T>(work: () => Promise<T>): Promise<T> {
    return this.session.hold(work);
  }

  /** Whether `withVaultLock` would have to wait for another process. */
  isBusyElsewhere(): Promise<boolean> {
    return this.session.vaultLock.isHeldElsewhere();
  }

  /** Queues all the requests, in their order, or none. Asking again for unfinished work revives that task instead. */
  submit(requests: readonly TaskRequest[], options: SubmitOptions = {}): Promise<TaskRecord[]> {
    const { state } = this;
    return this.session.change(async () => {
      if (state.tasks.length + requests.length > LIMITS.queuedTasks) {
        throw new ProblemError({ code: "queue-full", limit: LIMITS.queuedTasks });
      }
      const pacer = new Pacer(this.clock);
      // Hashed here, with pauses, since the tasks are added in one piece.
      const hashed: [TaskRequest, string][] = [];
      for (const request of requests) {
        await this.hooks.admit(this.handlerFor(request.taskType), request.targetId);
        hashed.push([request, hashRequest(request)]);
        if (pacer.isDue) await pacer.pause();
      }

      const { priority = "normal", runNow = false, transient = false, group, server } = options;
      let groupId: string | null = null;
      if (group && !hashed.every(([, hash]) => state.findIdentical(hash))) {
        groupId = state.newGroupId();
        state.groups.set(groupId, { groupId, ...group, childTaskIds: [], chains: 0 });
      }
      const tasks = new Set<QueuedTask>();
      for (const [request, hash] of hashed) {
        const task =
          state.findIdentical(hash) ??
          state.add(request, { priority, groupId, runNow, server }, hash);
        task.runNow ||= runNow;
        task.transient = transient;
        if (task.record.server !== server) update(task, { server });
        if (!needsReview(task.record)) await this.revive(task);
        tasks.add(task);
      }
      state.arrange([...tasks].filter(({ record }) => record.priority === priority));
      const begun = groupId === null ? undefined : state.groups.get(groupId);
      if (begun) begun.chains = begun.childTaskIds.length;
      return [...tasks].map((task) => task.record);
    });
  }

  /** A running task finishes its call and keeps the reply, but writes nothing. */
  pause(taskIds: readonly string[]): Promise<void> {
    return this.changeEach(taskIds, (task) => {
      this.scheduler.runOf(task)?.control.pause();
      pauseIfWaiting(task);
    });
  }

  /** Resumes paused tasks and retries failed ones. A held task plans again on the notes as they are. */
  resume(taskIds: readonly string[]): Promise<void> {
    return this.changeEach(taskIds, (task) => this.revive(task));
  }

  /** Puts the tasks first, and runs them even while the queue is paused. */
  runNow(taskIds: readonly string[]): Promise<void> {
    return this.changeEach([...taskIds].reverse(), async (task) => {
      await this.revive(task);
      task.runNow = true;
      this.state.move(task, this.state.tasks[0] ?? null);
    });
  }

  /** Answers a held task: whose text stays where the two overlap. */
  resolve(taskId: string, prefer: Side): Promise<void> {
    return this.changeEach([taskId], async (task) => {
      if (!needsChoice(task.record)) throw new ProblemError({ code: "task-not-held", taskId });
      task.prefer = prefer;
      task.runNow = true;
      await this.revive(task);
    });
  }

  /** Lets a task that awaits review write the part of its proposal that `select` keeps. */
  approve(taskId: string, select: (changes: ChangeSet) => ChangeSet): Promise<void> {
    return this.changeEach([taskId], async (task) => {
      const journal = await this.journals.open(task.record);
      const { proposal } = journal.contents;
      if (!proposal || !(needsReview(task.record) || repeatsNote(task.record)))
        throw new ProblemError({ code: "task-not-held", taskId });
      journal.contents.proposal = { ...proposal, changes: select(proposal.changes) };
      await journal.save();
      task.approved = true;
      task.runNow = true;
      await this.revive(task);
    });
  }

  /** Records that the failed check of a held proposal shall not stop it. The task still waits for its review. */
  overrule(taskId: string): Promise<void> {
    return this.changeEach([taskId], async (task) => {
      const { reason } = task.record;
      if (!needsReview(task.record) || reason?.code !== "review-needed")
        throw new ProblemError({ code: "task-not-held", taskId });
      const journal = await this.journals.open(task.record);
      const { proposal } = journal.contents;
      const check = proposal?.check;
      if (!proposal || check?.verdict !== "fail")
        throw new ProblemError({ code: "check-not-failed", taskId });
      if (!check.isOverruled) {
        journal.contents.proposal = { ...proposal, check: { ...check, isOverruled: true } };
        journal.record({ type: "check_overruled", severity: 3, payload: { verdict: "fail" } });
        await journal.save();
      }
      update(task, { reason: { ...reason, isOverruled: true } });
    });
  }

  /** A task that has begun to write is too late to cancel, and completes. */
  async cancel(taskIds: readonly string[]): Promise<void> {
    const runs = await this.session.change(async () => {
      const tasks = [...new Set(taskIds)].map((id) => this.state.get(id));
      const idle = tasks.filter((task) => !this.scheduler.runOf(task));
      const running = tasks.flatMap((task) => this.scheduler.runOf(task) ?? []);
      // All stop at once, or one could start while the history of another is written.
      for (const { control } of running) control.abort({ code: "cancelled" });
      for (const task of idle) pauseIfWaiting(task);
      for (const task of idle)
        await this.endings.cancel(task, await this.journals.open(task.record));
      return running;
    });
    await Promise.all(runs.map((run) => run.ended));
  }

  setPriority(taskIds: readonly string[], priority: Priority): Promise<void> {
    return this.changeEach(taskIds, (task) => this.state.setPriority(task, priority));
  }

  /** Puts a task just before another, or last. It takes the priority of that place. */
  move(taskId: string, beforeTaskId: string | null): Promise<void> {
    return this.changeEach([taskId], (task) =>
      this.state.move(task, beforeTaskId === null ? null : this.state.get(beforeTaskId)),
    );
  }

  /** Running tasks finish; no other starts. */
  pauseAll(): Promise<void> {
    return this.session.change(() => {
      this.state.pause ??= { code: "paused-by-user" };
      for (const task of this.state.tasks) task.runNow = false;
    });
  }

  /** Lifts the pause, and resumes every task that the user neither paused singly nor has to answer. */
  resumeAll(): Promise<TaskRecord[]> {
    return this.session.change(async () => {
      for (const task of [...this.state.tasks]) {
        if (resumesWithQueue(task.record)) await this.revive(task);
      }
      this.state.pause = null;
      return this.state.tasks
        .filter((task) => this.state.isActive(task))
        .map((task) => task.record);
    });
  }

  setMaxConcurrency(maxConcurrency: number): Promise<void> {
    return this.session.change(() => {
      this.state.maxConcurrency = maxConcurrency;
    });
  }

  /** What a held task wants to write. */
  async proposalOf(taskId: string): Promise<TaskOutcome | null> {
    return (await this.journals.find(taskId))?.contents.proposal ?? null;
  }

  /** Where a task that waits for the user's choice meets their text, as that is now. */
  async conflictsOf(taskId: string): Promise<readonly Conflict[]> {
    const { sparesEdits = false } = this.handlerFor(this.state.get(taskId).record.taskType);
    const proposal = await this.proposalOf(taskId);
    return proposal ? this.writer.conflictsOf(proposal.changes, sparesEdits) : [];
  }

  /** An unfinished task's trace, as last saved. Null before it has begun, and once it has left. */
  async traceOf(taskId: string): Promise<readonly TraceEvent[] | null> {
    if (!this.state.find(taskId)) return null;
    return (await this.journals.find(taskId))?.contents.trace ?? null;
  }

  /** An unfinished task, as it was asked for. */
  requestOf(taskId: string): TaskRequest {
    const { record, payload } = this.state.get(taskId);
    return { taskType: record.taskType, label: record.label, targetId: record.targetId, payload };
  }

  /** The payloads of one type's tasks that may yet succeed. */
  pendingPayloads(taskType: string): unknown[] {
    return this.state.tasks
      .filter(({ record }) => record.taskType === taskType && record.status !== "Failed")
      .map((task) => task.payload);
  }

  /** Resolves once none of the matching tasks will go on without the user. */
  until(matches: (task: TaskRecord) => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (this.state.tasks.some((task) => this.state.isActive(task) && matches(task.record)))
          return;
        unsubscribe();
        resolve();
      };
      const unsubscribe = this.subscribe(check);
      check();
    });
  }

  /** Stops all work and gives up the lock. Unfinished tasks wait for the user to resume them. */
  async stop(): Promise<void> {
    await this.scheduler.stop();
    await this.session.settled();
  }

  private changeEach(
    taskIds: readonly string[],
    edit: (task: QueuedTask) => void | Promise<void>,
  ): Promise<void> {
    return this.session.change(async () => {
      for (const task of [...new Set(taskIds)].map((id) => this.state.get(id))) await edit(task);
    });
  }

  private async revive(task: QueuedTask): Promise<void> {
    const { status, startedAt, attempts, taskId } = task.record;
    if (status !== "Paused" && status !== "Failed") return;
    const journal = startedAt === null ? null : await this.journals.find(taskId);
    if (journal) {
      recordDecision(journal, "resume", "user");
      await journal.save();
    }
    const fresh = { status: "Waiting", reason: null, completedAt: null } as const;
    update(task, { ...fresh, attempts: status === "Failed" ? 0 : attempts });
  }

  private readonly notify = (): void => {
    for (const listener of this.listeners) listener();
  };
}

function pauseIfWaiting(task: QueuedTask): void {
  if (task.record.status !== "Waiting") return;
  update(task, { status: "Paused", reason: { code: "paused-by-user" } });
}
