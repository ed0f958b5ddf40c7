import type { Razor } from "../../core/engine/razor";
import { conceptKey, isSameName } from "../../core/notes/concept-names";
import { applyNamingTemplate, nameKey, tidyName, toFileName } from "../../core/notes/names";
import type { NodeType } from "../../core/notes/node-types";
import { nearestLanguage, type LanguageTag } from "../../core/ports/language-tag";
import { append, groupBy } from "../../core/ports/lists";
import { joinPath } from "../../core/ports/vault";

export type Named = Readonly<{
  name: string;
  nodeType: NodeType;
  english?: string;
  /** Set when a link is waiting for a file of this name. */
  fileName?: string | null;
  /** Left out, it is the vault's. */
  language?: Readonly<{ tag: LanguageTag }>;
}>;

/** For a file's name, which links depend on, so it never waits for a translation or follows one. */
export const typeNameFor = (razor: Razor, { nodeType, language }: Named): string =>
  razor.types.current.find(nodeType)?.name[nearestLanguage(language?.tag ?? razor.noteLanguage)] ??
  nodeType;

/** The title that the naming template gives, and the file that stands for it. */
export function placeOf(
  razor: Razor,
  named: Named,
  template = razor.settings.current.namingTemplate,
): { title: string; path: string } {
  const { name, english = "", nodeType, fileName } = named;
  const [{ types }, type] = [razor, typeNameFor(razor, named)];
  const templated = applyNamingTemplate(template, { name, english, type });
  const title = fileName && fileName !== toFileName(templated) ? fileName : templated;
  return { title, path: joinPath(types.folderOf(nodeType), `${toFileName(title)}.md`) };
}

/** The first item of each name, and the later ones that only spell it otherwise. */
export function splitRepeats<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
): { first: Item[]; repeats: Item[] } {
  const [first, repeats]: [Item[], Item[]] = [[], []];
  const seen = new Map<string, string[]>();
  for (const item of items) {
    const name = nameOf(item);
    const key = conceptKey(name);
    const isRepeat = seen.get(key)?.some((earlier) => isSameName(earlier, name));
    (isRepeat ? repeats : first).push(item);
    if (!isRepeat) append(seen, key, name);
  }
  return { first, repeats };
}

/** The first of each spelling, without blanks. */
export const distinctNames = (names: readonly string[]): string[] =>
  [...groupBy(names, nameKey)].flatMap(([key, [first]]) => (key === "" ? [] : (first ?? [])));

/** Aliases as one line to edit. A comma can be part of a name, as in "1,3-butadiene". */
export const joinAliases = (aliases: readonly string[]): string => aliases.join("; ");
export const splitAliases = (line: string): string[] =>
  distinctNames(line.split(/[;；؛]/).map(tidyName));

/** Small models offer definitions as aliases. A full stop alone is no sign: "Apple Inc." is a name. */
export const isName = (alias: string): boolean =>
  /[\p{L}\p{N}\p{S}]/u.test(alias) &&
  !/[。．۔]$/.test(alias) &&
  !/^(?!wh|how)\S+(?: \S+){0,3} (?:is|are|refers to) (?:an?|the)(?: \S+){3}/i.test(alias) &&
  !(alias.endsWith(".") && alias.split(" ").length > 5);
