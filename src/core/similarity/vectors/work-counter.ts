/** In comparisons of two signatures, each about a nanosecond. */
const SLICE_WORK = 2_000_000;

/** Ends slices by counting work, which needs no clock and ends them at the same places every time. */
export class WorkCounter {
  private work = 0;

  /** Whether this work completes a slice. */
  spend(work: number): boolean {
    this.work += work;
    if (this.work < SLICE_WORK) return false;
    this.work = 0;
    return true;
  }
}
