import * as fs from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { Option } from "commander";
import type { Source } from "../../features/authoring/sources";
import type { CliWords } from "../../i18n/cli-words";
import type { NoteEntry } from "../notes/note-index";
import { LIMITS } from "../ports/limits";
import { ProblemError } from "../ports/problem";
import { decodeExactly } from "../ports/vault";
import { onDisk } from "../../hosts/cli/node-disk";
import { repeatable } from "../../hosts/cli/options";
import type { Session } from "../../hosts/cli/session";

/**
 * The vault path of what the shell would mean by `typed`, with one of these endings. Null when nothing
 * lies there, unless `typed` can only be a path from the working folder.
 */
function fromShell(
  { location }: Session,
  typed: string,
  endings: readonly string[],
): string | null {
  const { root, workingDir } = location;
  const path = relative(root, resolve(workingDir, typed)).split(sep).join("/");
  const ending = endings.find((one) => fs.existsSync(join(root, path) + one));
  if (ending !== undefined && typed.trim() !== "") return path + ending.replace(sep, "");
  return workingDir !== root && /^\.\.?(?:[\\/]|$)/.test(typed) ? path : null;
}

/** A note given by a path from the working folder, by its path in the vault, or by name. */
export function findNote(session: Session, reference: string): Promise<NoteEntry> {
  const isName = session.location.workingDir === session.location.root && !isAbsolute(reference);
  const endings = /\.md$/i.test(reference) ? [""] : [".md"];
  const path = isName ? null : fromShell(session, reference, endings);
  return session.razor.notes.find(path ?? reference);
}

/** The vault paths of notes given by path or by name, each once. */
export async function findPaths(
  session: Session,
  references: readonly string[],
): Promise<string[]> {
  const paths = new Set<string>();
  for (const reference of references) paths.add((await findNote(session, reference)).path);
  return [...paths];
}

export const sourceOption = (words: CliWords): Option =>
  new Option("--from <note>", words.help.from).argParser(repeatable);

export const findSources = async (
  session: Session,
  references: readonly string[] = [],
): Promise<Source[]> => (await findPaths(session, references)).map((path) => ({ path }));

/** A folder as a shell completes it, such as `./Notes/`, as a vault path. */
export const folderArgument = (session: Session, text: string): string =>
  fromShell(session, text, [sep]) ?? text.replace(/^\.(\/|$)|\/+$/g, "");

/** The text of the file that `--text` names, which lies wherever the shell says. */
export async function readTextFile(session: Session, file: string): Promise<string> {
  const bytes = await onDisk(file, () => {
    const { noteBytes: limitBytes } = LIMITS;
    if (fs.statSync(session.fileAt(file)).size > limitBytes)
      throw new ProblemError({ code: "note-too-large", path: file, limitBytes });
    return fs.readFileSync(session.fileAt(file));
  });
  return decodeExactly(file, bytes);
}
