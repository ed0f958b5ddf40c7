import PQueue from "p-queue";
import * as z from "zod";
import type { Host } from "../ports/host";
import { lazy } from "../ports/lazy";
import { groupBy } from "../ports/lists";
import { onProblem, type Problem } from "../ports/problem";
import { fileNameOf, isNoteOrPdf, type Vault } from "../ports/vault";
import { recalled } from "../storage/device-memory";
import { hashJson } from "../storage/hash";
import { filterOf, isOpenFilter } from "./excluded-files";
import type { Covers } from "./folder-rules";
import { foldersById } from "./folder-watch";

const MEMORY = "excluded-matches.json";

/**
 * What one filter matched, by hashes of the paths. A folder has its id on the disk. A file has its
 * traits, each with the number of files outside the filters that shared it.
 */
const matchesSchema = z.object({
  folders: z.record(z.string(), z.string()),
  files: z.record(z.string(), z.record(z.string(), z.number())),
  /** Since when each of those files has been missed. */
  missed: z.record(z.string(), z.number()),
});
const memorySchema = z.record(z.string(), matchesSchema);

type Matches = z.infer<typeof matchesSchema>;
type Escape = Problem<"excluded-match-moved">;

/** Up to this many files, every look is a survey. */
const SMALL_VAULT = 500;
/** In a larger vault a survey serves this long, which is some twenty times what it takes. */
const KEPT_MS_A_FILE = 0.2;

/** A file may be seen nowhere in the middle of a move, and for longer when sync makes it. */
const AWAITED_MS = 10 * 60_000;

const digest = (text: string): string => hashJson(text).slice(0, 10);

/** The outermost folders that a filter covers, and the files that it covers by themselves. */
function matchedBy(
  covers: Covers,
  paths: readonly string[],
): Record<"folders" | "files", string[]> {
  const folders = new Set<string>();
  const files: string[] = [];
  for (const path of paths.filter(covers)) {
    let end = path.indexOf("/");
    while (end > 0 && !covers(path.slice(0, end + 1))) end = path.indexOf("/", end + 1);
    if (end > 0) folders.add(path.slice(0, end));
    // Of any other file only the name is ever sent, and with that name it is covered anywhere.
    else if (isNoteOrPdf(path) || !covers(fileNameOf(path))) files.push(path);
  }
  return { folders: [...folders], files };
}

type Sighting = Matches["files"][string];

/** Tells files apart by what a move keeps: the creation time or, where sync makes a new file, the name or size. */
interface Traits {
  /** A file that has taken another's name has another key. */
  readonly keyOf: (path: string) => string;
  readonly sightingOf: (path: string) => Sighting;
  /** The uncovered file most like one that has vanished, if the likes of it have grown in number. */
  readonly successorOf: (sighting: Sighting) => string | undefined;
}

async function traitsIn(
  vault: Vault,
  paths: readonly string[],
  isCovered: Covers,
): Promise<Traits> {
  const stamps = new Map((await vault.stamps(isNoteOrPdf)).map((stamp) => [stamp.path, stamp]));
  const traitsOf = (path: string): string[] => {
    const { createdAt, size } = stamps.get(path) ?? {};
    const name = `name ${fileNameOf(path)}`;
    return [name, ...(createdAt ? [`created ${createdAt}`] : []), ...(size ? [`${size} B`] : [])];
  };
  const open = groupBy(
    paths
      .filter((path) => !isCovered(path))
      .flatMap((path) => traitsOf(path).map((trait) => ({ trait, path }))),
    ({ trait }) => trait,
  );
  const openByDigest = lazy(() => new Map([...open].map(([trait, all]) => [digest(trait), all])));
  return {
    keyOf: (path) => digest(`${stamps.get(path)?.createdAt} ${path}`),
    sightingOf: (path) =>
      Object.fromEntries(traitsOf(path).map((one) => [digest(one), open.get(one)?.length ?? 0])),
    successorOf(sighting) {
      const grown = Object.entries(sighting)
        .map(([trait, before]) => ({ before, all: openByDigest().get(trait) ?? [] }))
        .filter(({ before, all }) => all.length > before)
        .sort((a, b) => a.all.length - b.all.length)
        .flatMap(({ all }) => all);
      const byLikeness = [...groupBy(grown, ({ path }) => path)];
      return byLikeness.sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
    },
  };
}

