import PQueue from "p-queue";
import * as z from "zod";
import type { Trails } from "../notes/catalog";
import { groupBy } from "../ports/lists";
import { fileNameOf, isNoteOrPdf, type FileStamp, type Vault } from "../ports/vault";
import { hashJson } from "../storage/hash";
import type { Format, JsonStore } from "../storage/json-store";

/** The path and the file's name are hashed, since an excluded note may be among them. */
const sightingSchema = z.object({ path: z.string(), name: z.string(), size: z.number() });
/** All the notes that were created in one instant, as a checkout or an import does. */
const cohortSchema = z.object({ createdAt: z.number(), notes: z.array(sightingSchema) });

type Sighting = z.infer<typeof sightingSchema>;
type Cohort = z.infer<typeof cohortSchema>;

const PATH = "data/note_trails.json";
const trailsFormat: Format<{ cohorts: Cohort[] }> = {
  name: "trails",
  version: 1,
  schema: z.object({ cohorts: z.array(cohortSchema) }),
};

/** Beyond this, the longest unused are forgotten. */
const MAX_SIGHTINGS = 20_000;

const keyOf = (text: string): string => hashJson(text.normalize()).slice(0, 12);

const sightingOf = ({ path, size }: FileStamp): Sighting => ({
  path: keyOf(path),
  name: keyOf(fileNameOf(path)),
  size,
});

/**
 * Which of the notes that `appeared` is `own`, one of those that `vanished`. Each that is alone in its
 * size, or else its name, is paired off. The last two then belong together. Otherwise there is doubt.
 */
function successorOf<New extends Sighting>(
  own: Sighting,
  vanished: readonly Sighting[],
  appeared: readonly New[],
): New | undefined {
  const [olds, news] = [new Set(vanished), new Set(appeared)];
  for (const trait of ["size", "name"] as const) {
    const successors = aloneIn(news, trait);
    for (const [value, old] of aloneIn(olds, trait)) {
      const successor = successors.get(value);
      if (!old || !successor) continue;
      if (old === own) return successor;
      olds.delete(old);
      news.delete(successor);
    }
  }
  return olds.size === 1 && news.size === 1 ? [...news][0] : undefined;
}

function without<Note extends Sighting>(
  notes: readonly Note[],
  others: readonly Sighting[],
): Note[] {
  const paths = new Set(others.map(({ path }) => path));
  return notes.filter(({ path }) => !paths.has(path));
}

/** By the trait's value: the one note that has it, or null if several do. */
function aloneIn<Note extends Sighting>(
  notes: Iterable<Note>,
  trait: "size" | "name",
): Map<number | string, Note | null> {
  const byValue = new Map<number | string, Note | null>();
  for (const note of notes) byValue.set(note[trait], byValue.has(note[trait]) ? null : note);
  return byValue;
}

/**
 * Follows notes that have no id, in any later process. A rename keeps a file's creation time and so
 * does typing, while a copy or a new note from the same template has its own.
 */
export class NoteTrails implements Trails {
  private readonly writes = new PQueue({ concurrency: 1 });

  constructor(
    private readonly vault: Vault,
    private readonly store: JsonStore,
  ) {}

  mark(paths: readonly string[]): Promise<void> {
    return this.writes.add(async () => {
      const stamps = await this.vault.stamps(isNoteOrPdf);
      const wanted = new Set(paths);
      const fresh = new Map<number, Sighting[]>();
      for (const { path, createdAt } of stamps) if (wanted.has(path)) fresh.set(createdAt, []);
      for (const stamp of stamps) fresh.get(stamp.createdAt)?.push(sightingOf(stamp));

      // An older cohort is kept for as long as it alone knows of some note.
      const stored = await this.cohorts();
      const seen = new Set([...fresh.values()].flat().map(({ path }) => path));
      const older = stored.filter(({ notes }) => notes.some(({ path }) => !seen.has(path)));
      let room = MAX_SIGHTINGS;
      const cohorts = [...fresh]
        .map(([createdAt, notes]) => ({ createdAt, notes }))
        .filter(({ createdAt, notes }) => createdAt > 0 && notes.length <= MAX_SIGHTINGS)
        .concat(older)
        .filter(({ notes }) => (room -= notes.length) >= 0);
      if (JSON.stringify(cohorts) !== JSON.stringify(stored))
        await this.store.write(PATH, trailsFormat, { cohorts });
    });
  }

  async follow(paths: readonly string[]): Promise<Map<string, string>> {
    const moves = new Map<string, string>();
    if (paths.length === 0) return moves;
    const sought = new Map(paths.map((path) => [keyOf(path), path]));
    let byInstant: Map<number, FileStamp[]> | undefined;
    for (const { createdAt, notes } of await this.cohorts()) {
      const own = notes.filter(({ path }) => sought.has(path));
      if (own.length === 0) continue;
      byInstant ??= groupBy(await this.vault.stamps(isNoteOrPdf), (stamp) => stamp.createdAt);
      const now = (byInstant.get(createdAt) ?? []).map((stamp) => ({
        ...sightingOf(stamp),
        at: stamp.path,
      }));
      const [vanished, appeared] = [without(notes, now), without(now, notes)];
      for (const note of own) {
        const to = vanished.includes(note) ? successorOf(note, vanished, appeared) : undefined;
        if (to) moves.set(sought.get(note.path) ?? "", to.at);
        // Only the latest cohort to know of a path counts.
        sought.delete(note.path);
      }
    }
    return moves;
  }

  private async cohorts(): Promise<Cohort[]> {
    return (await this.store.read(PATH, trailsFormat))?.cohorts ?? [];
  }
}
