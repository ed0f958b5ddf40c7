import { mapStrings } from "../ports/json";
import { scanLinks, type Link } from "./links";
import { shifted } from "./splices";

const STAND_IN = /\[\[withheld note \d+\]\]/g;

/** Hides links from a model and puts them back in its reply. Both take any JSON value. */
export interface LinkMask {
  readonly hide: <T>(value: T) => T;
  readonly restore: <T>(value: T) => T;
}

/**
 * Each line is read alone too, since a part of a note may begin inside a fence or a list, and then its
 * prose looks like code.
 */
function linksIn(text: string): Link[] {
  const byLine = [...text.matchAll(/[^\s>].*/g)].flatMap(({ 0: line, index }) =>
    line.includes("[") ? shifted(scanLinks(line), index) : [],
  );
  return [...scanLinks(text), ...byLine].sort((a, b) => a.start - b.start || b.end - a.end);
}

/** A link names its note, so each link in `texts` to a withheld note gets a stand-in, display text and all. */
export async function maskLinks(
  texts: readonly string[],
  isWithheld: (target: string) => Promise<boolean>,
): Promise<LinkMask> {
  const taken = new Set(texts.flatMap((text) => text.match(STAND_IN) ?? []));
  const verdicts = new Map<string, boolean>();
  const standIns = new Map<string, string>();
  let count = 0;
  for (const text of texts) {
    for (const { target, start, end } of linksIn(text)) {
      if (!verdicts.has(target)) verdicts.set(target, await isWithheld(target));
      const link = text.slice(start, end);
      while (verdicts.get(target) && !standIns.has(link)) {
        const standIn = `[[withheld note ${++count}]]`;
        if (!taken.has(standIn)) standIns.set(link, standIn);
      }
    }
  }

  const links = new Map(Array.from(standIns, ([link, standIn]) => [standIn, link]));
  const hideIn = (text: string): string => {
    let [hidden, copied] = ["", 0];
    for (const { start, end } of standIns.size > 0 ? linksIn(text) : []) {
      const standIn = standIns.get(text.slice(start, end));
      if (standIn === undefined || start < copied) continue;
      hidden += text.slice(copied, start) + standIn;
      copied = end;
    }
    return hidden + text.slice(copied);
  };
  const restoreIn = (text: string): string =>
    text.replace(STAND_IN, (standIn) => links.get(standIn) ?? standIn);
  return {
    hide: (value) => mapStrings(value, hideIn),
    restore: (value) => mapStrings(value, restoreIn),
  };
}
