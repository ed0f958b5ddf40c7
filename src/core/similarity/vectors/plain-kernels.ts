import {
  HEAD_BYTES,
  LANE_BYTES,
  PEAK_SPAN,
  TAIL_BYTES,
  type KernelMaker,
  type Kernels,
} from "./kernels";

const HEAD_WORDS = HEAD_BYTES / 4;
const TAIL_WORDS = TAIL_BYTES / 4;
const PEAK_ANSWER_BITS = 2 * PEAK_SPAN - 1;
const MAGNITUDE_BITS = 0x7fffffff;

function countBits(word: number): number {
  const twos = word - ((word >>> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function differingBits(words: Int32Array, a: number, b: number, count: number): number {
  let bits = 0;
  for (let at = 0; at < count; at++) bits += countBits((words[a + at] ?? 0) ^ (words[b + at] ?? 0));
  return bits;
}

/** kernels.wat in JavaScript, with the same results bit for bit. */
class PlainKernels implements Kernels {
  private readonly bytes: Int8Array;
  private readonly words: Int32Array;
  private readonly floats: Float32Array;

  constructor(readonly memory: ArrayBuffer) {
    this.bytes = new Int8Array(memory);
    this.words = new Int32Array(memory);
    this.floats = new Float32Array(memory);
  }

  score(
    query: number,
    vectors: number,
    stride: number,
    rows: number,
    count: number,
    floor: number,
    _scratch: number,
    hits: number,
  ): number {
    const { bytes, words, floats } = this;
    const length = stride - LANE_BYTES;
    const querySquares = floats[(query + length) >>> 2] ?? 0;
    let found = 0;
    for (let index = 0; index < count; index++) {
      const row = words[(rows >>> 2) + index] ?? 0;
      const start = vectors + stride * row;
      let dot = 0;
      for (let at = 0; at < length; at++) {
        dot = (dot + Math.imul(bytes[query + at] ?? 0, bytes[start + at] ?? 0)) | 0;
      }
      const squares = Math.fround(querySquares * (floats[(start + length) >>> 2] ?? 0));
      const cosine = Math.fround(Math.fround(dot) / Math.fround(Math.sqrt(squares)));
      if (cosine < floor) continue;
      const hit = (hits >>> 2) + 2 * found++;
      words[hit] = row;
      floats[hit + 1] = cosine;
    }
    return found;
  }

  rotate(values: number, factors: number, count: number): void {
    const { floats } = this;
    const start = values >>> 2;
    for (let at = 0; at < count; at++) {
      floats[start + at] = (floats[start + at] ?? 0) * (floats[(factors >>> 2) + at] ?? 0);
    }
    for (let span = 1; span < count; span *= 2) {
      for (let block = start; block < start + count; block += 2 * span) {
        for (let at = block; at < block + span; at++) {
          const x = floats[at] ?? 0;
          const y = floats[at + span] ?? 0;
          floats[at] = x + y;
          floats[at + span] = x - y;
        }
      }
    }
  }

  peak(values: number): number {
    let best = 0;
    for (let place = 0; place < PEAK_SPAN; place++) {
      const bits = this.words[(values >>> 2) + place] ?? 0;
      const magnitude = bits & MAGNITUDE_BITS & ~PEAK_ANSWER_BITS;
      best = Math.max(best, magnitude | (place << 1) | (bits >>> 31));
    }
    return best & PEAK_ANSWER_BITS;
  }

  sift(
    heads: number,
    tails: number,
    own: number,
    from: number,
    to: number,
    headLimit: number,
    fullLimit: number,
    out: number,
  ): number {
    const { words } = this;
    const ownHead = (heads >>> 2) + own * HEAD_WORDS;
    const ownTail = (tails >>> 2) + own * TAIL_WORDS;
    let count = 0;
    for (let other = from; other < to; other++) {
      const inHead = differingBits(words, ownHead, (heads >>> 2) + other * HEAD_WORDS, HEAD_WORDS);
      if (inHead > headLimit) continue;
      const inTail = differingBits(words, ownTail, (tails >>> 2) + other * TAIL_WORDS, TAIL_WORDS);
      if (inHead + inTail <= fullLimit) words[(out >>> 2) + count++] = other;
    }
    return count;
  }
}

export const plainEngine: KernelMaker = (bytes) => new PlainKernels(new ArrayBuffer(bytes));
