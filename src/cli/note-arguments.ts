import * as fs from "node:fs";
import { Option } from "commander";
import type { Source } from "../authoring/sources";
import type { CliWords } from "../i18n/cli-words";
import { LIMITS } from "../ports/limits";
import { ProblemError } from "../ports/problem";
import { decodeExactly } from "../ports/vault";
import { onDisk } from "./node-disk";
import { repeatable } from "./options";
import type { Session } from "./session";

/** The vault paths of notes given by path or by name, each once. */
export async function findPaths(
  { razor }: Session,
  references: readonly string[],
): Promise<string[]> {
  const paths = new Set<string>();
  for (const reference of references) paths.add((await razor.notes.find(reference)).path);
  return [...paths];
}

export const sourceOption = (words: CliWords): Option =>
  new Option("--from <note>", words.help.from).argParser(repeatable);

export const findSources = async (
  session: Session,
  references: readonly string[] = [],
): Promise<Source[]> => (await findPaths(session, references)).map((path) => ({ path }));

/** A folder as a shell completes it, such as `./Notes/`, as a vault path. */
export const folderArgument = (text: string): string => text.replace(/^\.(\/|$)|\/+$/g, "");

/** The text of the file that `--text` names, which lies wherever the shell says. */
export async function readTextFile(file: string): Promise<string> {
  const bytes = await onDisk(file, () => {
    const { noteBytes: limitBytes } = LIMITS;
    if (fs.statSync(file).size > limitBytes)
      throw new ProblemError({ code: "note-too-large", path: file, limitBytes });
    return fs.readFileSync(file);
  });
  return decodeExactly(file, bytes);
}
