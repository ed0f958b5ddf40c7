import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { unlessAbsent } from "./node-disk.mts";

// Whenever the process dies or the disk fills, the note's name leads to a whole text, old or new.

const DRAFT = /^\.cognitive-razor-[\da-f-]{36}\.tmp$/;

/** The hidden name that a file goes by while it is being rewritten. */
function asideOf(file: string): string {
  const digest = createHash("sha256").update(basename(file)).digest("hex");
  return join(dirname(file), `.cognitive-razor-${digest.slice(0, 32)}.aside`);
}

const removeIfPresent = (file: string): void => fs.rmSync(file, { force: true });

/** False if the name is taken. Without a `mode`, the umask decides. */
export function createFile(
  file: string,
  text: string | Uint8Array,
  mode: number | undefined,
): boolean {
  return withDraft(dirname(file), text, mode, (draft) => {
    // Unlike a rename, a link cannot overwrite.
    if (tryLink(draft, file)) return true;
    if (fs.lstatSync(file, { throwIfNoEntry: false })) return false;
    fs.renameSync(draft, file);
    return true;
  });
}

/**
 * Changes the text of `file` unless it no longer holds `before`. It stays the same file, with its
 * creation date, owner, mode, attributes and hard links. That takes a write in place, which can be
 * cut short, so a draft stands in under its name meanwhile.
 */
export function rewriteFile(file: string, before: Uint8Array, after: string): boolean {
  const aside = asideOf(file);
  return withDraft(dirname(file), after, fs.statSync(file).mode, (draft) => {
    if (!fs.readFileSync(file).equals(before)) return false;
    removeIfPresent(aside);
    const isAside = tryLink(file, aside);
    try {
      fs.renameSync(draft, file);
      if (isAside) bringBack(aside, file, Buffer.from(after));
    } catch (error) {
      if (isAside) bringBack(aside, file, before);
      throw error;
    } finally {
      removeIfPresent(aside);
    }
    return true;
  });
}

/** Puts another file in the place of `file`, with its mode. */
export function replaceFile(file: string, bytes: Uint8Array): void {
  withDraft(dirname(file), bytes, fs.statSync(file).mode, (draft) => {
    fs.renameSync(draft, file);
    return true;
  });
}

/** Ends a `rewriteFile` between these two texts that died, so that `file` is itself again. */
export function endRewrite(file: string, texts: readonly [string, string]): void {
  const aside = asideOf(file);
  const left = unlessAbsent(() => fs.readFileSync(aside));
  if (!left) return;
  const [one, other] = [Buffer.from(texts[0]), Buffer.from(texts[1])];
  // Anything else was written since, through another hard link, and stays there.
  const isOurs =
    left.length >= Math.min(one.length, other.length) &&
    left.every((byte, index) => byte === one[index] || byte === other[index]);
  if (isOurs) bringBack(aside, file, fs.readFileSync(file));
  removeIfPresent(aside);
}

export function removeDrafts(folder: string): void {
  for (const name of fs.readdirSync(folder))
    if (DRAFT.test(name)) fs.unlinkSync(join(folder, name));
}

/** Truncates last, so that a full disk still has room for the old text. */
function bringBack(aside: string, file: string, bytes: Uint8Array): void {
  fs.writeFileSync(aside, bytes, { flag: "r+" });
  fs.truncateSync(aside, bytes.length);
  fs.renameSync(aside, file);
}

/** False if the name is taken, or the disk has no hard links, as on FAT. */
function tryLink(file: string, name: string): boolean {
  try {
    fs.linkSync(file, name);
    return true;
  } catch {
    return false;
  }
}

/** Hands `publish` a whole, hidden copy of `text`, and removes whatever is left of it afterwards. */
function withDraft(
  folder: string,
  text: string | Uint8Array,
  mode: number | undefined,
  publish: (draft: string) => boolean,
): boolean {
  const draft = join(folder, `.cognitive-razor-${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(draft, text, { flag: "wx", mode });
    if (mode !== undefined) fs.chmodSync(draft, mode); // The umask may have narrowed it.
    return publish(draft);
  } finally {
    unlessAbsent(() => fs.unlinkSync(draft));
  }
}
