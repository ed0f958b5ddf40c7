import { LinkResolver } from "../notes/link-resolver";
import { nodeInText } from "../notes/node-text";
import type { Loss, TaskContext } from "../queue/task-handler";
import type { FileText } from "./links/mentions";
import { Relinker } from "./links/relinker";
import { withAllMarks } from "./marks";
import { dropsMuchOf, findLosses } from "./merge-losses";
import { askForMerge, type TypedBody } from "./merge-question";
import { safeParts, withSectionsOf, type MergedText } from "./merged-body";
import { mergeProperties } from "./merged-properties";
import { bodiesOf, joinParts, partsOf, withBody, type Body } from "./note-body";
import type { DuplicateParts } from "./parts";

export interface Merge {
  /** The kept note's whole new text. */
  readonly text: string;
  /** False when the kept note's prose stays as it is. */
  readonly rewrites: boolean;
  readonly losses: readonly Loss[];
  /** It drops an embed or most of a section of the kept note, which unlike the others is not archived. */
  readonly drops: boolean;
}

/** Text that moves to the kept note's folder needs links that work from there. */
function movedTo(kept: FileText, notes: readonly FileText[], paths: readonly string[]): FileText[] {
  const resolver = new LinkResolver(paths);
  const redirection = { before: resolver, after: resolver, destination: (path: string) => path };
  return notes.map(({ path, text }) => ({
    path,
    text: new Relinker({ was: path, is: kept.path }, redirection).file(text),
  }));
}

/** The answer as a body's text, with whatever may not be lost put back. */
function textOf(answer: MergedText | Body, bodies: readonly TypedBody[]): string {
  const [kept] = bodies;
  const given = "text" in answer ? partsOf(answer.text) : safeParts(answer, bodies);
  const shaped = kept?.type ? withSectionsOf(kept.type, kept, given) : given;
  const marked = withAllMarks(shaped, bodies);
  const isVerbatim = "text" in answer && !marked && shaped.length === given.length;
  return isVerbatim ? answer.text : joinParts(marked ?? shaped);
}

/** Asks for one note in place of several. The first is the one that stays. */
export async function mergeNotes(
  parts: DuplicateParts,
  context: TaskContext,
  [kept, ...others]: readonly [FileText, ...FileText[]],
): Promise<Merge> {
  const moved = movedTo(kept, others, await parts.vault.list());
  const notes = [kept, ...moved];
  const properties = mergeProperties(kept, moved);
  const types = notes.map(({ path, text }) => nodeInText(path, text)?.nodeType);
  const bodies = bodiesOf(notes).map((body, index) => ({ ...body, type: types[index] }));

  // Given no text at all, a model could only make some up.
  const hasText = bodies.some(({ text }) => text !== "");
  const text = hasText ? textOf(await askForMerge(parts, context, bodies), bodies) : "";
  const { text: ownText = "", footnotes: ownFootnotes = [] } = bodies[0] ?? {};
  const addsFootnotes = bodies.some(({ footnotes }) =>
    footnotes.some((footnote) => !ownFootnotes.includes(footnote)),
  );
  const rewrites = text !== ownText || addsFootnotes;
  return {
    text: rewrites ? withBody(properties.text, text, bodies) : properties.text,
    rewrites,
    losses: [...findLosses(bodies, text), ...properties.losses],
    drops: dropsMuchOf(ownText, text),
  };
}
