import type { ChangeWriter } from "../changes/change-writer";
import { sleep, timestamp, type Clock } from "../ports/clock";
import { problemOf, type Problem } from "../ports/problem";
import type { Journal, Journals } from "./journal";
import type { QueueSession } from "./queue-session";
import type { QueueState } from "./queue-state";
import { update, type QueuedTask } from "./task";
import type { TaskEndings } from "./task-endings";
import type { QueueHooks } from "./task-handler";
import { RunControl, runTask, type RunEnd } from "./task-runner";

type RunningTask = Readonly<{ control: RunControl; ended: Promise<void> }>;

/** Timers overflow after 24 days, and drift while a device sleeps. */
const LONGEST_SLEEP_MS = 60_000;

/** Starts the tasks that may run, and sees each run to its end. */
export class Scheduler {
  private readonly runs = new Map<QueuedTask, RunningTask>();
  private wakeTimer: Readonly<{ controller: AbortController; ended: Promise<unknown> }> | null =
    null;
  private readonly unwinding = new Set<Promise<void>>();

  private stopped = false;

  constructor(
    private readonly state: QueueState,
    private readonly session: QueueSession,
    private readonly journals: Journals,
    private readonly endings: TaskEndings,
    private readonly hooks: QueueHooks,
    private readonly writer: ChangeWriter,
    private readonly clock: Clock,
    private readonly notify: () => void,
  ) {}

  runOf(task: QueuedTask): RunningTask | undefined {
    return this.runs.get(task);
  }

  /** Call it while the lock is held. */
  startDueTasks(): void {
    const { state, clock } = this;
    if (this.stopped) {
      state.suspend({ code: "interrupted" });
      return;
    }
    const now = clock.now();
    let nextDue = Infinity;
    for (const task of state.tasks) {
      if (this.runs.size >= state.concurrency) break;
      if (task.record.status !== "Waiting" || !state.isActive(task)) continue;
      const due = task.record.notBefore === null ? now : Date.parse(task.record.notBefore);
      if (due > now) nextDue = Math.min(nextDue, due);
      else if (!this.clashes(task)) this.start(task);
    }
    this.wakeAt(nextDue);
  }

  /** Stops all work now. The tasks wait for the user, with `reason`. */
  halt(reason: Problem): void {
    this.state.suspend(reason);
    for (const { control } of this.runs.values()) control.abort(reason);
    this.wakeAt(Infinity);
    this.notify();
  }

  /** Halts for good. Resolves when the runs under way have ended and let go of the lock. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.halt({ code: "interrupted" });
    await Promise.all([...this.unwinding, this.wakeTimer?.ended]);
  }

  private clashes({ record, payload }: QueuedTask): boolean {
    return [...this.runs.keys()].some((other) => {
      if (other.record.targetId === record.targetId) return true;
      if (other.record.taskType !== record.taskType) return false;
      const handler = this.hooks.handlerFor(record.taskType);
      if (!handler.excludes) return handler.serial;
      // A damaged payload is for its own run to report.
      const [a, b] = [payload, other.payload].map((each) => handler.payload.safeParse(each).data);
      return a !== undefined && b !== undefined && handler.excludes(a, b);
    });
  }

  private start(task: QueuedTask): void {
    const { session, clock } = this;
    const { attempts, startedAt } = task.record;
    update(task, {
      status: "Running",
      reason: null,
      notBefore: null,
      attempts: attempts + 1,
      startedAt: startedAt ?? timestamp(clock),
    });
    const control = new RunControl();
    // Asked for at once, so that it is the same save as the one for the task that made room.
    const saved = session.save();
    saved.catch(() => undefined); // `see` awaits it.
    const ended = session
      .hold(() => this.see(task, control, saved))
      .catch((error: unknown) => {
        this.forget(task, control);
        this.halt(problemOf(error));
      })
      .finally(() => this.unwinding.delete(ended));
    this.runs.set(task, { control, ended });
    this.unwinding.add(ended);
  }

  private async see(task: QueuedTask, control: RunControl, saved: Promise<void>): Promise<void> {
    const { session, journals, endings } = this;
    const [journal] = await Promise.all([journals.open(task.record), saved]);
    const end =
      (await endings.alreadyWritten(journal)) ?? (await this.attempt(task, journal, control));
    await session.change(async () => {
      const cancelled = "reason" in end && control.stopReason?.code === "cancelled";
      await (cancelled ? endings.cancel(task, journal) : endings.conclude(task, journal, end));
      this.forget(task, control);
      this.startDueTasks();
    });
  }

  private async attempt(task: QueuedTask, journal: Journal, control: RunControl): Promise<RunEnd> {
    const payload = { attempt: task.record.attempts };
    journal.record({ type: "task_started", severity: 1, payload });
    try {
      return await runTask(task, journal, control, this.hooks, this.writer, this.session.vaultLock);
    } catch (error) {
      return control.stopReason
        ? { kind: "paused", reason: control.stopReason }
        : { kind: "failed", reason: problemOf(error) };
    }
  }

  private forget(task: QueuedTask, control: RunControl): void {
    if (this.runs.get(task)?.control === control) this.runs.delete(task);
  }

  /** Keeps the lock while a retry is due: without it, the task would look abandoned. */
  private wakeAt(time: number): void {
    const { session, clock } = this;
    this.wakeTimer?.controller.abort();
    if (time === Infinity) return;
    const controller = new AbortController();
    const wake = async (): Promise<void> => {
      await sleep(clock, Math.min(time - clock.now(), LONGEST_SLEEP_MS), controller.signal);
      this.startDueTasks();
      this.notify();
    };
    // The only failure is the abort of a timer that is no longer needed.
    this.wakeTimer = { controller, ended: session.hold(wake).catch(() => undefined) };
  }
}
