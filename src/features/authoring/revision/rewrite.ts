import { askCiting, footnotesFor, type Cited } from "../../../core/engine/ask-citing";
import { Linking } from "../../../core/engine/linking";
import type { Razor } from "../../../core/engine/razor";
import { sourceBytes, sourcePassages } from "../../../core/engine/source-passages";
import { pathsOf, type Source } from "../../../core/engine/sources";
import { replyOf } from "../../../core/models/reply-schema";
import { blocksOf } from "../../../core/notes/blocks";
import type { Citation } from "../../../core/notes/citation-footnotes";
import { displayNameOf } from "../../../core/notes/concept-names";
import { bodyStartOf } from "../../../core/notes/frontmatter";
import { guarded } from "../../../core/notes/guard";
import { withPlaceholders } from "../../../core/notes/hidden-text";
import { footnoteLabelsIn } from "../../../core/notes/labels";
import { noteNameOf } from "../../../core/notes/names";
import { startOf } from "../../../core/notes/note-openings";
import { applySplices, spanOf, type Range, type Splice } from "../../../core/notes/splices";
import { estimateTokens } from "../../../core/notes/token-estimate";
import type { Checked } from "../../../core/ports/json";
import type { TaskContext } from "../../../core/queue/task-handler";
import { hashJson } from "../../../core/storage/hash";
import { backgroundData, roomFor, type Context } from "../context";
import { basisOfRevision, PROMPTS } from "../prompts";
import { editsSchema } from "./edit-schema";
import { applyEdits } from "./edits";
import { newSentencesIn } from "./new-sentences";
import { numbered, portionsOf, type Portion } from "./portions";
import { reusesLabel, withShownReferences } from "./references";

interface Rewrite {
  readonly path: string;
  readonly text: string;
  /** What may change. */
  readonly scope: Range;
  readonly instruction: string;
  readonly sources: readonly Source[];
  readonly found: Context;
}

/** A portion's new text, or the model's reason for leaving it as it is. */
type Reply = string | Readonly<{ whyNone: string }>;

/** The instructions, the schema and the user's lessons. */
export const PROMPT_TOKENS = 1_400;
/** The share of the remaining context that a portion may fill. The rest is for rewriting all of it. */
const PORTION_SHARE = 0.45;
/** A smaller portion shows too little to edit. If it does not fit, the gate says so. */
const LEAST_PORTION = 300;
const OUTLINE_CHARACTERS = 600;
const REASON_CHARACTERS = 400;

const EDITS = replyOf(editsSchema);

/** The first allowance for a reply, which grows if it is cut short. */
export const replyTokens = (noteTokens: number): number => Math.min(8_000, 2_000 + noteTokens);

/** How many tokens of a note go in one call, beside `otherTokens` of sources and instruction. */
export const portionTokens = (contextTokens: number, otherTokens: number): number =>
  Math.max(LEAST_PORTION, PORTION_SHARE * (contextTokens - PROMPT_TOKENS - otherTokens));

/** For a model that is shown only a part of `text`. */
function outlineOf(text: string): string {
  const headings = blocksOf(text).flatMap(({ heading }) =>
    heading && heading.level < 3 ? heading.title : [],
  );
  return headings.join(" | ").slice(0, OUTLINE_CHARACTERS);
}

const ALTERS_A_PLACEHOLDER =
  "reply: alters a mark such as %%1%%, or adds text after one that ends the note; copy each exactly, and keep that one last";
const LABEL_IN_USE =
  "reply: defines a footnote whose label the note has already; choose a word as its label";

/** One link a line, ready to be copied into the note at `from`. */
async function listLinks(razor: Razor, from: string, paths: readonly string[]): Promise<string> {
  const [index, link] = [await razor.catalog.index(), await razor.get(Linking).writer(from)];
  const notes = paths.flatMap((path) => index.at(path) ?? []);
  return notes.map((note) => `- ${link(note, displayNameOf(note))}`).join("\n");
}

