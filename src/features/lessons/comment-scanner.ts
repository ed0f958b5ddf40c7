import PQueue from "p-queue";
import { isScanned } from "../../core/engine/note-roles";
import type { Razor } from "../../core/engine/razor";
import { sleep } from "../../core/ports/clock";
import { isNote } from "../../core/ports/vault";
import { NO_CONTEXT, type Candidate, type Capture } from "./candidate";
import { readComments, type Comments, type Malformed } from "./comments";
import { idOf, Inbox, isDropped } from "./inbox";
import { LessonLibrary } from "./library";

/** Long enough for a pause in typing. */
const QUIET_MS = 3_000;
const NOTES_TO_A_SLICE = 200;

const capturesOf = (path: string, { found }: Comments): Capture[] =>
  found.map(({ content, line }) => ({
    ...content,
    origin: "comment",
    context: { ...NO_CONTEXT, source: { path, line }, paths: [path] },
  }));

/** Whether a comment is what became of an earlier one, as its author went on typing. */
const continues = (earlier: Candidate, { context, trigger, decision }: Capture): boolean =>
  context.source?.line === earlier.context.source?.line ||
  (trigger !== "" && trigger === earlier.trigger) ||
  (decision !== "" && decision === earlier.decision);

/** Brings the candidate comments of notes into the inbox. It changes no note. */
export class CommentScanner {
  private readonly changed = new Set<string>();
  private readonly faults = new Map<string, Malformed[]>();
  private readonly turns = new PQueue({ concurrency: 1 });
  private hasReadAll = false;
  private isWatching = false;
  private cancelTimer = (): void => undefined;

  constructor(private readonly razor: Razor) {}

  get malformed(): Malformed[] {
    return [...this.faults.values()].flat();
  }

  /** From now on, a note is read soon after it changes. */
  watch(): void {
    this.isWatching = true;
  }

  noteChanged(path: string): void {
    this.changed.add(path);
    if (!this.isWatching) return;
    this.cancelTimer();
    // A failure is met again, and shown, when the user opens the inbox.
    this.cancelTimer = this.razor.clock.after(
      QUIET_MS,
      () => void this.turns.add(() => this.readChanged()).catch(() => undefined),
    );
  }

  /** Reads every note the first time, and from then on only those that changed. */
  scan(): Promise<void> {
    return this.turns.add(async () => {
      if (!this.hasReadAll)
        for (const path of await this.razor.vault.list()) this.changed.add(path);
      this.hasReadAll = true;
      await this.readChanged();
    });
  }

  stop(): Promise<void> {
    this.isWatching = false;
    this.cancelTimer();
    return this.turns.onIdle();
  }

  private async readChanged(): Promise<void> {
    const { vault, clock } = this.razor;
    const paths = [...this.changed].filter(isNote).sort();
    this.changed.clear();
    const captures = new Map<string, Capture[]>();
    for (const [count, path] of paths.entries()) {
      if (count % NOTES_TO_A_SLICE === NOTES_TO_A_SLICE - 1) await sleep(clock, 0);
      // The Status tab lists a note that cannot be read.
      const text = (await vault.read(path).catch(() => null)) ?? "";
      const mayHaveAny = /EXP-CANDIDATE/i.test(text) && isScanned(this.razor, path, text);
      const comments = readComments(path, mayHaveAny ? text : "");
      captures.set(path, capturesOf(path, comments));
      if (comments.malformed.length > 0) this.faults.set(path, comments.malformed);
      else this.faults.delete(path);
    }
    try {
      if (paths.length > 0) await this.take(captures);
    } catch (error) {
      for (const path of paths) this.changed.add(path);
      throw error;
    }
  }

  /** A candidate outlives its comment, unless it was a failure or the comment was only reworded. */
  private async take(byPath: ReadonlyMap<string, readonly Capture[]>): Promise<void> {
    const inbox = this.razor.get(Inbox);
    const { pending, dropped, knownIds } = await inbox.read();
    const all = new Map([...byPath.values()].flat().map((capture) => [idOf(capture), capture]));
    const isNew = (capture: Capture): boolean => !knownIds.has(idOf(capture));
    const outdated = [...pending, ...dropped].filter((earlier) => {
      const now = byPath.get(earlier.context.source?.path ?? "");
      if (!now || all.has(earlier.id)) return false;
      return isDropped(earlier) || now.some((one) => continues(earlier, one) && isNew(one));
    });
    const fresh = [...all.values()].filter(isNew);
    if (fresh.length + outdated.length === 0) return;
    // Another device may have made lessons of them.
    const lessons = await this.razor.get(LessonLibrary).lessons();
    const deposited = new Set(lessons.map(({ candidateId }) => candidateId));
    await this.razor.queue.withVaultLock(async () => {
      await inbox.add(fresh.filter((capture) => !deposited.has(idOf(capture))));
      await inbox.withdraw(outdated.map(({ id }) => id));
    });
  }
}
