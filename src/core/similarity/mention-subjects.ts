// Reads whole notes into what `MentionSenses` compares.
import { allNamesOf } from "../notes/concept-names";
import type { LinkResolver } from "../notes/link-resolver";
import { scanLinks } from "../notes/links";
import { lazy } from "../ports/lazy";
import { MentionSenses, type Target } from "./mention-sense";
import { proseOf } from "./note-prose";
import { sourceOf } from "./note-source";
import type { TermWeights, WordUsage } from "./word-usage";

type Note = Readonly<{ path: string; text: string }>;

function subjectOf({ path, text }: Note, usage: WordUsage): TermWeights {
  const source = sourceOf(path, text);
  const names = new Set(allNamesOf({ path, ...source }));
  return usage.subjectOf([...names, ...proseOf(path, source).lines].join("\n"));
}

export const targetsIn = ({ path, text }: Note, links: LinkResolver): string[] =>
  scanLinks(text).flatMap(({ target }) => links.resolve(target, path) ?? []);

export const sensesIn = (note: Note, usage: WordUsage): MentionSenses =>
  new MentionSenses(
    note.text,
    lazy(() => subjectOf(note, usage)),
    usage,
  );

/** `named` has the notes that the mentioning text names. */
export function targetOf(
  note: Note,
  usage: WordUsage,
  links: LinkResolver,
  named: ReadonlySet<string | null>,
): Target {
  const targets = targetsIn(note, links);
  return {
    subject: subjectOf(note, usage),
    hasLinks: targets.length > 0,
    hasNeighbour: targets.some((to) => to !== note.path && named.has(to)),
  };
}