/**
 * Notices what leaves those of Obsidian's "Excluded files" that name no one place, as a pattern does.
 * A folder that is gone may be anywhere. A file that is gone counts only if it is seen elsewhere.
 */
export class FilterWatch {
  private latest: Readonly<{
    filters: string;
    paths: ReadonlySet<string>;
    from: number;
    escape: Escape | null;
  }> | null = null;
  /** New paths that have had their survey. No listing holds a symbolic link. */
  private readonly met = new Set<string>();
  /** For where the device's memory cannot be written. */
  private unsaved: string | null = null;
  private readonly turns = new PQueue({ concurrency: 1 });

  constructor(private readonly host: Pick<Host, "vault" | "memory" | "clock">) {}

  /** `isCovered` is by any filter or rule. What has left the filter `accepted` is let go. */
  look(filters: readonly string[], isCovered: Covers, accepted?: string): Promise<Escape | null> {
    return this.turns.add(async () => {
      const { latest, host } = this;
      const from = host.clock.now();
      const isFresh =
        latest?.filters === filters.join("\n") &&
        latest.paths.size > SMALL_VAULT &&
        Math.abs(from - latest.from) < KEPT_MS_A_FILE * latest.paths.size;
      // The user may have put it right just now.
      if (isFresh && !latest.escape) return null;
      const watched = filters.filter(isOpenFilter);
      const paths = watched.length > 0 ? await host.vault.list() : [];
      const escape = await this.survey(watched, paths, isCovered, accepted);
      this.latest = { filters: filters.join("\n"), paths: new Set(paths), from, escape };
      return escape;
    });
  }

  /** Whether a file has appeared since the last survey, as one that was renamed has. If so, the next look is one. */
  async isNew(path: string): Promise<boolean> {
    const { latest, met, host } = this;
    if (!latest?.paths.size || latest.paths.has(path) || met.has(path)) return false;
    if ((await host.vault.spelling(path).catch(onProblem(null))) === null) return false;
    // After any survey that is under way, whose listing may be older than the file.
    await this.turns.add(() => {
      this.latest &&= { ...this.latest, from: -Infinity };
      met.add(path);
    });
    return true;
  }

  private async survey(
    filters: readonly string[],
    paths: readonly string[],
    isCovered: Covers,
    accepted: string | undefined,
  ): Promise<Escape | null> {
    const { vault, memory, clock } = this.host;
    const remembered = this.unsaved ?? (await memory.read(MEMORY).catch(() => null));
    const before = recalled(remembered, memorySchema) ?? {};
    const traits = lazy(() => traitsIn(vault, paths, isCovered));
    const byId = lazy(() => foldersById(vault, paths));
    const after: typeof before = {};
    const escapes: Escape[] = [];
    for (const filter of filters) {
      const { folders, files } = matchedBy(filterOf(filter), paths);
      const now: Matches = { folders: {}, files: {}, missed: {} };
      for (const folder of folders)
        now.folders[digest(folder)] = (await vault.folderId?.(folder)) ?? "";
      for (const path of files) {
        const { keyOf, sightingOf } = await traits();
        now.files[keyOf(path)] = sightingOf(path);
      }

      const was = filter === accepted ? undefined : before[digest(filter)];
      const moved = new Set<string>();
      let lostFolders = 0;
      for (const [key, id] of Object.entries(was?.folders ?? {})) {
        if (now.folders[key] === id) continue;
        const place = id === "" ? undefined : (await byId()).get(id);
        if (place === undefined ? key in now.folders : isCovered(`${place}/`)) continue;
        if (place === undefined) lostFolders++;
        else moved.add(place);
        now.folders[key] = id;
      }
      for (const [key, sighting] of Object.entries(was?.files ?? {})) {
        if (key in now.files) continue;
        const place = (await traits()).successorOf(sighting);
        const since = was?.missed[key] ?? clock.now();
        if (place === undefined && clock.now() - since > AWAITED_MS) continue;
        if (place !== undefined) moved.add(place);
        now.files[key] = sighting;
        now.missed[key] = since;
      }
      after[digest(filter)] = now;
      if (moved.size + lostFolders > 0)
        escapes.push({ code: "excluded-match-moved", filter, moved: [...moved], lostFolders });
    }
    const text = JSON.stringify(after);
    if (text !== (remembered ?? "{}"))
      this.unsaved = await memory.write(MEMORY, text).then(
        () => null,
        () => text,
      );
    return escapes[0] ?? null;
  }
}
