/** For each of `size` owners, the best `length` others offered so far. Among equals the first stays. */
export class Shortlists {
  private readonly others: Int32Array;
  private readonly cosines: Float32Array;
  /** The last cosine of each list again, close together, since most offers read nothing else. */
  private readonly floors: Float32Array;

  constructor(
    size: number,
    private readonly length: number,
  ) {
    this.others = new Int32Array(size * length).fill(-1);
    this.cosines = new Float32Array(size * length).fill(-Infinity);
    this.floors = new Float32Array(size).fill(-Infinity);
  }

  offer(owner: number, other: number, cosine: number): void {
    if (cosine <= (this.floors[owner] ?? 0)) return;
    const { others, cosines } = this;
    const first = owner * this.length;
    const last = first + this.length - 1;
    let at = last;
    for (; at > first && cosine > (cosines[at - 1] ?? 0); at--) {
      others[at] = others[at - 1] ?? 0;
      cosines[at] = cosines[at - 1] ?? 0;
    }
    others[at] = other;
    cosines[at] = cosine;
    this.floors[owner] = cosines[last] ?? 0;
  }

  /** Visits an owner's list. Two that list each other are visited from the lower alone. */
  forEachPair(owner: number, visit: (other: number, cosine: number) => void): void {
    for (let at = owner * this.length; at < (owner + 1) * this.length; at++) {
      const other = this.others[at] ?? -1;
      if (other < 0) return;
      if (owner < other || !this.lists(other, owner)) visit(other, this.cosines[at] ?? 0);
    }
  }

  private lists(owner: number, other: number): boolean {
    for (let at = owner * this.length; at < (owner + 1) * this.length; at++) {
      if (this.others[at] === other) return true;
    }
    return false;
  }
}
