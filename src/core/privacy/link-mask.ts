import { plainText } from "../notes/sentences";
import { applySplices, unionOf } from "../notes/splices";
import { mapStrings } from "../ports/json";
import { definitionsIn, fileNamesIn, type FileName } from "./file-names";

/** As a model may give it back: in other letters, or with words to show. */
const STAND_IN = /\[\[withheld note (\d+)(?:\\?\|[^[\]\n]*)?\]\]/gi;
const REMNANT = /withheld note \d+/gi;

/** Hides links from a model and puts them back in its reply. Both take any JSON value. */
export interface LinkMask {
  readonly hide: <T>(value: T) => T;
  readonly restore: <T>(value: T) => T;
  /** Whether a restored reply still has a stand-in, altered or made up. */
  readonly hasRemnant: (restored: unknown) => boolean;
}

/** Cleared text without its Markdown, line by line. A stand-in keeps its brackets, so that a reply can give it back. */
export const plainLines = (cleared: string): string =>
  cleared.split("\n").map(plainText).join("\n").replace(REMNANT, "[[$&]]");

export const NO_MASK: LinkMask = {
  hide: (value) => value,
  restore: (value) => value,
  hasRemnant: () => false,
};

/**
 * Gives a stand-in to whatever in `texts` names a withheld file, display text and all. `notes` are the
 * whole texts that they come from, where a reference may have its definition.
 */
export async function maskLinks(
  texts: readonly string[],
  notes: readonly string[],
  speltIn: (text: string) => FileName[],
  isWithheld: (target: string) => Promise<boolean>,
): Promise<LinkMask> {
  const definitions = definitionsIn([...notes, ...texts]);
  const namesIn = (text: string): FileName[] => [
    ...fileNamesIn(text, definitions),
    ...speltIn(text),
  ];
  const found = new Map(texts.map((text) => [text, namesIn(text)]));
  const verdicts = new Map<string, boolean>();
  for (const names of found.values())
    for (const { target } of names)
      if (!verdicts.has(target)) verdicts.set(target, await isWithheld(target));

  const remnantsIn = (text: string): string[] => text.toLowerCase().match(REMNANT) ?? [];
  const taken = new Set(texts.flatMap(remnantsIn));
  const standIns = new Map<string, string>();
  const links = new Map<string, string>();
  let count = 0;
  const standInFor = (link: string): string => {
    while (!standIns.has(link)) {
      const standIn = `[[withheld note ${++count}]]`;
      if (taken.has(standIn.slice(2, -2))) continue;
      standIns.set(link, standIn);
      links.set(standIn, link);
    }
    return standIns.get(link) ?? "";
  };
  const hideIn = (text: string): string => {
    const names = found.get(text) ?? namesIn(text);
    const withheld = unionOf(names.filter(({ target }) => verdicts.get(target)));
    return applySplices(
      text,
      withheld.map(({ start, end }) => ({ start, end, text: standInFor(text.slice(start, end)) })),
    );
  };
  const restoreIn = (text: string): string =>
    text.replace(
      STAND_IN,
      (standIn, number: string) => links.get(`[[withheld note ${number}]]`) ?? standIn,
    );
  return {
    hide: (value) => mapStrings(value, hideIn),
    restore: (value) => mapStrings(value, restoreIn),
    hasRemnant: (value) => remnantsIn(JSON.stringify(value)).some((one) => !taken.has(one)),
  };
}
