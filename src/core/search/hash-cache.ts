const SLOT_BITS = 17;
const SLOTS = 2 ** SLOT_BITS;

/**
 * Values by a hash of 64 bits, in two halves. Unlike a Map it is asked without making a string, which
 * was most of the cost of reading a word. Once it is half full it starts afresh.
 */
export class HashCache<Value> {
  /** For each slot: the two halves, and the value's position plus 1. */
  private readonly slots = new Int32Array(3 * SLOTS);
  private values: Value[] = [];

  get(low: number, high: number): Value | undefined {
    const position = this.slots[this.offsetOf(low, high) + 2] ?? 0;
    return position === 0 ? undefined : this.values[position - 1];
  }

  set(low: number, high: number, value: Value): Value {
    if (this.values.length >= SLOTS / 2) {
      this.slots.fill(0);
      this.values = [];
    }
    this.slots.set([low, high, this.values.push(value)], this.offsetOf(low, high));
    return value;
  }

  /** Of the hash's slot, or else of the free one that it would take. */
  private offsetOf(low: number, high: number): number {
    const { slots } = this;
    for (let slot = low >>> (32 - SLOT_BITS); ; slot = (slot + 1) & (SLOTS - 1)) {
      const at = 3 * slot;
      if (slots[at + 2] === 0 || (slots[at] === low && slots[at + 1] === high)) return at;
    }
  }
}