/** Asks a model for edits, portion by portion, and gives the note with them made, guarded, cited and linked. */
export async function rewrite(
  razor: Razor,
  context: TaskContext,
  { path, text: original, scope: asked, instruction, sources, found }: Rewrite,
): Promise<{ revised: string; quoted: string[]; whyNone?: string }> {
  const bodyStart = bodyStartOf(original);
  const { text, offsetOf, isMangled, restore } = withPlaceholders(original, bodyStart);
  const scope = { start: offsetOf(asked.start), end: offsetOf(asked.end) };
  const { taskType } = context.task;
  const profile = razor.providers.profileFor(taskType);
  const words = [noteNameOf(path), instruction];
  const read = await sourcePassages(razor, sources, words, sourceBytes(razor, taskType));
  const isFromSources = sources.length > 0;
  const passages = isFromSources ? read : found.passages;
  const links = await listLinks(razor, path, found.paths);
  const given = [
    instruction,
    links,
    ...Object.values(backgroundData([...read, ...found.passages])),
  ];
  // The portions must stay the same from run to run, or those that were paid for would be lost.
  const fixed = estimateTokens([instruction, ...read.map((one) => one.text)].join());
  const room = portionTokens(profile.contextTokens, fixed + roomFor(found, profile));
  const portions = portionsOf(text, scope, room);
  const outline = portions.length > 1 ? outlineOf(text.slice(scope.start, scope.end)) : "";
  const labels = new Set(footnoteLabelsIn(text));

  const revise = (portion: Portion, index: number): Promise<Cited<Reply>> => {
    const { start, end } = spanOf(portion);
    const [own, note] = [text.slice(start, end), numbered(text, portion)];
    const elsewhere = new Set(labels);
    for (const label of footnoteLabelsIn(own)) elsewhere.delete(label);
    const check = (value: unknown, citations: readonly Citation[] = []): Checked<Reply> => {
      const edits = EDITS.check(value);
      if (!edits.ok) return edits;
      const revised = applyEdits(text, portion, edits.value);
      if (!revised.ok) return revised;
      const whyNone = startOf(edits.value.whyNone.replace(/\s+/g, " "), REASON_CHARACTERS);
      if (revised.value === own && whyNone !== "") return { ok: true, value: { whyNone } };
      if (isMangled(own, revised.value)) return { ok: false, errors: [ALTERS_A_PLACEHOLDER] };
      if (reusesLabel(revised.value, own, elsewhere)) return { ok: false, errors: [LABEL_IN_USE] };
      const marks = citations.map(({ mark }) => mark);
      return withShownReferences(revised.value, own, [noteNameOf(path), ...given, ...marks]);
    };
    const question = {
      prompt: PROMPTS.revision,
      step: `edits ${index + 1} to ${hashJson(own)}`,
      variables: {},
      aboutPassages: basisOfRevision(isFromSources),
      data: {
        ...(isFromSources && backgroundData(found.passages)),
        "links to related notes": links,
        name: noteNameOf(path),
        "headings of all parts": outline,
        part: portions.length > 1 ? `${index + 1} of ${portions.length}` : "",
        note,
        request: instruction,
      },
      notes: [path, ...pathsOf(sources), ...found.paths],
      picked: found.paths,
      asIs: [note, instruction],
      schema: EDITS.schema,
      check,
      checksReferences: true,
      isLast: index === portions.length - 1,
      maxOutputTokens: replyTokens(estimateTokens(note)),
    } as const;
    return askCiting(razor, context, question, passages);
  };

  const splices: Splice[] = [];
  const quoted: string[] = [];
  let whyNone: string | undefined;
  const footnotes = await footnotesFor(razor, path, original);
  for (const [index, portion] of portions.entries()) {
    const { reply, citations } = await revise(portion, index);
    if (typeof reply !== "string") {
      whyNone ??= reply.whyNone;
      continue;
    }
    const revised = await footnotes.mark(reply, citations);
    splices.push({ ...spanOf(portion), text: revised });
    quoted.push(...pathsOf(citations));
    for (const label of footnoteLabelsIn(revised)) labels.add(label);
  }
  const body = restore(applySplices(text, splices).slice(bodyStart));
  const safe = text.slice(0, bodyStart) + guarded(body, [original.slice(bodyStart)], instruction);
  const linked = await razor.get(Linking).linkWritten(path, safe, newSentencesIn(safe, original));
  return { revised: footnotes.addTo(linked), quoted, whyNone };
}
