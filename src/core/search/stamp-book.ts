import { bytesIn } from "../ports/bytes";
import { isPdf, type FileStamp } from "../ports/vault";
import { fingerprint } from "./fingerprint";

/** A second write this soon after the first may get the same time. FAT counts in twos of seconds. */
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2_000;
/** Besides those in use, so that two hosts or devices do not push out each other's. */
const SPARE_ENTRIES = 256;

/** Whether what was read from `readAt` on is all that the file can hold under this stamp. */
export function isSettled({ modifiedAt }: FileStamp, readAt: number): boolean {
  const tick = modifiedAt % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return modifiedAt > 0 && Math.abs(readAt - modifiedAt) > tick;
}

/** The same of a text. Typing that an editor has not saved shows in a note's size. */
export const vouchesFor = (stamp: FileStamp, text: string, readAt: number): boolean =>
  isSettled(stamp, readAt) && (isPdf(stamp.path) || bytesIn(text) === stamp.size);

/** What was found in a file: the `version` of its text, or null if the `marks` withhold it. */
export type StampFinding = Readonly<{ version: number | null; marks: string }>;

const entryOf = ({ path, modifiedAt, size }: FileStamp, { version, marks }: StampFinding): number =>
  fingerprint(`${modifiedAt} ${size} ${version} ${marks} ${path}`);

/** Remembers what files held under which stamps, so that they need not be read. It holds hashes only. */
export class StampBook {
  hasNews = false;
  private readonly entries: Set<number>;
  private inUse = new Set<number>();

  constructor(stored: Float64Array) {
    this.entries = new Set(stored);
  }

  /** Call it before asking about every file. */
  beginRound(): void {
    this.inUse = new Set();
  }

  confirms(stamp: FileStamp, finding: StampFinding): boolean {
    const entry = entryOf(stamp, finding);
    if (this.entries.has(entry)) this.inUse.add(entry);
    return this.entries.has(entry);
  }

  record(stamp: FileStamp, finding: StampFinding): void {
    const entry = entryOf(stamp, finding);
    this.hasNews ||= !this.entries.has(entry);
    this.entries.add(entry);
    this.inUse.add(entry);
  }

  /** Those in use come last, and the oldest of the others are left out. */
  toStored(): Float64Array {
    const others = [...this.entries].filter((entry) => !this.inUse.has(entry));
    return Float64Array.from([...others.slice(-this.inUse.size - SPARE_ENTRIES), ...this.inUse]);
  }
}
