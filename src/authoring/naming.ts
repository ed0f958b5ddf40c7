import { applyNamingTemplate, nameKey, noteNameOf, toFileName } from "../notes/names";
import type { NodeType } from "../notes/node-types";
import type { NoteEntry, NoteIndex } from "../notes/note-index";
import { typeInfo } from "../notes/schema";
import { foldPath, joinPath } from "../ports/vault";
import type { AuthoringSettings } from "./parts";

export type Named = Readonly<{
  name: string;
  nodeType: NodeType;
  english?: string;
  /** Set when a link is waiting for a file of this name. */
  fileName?: string | null;
}>;

/** The title that the naming template gives, and the file that stands for it. */
export function placeOf(
  { name, english = "", nodeType, fileName }: Named,
  { folders, namingTemplate, language }: AuthoringSettings,
): { title: string; path: string } {
  const type = typeInfo(nodeType).name[language];
  const templated = applyNamingTemplate(namingTemplate, { name, english, type });
  const title = fileName && fileName !== toFileName(templated) ? fileName : templated;
  return { title, path: joinPath(folders[nodeType], `${toFileName(title)}.md`) };
}

/** The real name of a note: where its file name had to differ, an alias keeps it. */
export function titleOf(path: string, aliases: readonly string[]): string {
  const fileName = noteNameOf(path);
  return aliases.find((alias) => toFileName(alias) === fileName.normalize("NFC")) ?? fileName;
}

/** Notes that already go by one of these names. */
export const notesNamed = (index: NoteIndex, names: readonly string[]): NoteEntry[] => [
  ...new Set(names.flatMap((name) => index.named(name))),
];

/** Notes with the same file name as `path`, so that a link by name could mean either. */
export function namesakesOf(index: NoteIndex, path: string): NoteEntry[] {
  const fileName = noteNameOf(path);
  return index.named(fileName).filter((entry) => foldPath(entry.name) === foldPath(fileName));
}

/** The first of each spelling, without blanks. */
export function distinctNames(names: readonly string[]): string[] {
  const byKey = new Map<string, string>();
  for (const name of names) if (!byKey.has(nameKey(name))) byKey.set(nameKey(name), name);
  byKey.delete("");
  return [...byKey.values()];
}

/** Small models offer definitions as aliases. A full stop alone is no sign: "Apple Inc." is a name. */
export const isName = (alias: string): boolean =>
  !alias.endsWith("。") && !(alias.endsWith(".") && alias.split(" ").length > 5);
