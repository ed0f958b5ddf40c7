import { readFrontmatter, setProperties } from "../notes/frontmatter";
import { LinkResolver } from "../notes/link-resolver";
import { noteNameOf, nameKey, toFileName } from "../notes/names";
import { aliasesOf } from "../notes/node";
import { ProblemError } from "../ports/problem";
import { foldPath, joinPath, type FileEdit } from "../ports/vault";
import type { Loss } from "../queue/task-handler";
import { Anchors } from "./links/anchors";
import { searchable, type FileText, type Mentions } from "./links/mentions";
import { Relinker, type Redirection } from "./links/relinker";

export interface Retirement {
  /** The kept note first, even if it does not change. */
  readonly files: readonly FileEdit[];
  /** Links whose heading or block the kept note lacks, and files whose links could not be checked. */
  readonly losses: readonly Loss[];
}

export interface Survivor extends FileText {
  /** Its text once merged. Without it, the text stays. */
  readonly merged?: string;
}

/** A name in the archive that no file has and no link asks for. */
function archivePathFor(path: string, folder: string, isTaken: (name: string) => boolean): string {
  const stem = toFileName(noteNameOf(path));
  for (let number = 1; ; number++) {
    const name = `${stem} (archived${number === 1 ? "" : ` ${number}`})`;
    if (!isTaken(name)) return joinPath(folder, `${name}.md`);
  }
}

function archivePathsFor(
  others: readonly FileText[],
  folder: string,
  { paths, files }: Mentions,
): Map<string, string> {
  const names = new Set(paths.map((path) => foldPath(noteNameOf(path))));
  const texts = files
    .map(({ text }) => searchable(text))
    .filter((text) => text.includes("archived"));
  const isTaken = (name: string): boolean =>
    names.has(foldPath(name)) || texts.some((text) => text.includes(foldPath(name)));
  return new Map(
    others.map(({ path }) => {
      const archived = archivePathFor(path, folder, isTaken);
      names.add(foldPath(noteNameOf(archived)));
      return [path, archived];
    }),
  );
}

/** A note whose properties cannot be read has none to give. */
function namesOf({ path, text }: FileText): string[] {
  try {
    return [noteNameOf(path), ...aliasesOf(readFrontmatter(path, text).properties)];
  } catch (error) {
    if (error instanceof ProblemError) return [noteNameOf(path)];
    throw error;
  }
}

/** Where the kept note's properties cannot be edited, the names are listed as lost instead. */
function withOldNames(
  kept: FileText,
  others: readonly FileText[],
): { text: string; losses: Loss[] } {
  const [name = "", ...aliases] = namesOf(kept);
  const known = new Set([name, ...aliases].map(nameKey));
  const added = others
    .flatMap(namesOf)
    .filter((old) => !known.has(nameKey(old)) && known.add(nameKey(old)));
  if (added.length === 0) return { text: kept.text, losses: [] };
  try {
    return {
      text: setProperties(kept.path, kept.text, { aliases: [...aliases, ...added] }),
      losses: [],
    };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return {
      text: kept.text,
      losses: [{ kind: "property", path: kept.path, text: `aliases: ${added.join(", ")}` }],
    };
  }
}

/** Leads links from the archived notes to the kept one, and reports those that lose their heading or block. */
function redirectionTo(
  kept: Survivor,
  others: readonly FileText[],
  archived: ReadonlyMap<string, string>,
  onBroken: (loss: Loss) => void,
): Redirection["destination"] {
  const own = new Anchors(kept.text);
  const final = kept.merged === undefined ? own : new Anchors(kept.merged);
  const former = new Map(others.map(({ path, text }) => [path, new Anchors(text)]));
  former.set(kept.path, own);

  return (path, { subpath, isEmbed }, source) => {
    const anchors = former.get(path);
    if (!anchors) return path;
    const isInKept = source.is === kept.path;
    const works = final.has(subpath) && !own.clashesWith(anchors, subpath);
    // The kept note would otherwise embed itself, or nothing.
    if (isInKept && isEmbed && (subpath === "" || !works) && path !== kept.path)
      return archived.get(path) ?? path;

    // A link within a merged text may have come from any of the notes.
    const origins =
      isInKept && path === kept.path && final !== own ? [...former.values()] : [anchors];
    if (!works && origins.some((origin) => origin.has(subpath)) && !archived.has(source.was))
      onBroken({ kind: "anchor", path: source.was, text: noteNameOf(path) + subpath });
    return kept.path;
  };
}

/**
 * Plans the end of duplicates: they move to the archive, their names become the kept note's aliases,
 * and every link to them reaches the kept note instead.
 */
export function planRetirement(
  kept: Survivor,
  others: readonly FileText[],
  mentions: Mentions,
  archiveFolder: string,
): Retirement {
  const archived = archivePathsFor(others, archiveFolder, mentions);
  const newPathOf = (path: string): string => archived.get(path) ?? path;
  const broken = new Map<string, Loss>();
  const redirection: Redirection = {
    before: new LinkResolver(mentions.paths),
    after: new LinkResolver(mentions.paths.map(newPathOf)),
    destination: redirectionTo(kept, others, archived, (loss) =>
      broken.set(`${loss.path}\n${loss.text}`, loss),
    ),
  };
  const relink = (path: string, text: string): string =>
    new Relinker({ was: path, is: newPathOf(path) }, redirection).file(text);

  const keptText = relink(kept.path, kept.merged ?? kept.text);
  const named = withOldNames({ path: kept.path, text: keptText }, others);
  const copies = others.map(({ path, text }) => ({
    path: newPathOf(path),
    before: null,
    after: relink(path, text),
  }));
  const repairs = mentions.files
    .filter(({ path }) => path !== kept.path && !archived.has(path))
    .map(({ path, text }) => ({ path, before: text, after: relink(path, text) }))
    .filter(({ before, after }) => before !== after);
  const removals = others.map(({ path, text }) => ({ path, before: text, after: null }));
  const unchecked = mentions.unreadable.map((path): Loss => ({
    kind: "unchecked",
    path,
    text: "",
  }));
  return {
    files: [
      { path: kept.path, before: kept.text, after: named.text },
      ...copies,
      ...repairs,
      ...removals,
    ],
    losses: [...named.losses, ...broken.values(), ...unchecked],
  };
}
