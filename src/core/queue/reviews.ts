import { isSafe, joinAdditions, withHunks, type ReviewHunk } from "../changes/review";
import { ProblemError } from "../ports/problem";
import type { FileEdit } from "../ports/vault";
import { conflictingAmong, hunksIn } from "./proposal";
import type { TaskRecord } from "./task";
import type { Loss, ProposalCheck } from "./task-handler";
import type { TaskQueue } from "./task-queue";

/** A proposal as the user judges it. */
export interface Review {
  readonly task: TaskRecord;
  /** The file whose prose would change. */
  readonly path: string;
  readonly edit: FileEdit;
  readonly hunks: readonly ReviewHunk[];
  /** Accepting some hunks and not others is offered. */
  readonly divisible: boolean;
  /** What the change would drop from the notes that it is made of. */
  readonly losses: readonly Loss[];
  /** The other files that change with it. */
  readonly otherPaths: readonly string[];
  /** Those of them that a model wrote. */
  readonly written: readonly FileEdit[];
  /** If it failed and is not overruled, accepting has the text checked again, and writes only if that does not fail. */
  readonly check: ProposalCheck | null;
  /** The positions of the hunks that made the check fail. */
  readonly conflicting: readonly number[];
}

/** The positions of the hunks that are accepted unless the user says otherwise. */
export const acceptedAtFirst = ({ hunks, conflicting, check }: Review): number[] =>
  hunks.flatMap((hunk, position) =>
    isSafe(hunk) && (check?.isOverruled === true || !conflicting.includes(position))
      ? position
      : [],
  );

export type RejectionListener = (review: Review, hunks: readonly ReviewHunk[]) => Promise<void>;

/** Tasks that alter existing prose write nothing until the user has been through their diff. */
export class Reviews {
  constructor(
    private readonly queue: TaskQueue,
    private readonly onRejected: RejectionListener,
  ) {}

  async open(taskId: string): Promise<Review> {
    const task = this.queue.view().tasks.find((queued) => queued.taskId === taskId);
    const proposal =
      task?.reason?.code === "review-needed" ? await this.queue.proposalOf(taskId) : null;
    const { files = [] } = proposal?.changes ?? {};
    const { review, check = null } = proposal ?? {};
    const edit = files.find(({ path }) => path === (review ?? check)?.path);
    if (!task || !proposal || !edit) throw new ProblemError({ code: "task-not-held", taskId });
    const others = files.filter((other) => other !== edit);
    // A new body that only its check holds is one piece with its change of state.
    const divisible = review !== undefined && others.length === 0;
    const apart = hunksIn(edit, proposal);
    const hunks = divisible ? apart : joinAdditions(apart);
    return {
      task,
      path: edit.path,
      edit,
      hunks,
      divisible,
      losses: review?.losses ?? [],
      otherPaths: [...others.map((other) => other.path), ...(review?.repairs ?? [])],
      written: review?.showsAll ? others : [],
      check,
      conflicting: conflictingAmong(hunks, edit, check),
    };
  }

  /** Writes the hunks at these positions, or all of them. Accepting none rejects the proposal. */
  async accept(taskId: string, positions?: readonly number[]): Promise<void> {
    const review = await this.open(taskId);
    const { path, hunks, divisible } = review;
    const all = hunks.map((_, position) => position);
    const accepted = new Set(positions?.filter((at) => at in hunks) ?? all);
    if (positions && accepted.size === 0) return this.reject(taskId);
    if (!divisible && accepted.size < hunks.length) {
      throw new ProblemError({ code: "review-indivisible" });
    }
    const chosen = (edit: FileEdit): FileEdit =>
      edit.path === path && accepted.size < hunks.length ? withHunks(edit, accepted) : edit;
    if (accepted.size < hunks.length) await this.assertStrandsNoMore(review, chosen(review.edit));
    await this.queue.approve(taskId, (changes) => ({
      ...changes,
      files: changes.files.map(chosen),
    }));
    const rejected = hunks.filter((_, position) => !accepted.has(position));
    if (rejected.length > 0) await this.onRejected(review, rejected);
  }

  /** Rejects a proposal in favour of newer tasks, unless asking for them revived this very one. */
  async replace(taskId: string, newer: readonly TaskRecord[]): Promise<void> {
    const isSame = (task: TaskRecord): boolean => task.taskId === taskId;
    if (this.queue.view().tasks.some(isSame) && !newer.some(isSame)) await this.reject(taskId);
  }

  async reject(taskId: string): Promise<void> {
    const review = await this.open(taskId).catch(() => null);
    await this.queue.cancel([taskId]);
    if (review) await this.onRejected(review, review.hunks);
  }

  /** A part of a proposal may break a link that the whole keeps, and that the review so never listed. */
  private async assertStrandsNoMore({ task, losses }: Review, part: FileEdit): Promise<void> {
    const listed = new Set(losses.map(({ path, text }) => `${path} ${text}`));
    const stranded = await this.queue.handlerFor(task.taskType).strandedBy?.(part);
    const unlisted = stranded?.find(({ path, text }) => !listed.has(`${path} ${text}`));
    if (unlisted)
      throw new ProblemError({
        code: "part-strands-link",
        path: unlisted.path,
        link: unlisted.text,
      });
  }
}
