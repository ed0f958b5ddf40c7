import type { JobRunner, Skipped } from "../similarity/jobs";
import type { IndexedNote, IndexSegment, SegmentPlan, UnindexedNote } from "./segment";

/** In characters of notes. An edit rewrites one segment, and a query looks into every one. */
const FULL = 1_000_000;
/** What a note weighs beyond its text, so that empty ones fill a segment too. */
const PER_NOTE = 100;

type KeptNotes = SegmentPlan["kept"][number];

const sizeOf = ({ segment, positions }: KeptNotes): number =>
  positions.reduce((sum, at) => sum + (segment.notes[at]?.characters ?? 0) + PER_NOTE, 0);

const isWhole = ({ segment, positions }: KeptNotes): boolean =>
  positions.length === segment.notes.length;

/** The segments of an index, while notes come and go. After `settle` they hold each note once, and no other. */
export class SegmentSet {
  private readonly live = new Map<string, IndexedNote>();
  private readonly added = new Map<string, UnindexedNote>();
  private addedSize = 0;
  private isSettled = false;

  constructor(
    private readonly worker: JobRunner,
    /** A new array after each change. */
    public segments: readonly IndexSegment[],
    private readonly onSkipped: (skipped: Skipped) => void,
  ) {
    for (const { notes } of segments) for (const note of notes) this.live.set(note.path, note);
  }

  paths(): string[] {
    return [...this.live.keys()];
  }

  /** Forgets the notes that were put but not yet built into a segment, and gives their paths. */
  takeUnbuilt(): string[] {
    const paths = [...this.added.keys()];
    this.added.clear();
    this.addedSize = 0;
    return paths;
  }

  get(path: string): IndexedNote | undefined {
    return this.live.get(path);
  }

  remove(path: string): void {
    if (this.live.delete(path)) this.isSettled = false;
  }

  async put(note: UnindexedNote, needsVectorKeys: boolean, signal: AbortSignal): Promise<void> {
    this.remove(note.path);
    this.added.set(note.path, note);
    this.addedSize += note.text.length + PER_NOTE;
    this.isSettled = false;
    if (this.addedSize >= FULL) await this.build([], needsVectorKeys, signal);
  }

  /** Rewrites the segments that have lost notes, and joins those that are small. */
  async settle(needsVectorKeys: boolean, signal: AbortSignal): Promise<void> {
    if (this.isSettled) return;
    const loose = this.segments
      .map((segment) => ({
        segment,
        positions: segment.notes.flatMap((note, at) => (this.get(note.path) === note ? at : [])),
      }))
      .filter((kept) => !isWhole(kept) || sizeOf(kept) < FULL / 2)
      .sort((a, b) => sizeOf(a) - sizeOf(b));
    let group: KeptNotes[] = [];
    let size = this.addedSize;
    for (const kept of loose) {
      if (size + sizeOf(kept) > FULL) {
        await this.build(group, needsVectorKeys, signal);
        [group, size] = [[], 0];
      }
      group.push(kept);
      size += sizeOf(kept);
    }
    await this.build(group, needsVectorKeys, signal);
    this.isSettled = true;
  }

  /** Replaces these segments with one, which takes in the added notes too. A failure changes nothing. */
  private async build(
    group: readonly KeptNotes[],
    needsVectorKeys: boolean,
    signal: AbortSignal,
  ): Promise<void> {
    const added = [...this.added.values()];
    if (added.length === 0 && group.length <= 1 && group.every(isWhole)) return;
    const kept = group.filter(({ positions }) => positions.length > 0);
    const plan = { kept, added, needsVectorKeys };
    const { segment, skipped } = await this.worker.run("buildSegment", plan, { signal });
    const others = this.segments.filter((one) => group.every((part) => part.segment !== one));
    this.segments = segment.notes.length > 0 ? [...others, segment] : others;
    for (const note of segment.notes) this.live.set(note.path, note);
    skipped.forEach(this.onSkipped);
    this.takeUnbuilt();
  }
}
