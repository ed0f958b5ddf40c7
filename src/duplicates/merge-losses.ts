import { scanLinks } from "../notes/links";
import { nameKey, noteNameOf } from "../notes/names";
import { inlineTagsOf } from "../notes/node";
import type { Loss } from "../queue/task-handler";
import { termsOf } from "../similarity/terms";
import type { FileText } from "./links/mentions";
import { partsOf } from "./merged-body";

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

/** The sentences, links and tags of the notes' bodies that the result no longer has. */
export function findLosses(bodies: readonly FileText[], result: string): Loss[] {
  const terms = termsOf(result);
  const linkKeys = (text: string): Map<string, string> =>
    new Map(
      scanLinks(text).map(({ target, subpath }) => [
        nameKey(noteNameOf(target) + subpath),
        target + subpath,
      ]),
    );
  const links = new Set([
    ...linkKeys(result).keys(),
    ...bodies.map(({ path }) => nameKey(noteNameOf(path))),
  ]);
  const tags = new Set(inlineTagsOf(result).map(nameKey));

  return bodies.flatMap(({ path, text }) => {
    const as =
      (kind: Loss["kind"]) =>
      (lost: string): Loss => ({ kind, path, text: lost });
    return [
      ...partsOf(text)
        .flatMap((part) => lostSentences(part.text, terms))
        .map(as("text")),
      ...[...linkKeys(text)].filter(([key]) => !links.has(key)).map(([, link]) => as("link")(link)),
      ...[...new Set(inlineTagsOf(text))].filter((tag) => !tags.has(nameKey(tag))).map(as("tag")),
    ];
  });
}

/** Whether some section loses most of its text. Moving and rewording do not count. */
export function dropsMostOf(body: string, result: string): boolean {
  const terms = termsOf(result);
  return partsOf(body).some(
    ({ text }) => 2 * lostSentences(text, terms).join(" ").length > text.length,
  );
}
