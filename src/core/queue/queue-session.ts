import PQueue from "p-queue";
import { problemOf, type Problem } from "../ports/problem";
import { coalesce } from "../storage/coalesce";
import type { JsonStore } from "../storage/json-store";
import type { VaultLock } from "../storage/vault-lock";
import { queueFormat, type QueueState } from "./queue-state";

export const QUEUE_PATH = "data/queue_state.json";

interface SessionListener {
  /** Runs each time the lock is taken, once the state is loaded. */
  readonly onOpen: () => Promise<void>;
  /** Runs after each saved change, while the lock is still held. */
  readonly onChange: () => void;
  /** The state could not be saved, so no work may go on. */
  readonly onFault: (problem: Problem) => void;
}

/**
 * Keeps the queue in memory and on disk in step. The lock is held only while something is going on,
 * and the state is read again each time it is taken, since another process may have had it meanwhile.
 */
export class QueueSession {
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly afterSave: (() => Promise<void>)[] = [];
  private holds = 0;
  private isOpen = false;

  constructor(
    private readonly state: QueueState,
    private readonly store: JsonStore,
    readonly vaultLock: VaultLock,
    private readonly patienceMs: number,
    private readonly listener: SessionListener,
  ) {}

  /** Keeps the lock for as long as `work` lasts. */
  async hold<T>(work: () => Promise<T>): Promise<T> {
    this.holds++;
    try {
      await this.turns.add(() => this.open());
      return await work();
    } finally {
      if (--this.holds === 0) await this.turns.add(() => this.closeIfIdle());
    }
  }

  /** Runs `edit` with the state to itself, and resolves once the state is saved. */
  change<T>(edit: () => T | Promise<T>): Promise<T> {
    return this.hold(async () => {
      try {
        return await this.turns.add(async () => {
          await this.vaultLock.confirm();
          return edit();
        });
      } finally {
        await this.save();
        this.listener.onChange();
      }
    });
  }

  /** Puts off a clean-up until the state that makes it safe is on disk. */
  onceSaved(cleanUp: () => Promise<void>): void {
    this.afterSave.push(cleanUp);
  }

  async save(): Promise<void> {
    try {
      await this.write();
    } catch (error) {
      this.listener.onFault(problemOf(error));
      throw error;
    }
  }

  /** Reads what other processes have done. Takes no lock. Says whether one of them is working now. */
  refresh(): Promise<boolean> {
    return this.turns.add(async () => {
      if (this.isOpen) return false;
      const busyElsewhere = await this.vaultLock.isHeldElsewhere();
      this.state.load(await this.store.read(QUEUE_PATH, queueFormat));
      if (!busyElsewhere) this.state.inherit();
      return busyElsewhere;
    });
  }

  /** Resolves when no step is under way, including the release of the lock. */
  settled(): Promise<void> {
    return this.turns.onIdle();
  }

  private readonly write = coalesce(
    async () => {
      const cleanUps = this.afterSave.splice(0);
      await this.store.write(QUEUE_PATH, queueFormat, this.state.toStored());
      await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
    },
    () => this.vaultLock.confirm(),
  );

  private async open(): Promise<void> {
    if (this.isOpen) return;
    await this.vaultLock.acquire(this.patienceMs);
    this.state.load(await this.store.read(QUEUE_PATH, queueFormat));
    await this.listener.onOpen();
    // A live process keeps its lock while it has active tasks, so these were left by a dead one.
    this.state.inherit();
    if (this.afterSave.length > 0) await this.save();
    this.isOpen = true;
  }

  private async closeIfIdle(): Promise<void> {
    if (this.holds > 0) return;
    this.isOpen = false;
    this.afterSave.length = 0;
    await this.vaultLock.release();
  }
}
