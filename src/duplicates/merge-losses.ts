import { scanLinks } from "../notes/links";
import { nameKey, noteNameOf } from "../notes/names";
import { inlineTagsOf } from "../notes/node";
import type { Loss } from "../queue/task-handler";
import { termsOf } from "../similarity/terms";
import { partsOf, type Body } from "./note-body";

/** A sentence counts as kept when this share of its words is still in the result. Wording may change. */
const KEPT_SHARE = 0.6;

const sentencesOf = (text: string): string[] =>
  text
    .replace(/[.!?](?=\s)|[。！？]/g, "$&\n")
    .split("\n")
    .map((sentence) => sentence.trim())
    .filter(Boolean);

function lostSentences(text: string, present: ReadonlySet<string>): string[] {
  return sentencesOf(text).filter((sentence) => {
    const terms = [...termsOf(sentence)];
    return terms.filter((term) => present.has(term)).length < KEPT_SHARE * terms.length;
  });
}

/** A text's links as written, by a key that is equal for all that name one place. */
const linksIn = (text: string): Map<string, string> =>
  new Map(
    scanLinks(text).map(({ target, subpath }) => [
      nameKey(noteNameOf(target) + subpath),
      target + subpath,
    ]),
  );

/** The titles, sentences, links and tags of the notes' bodies that the result no longer has. */
export function findLosses(bodies: readonly Body[], result: string): Loss[] {
  const terms = termsOf(result);
  // The notes' names stay, as aliases, and so does the first note's title.
  const names = bodies.map(({ path }) => noteNameOf(path));
  const titleTerms = new Set([...terms, ...termsOf([...names, bodies[0]?.title].join("\n"))]);
  const links = new Set([...linksIn(result).keys(), ...names.map(nameKey)]);
  const tags = new Set(inlineTagsOf(result).map(nameKey));

  return bodies.flatMap(({ path, title, text }) => {
    const listed = (kind: Loss["kind"], lost: Iterable<string>): Loss[] =>
      Array.from(lost, (item) => ({ kind, path, text: item }));
    const sentences = partsOf(text).flatMap((part) => lostSentences(part.text, terms));
    const lostLinks = [...linksIn(text)].flatMap(([key, link]) => (links.has(key) ? [] : link));
    return [
      ...listed("text", [...lostSentences(title, titleTerms), ...sentences]),
      ...listed("link", lostLinks),
      ...listed("tag", new Set(inlineTagsOf(text).filter((tag) => !tags.has(nameKey(tag))))),
    ];
  });
}

/** Whether an embedded file goes, or most of some section's text. Moving and rewording do not count. */
export function dropsMuchOf(body: string, result: string): boolean {
  const targets = new Set(scanLinks(result).map(({ target }) => target));
  if (scanLinks(body).some(({ isEmbed, target }) => isEmbed && !targets.has(target))) return true;
  const terms = termsOf(result);
  return partsOf(body).some(
    ({ text }) => 2 * lostSentences(text, terms).join(" ").length > text.length,
  );
}
