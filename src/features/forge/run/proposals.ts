import { conceptFinder } from "../../../core/engine/concept-finder";
import type { Razor } from "../../../core/engine/razor";
import { freePath } from "../../../core/notes/free-path";
import { setProperties } from "../../../core/notes/frontmatter";
import { inertLine, inertProperty, inertText } from "../../../core/notes/inert-text";
import { withDistinctLabels } from "../../../core/notes/labels";
import { inLineEndsOf } from "../../../core/notes/line-ends";
import { addLinks } from "../../../core/notes/link-property";
import { isSameName } from "../../../core/notes/concept-names";
import { nameKey, toFileName } from "../../../core/notes/names";
import type { NodeType } from "../../../core/notes/node-types";
import { splitSections } from "../../../core/notes/sections";
import {
  gapAfter,
  isVerificationHeading,
  newSectionOffset,
} from "../../../core/notes/verification-section";
import { joinPath, type FileEdit } from "../../../core/ports/vault";
import { withLinksAsWords, withVaultLinks } from "./proposed-links";
import type { WorkflowNote } from "./reading-tools";
import type { RunResult } from "./workflow-run";

/** Replaces the section with this heading, or adds it at the end, before any fact check. */
function withSection(note: string, heading: string, text: string): string {
  // Under that heading a model's text could pass for a fact check.
  const title = isVerificationHeading(heading) ? `${heading} (2)` : heading;
  const last = newSectionOffset(note);
  const named = splitSections(note).find((section) => nameKey(section.heading) === nameKey(title));
  const { start, end } = named ?? { start: last, end: last };
  const [before, after] = [note.slice(0, start), note.slice(end)];
  const gap = /^\uFEFF?$/.test(before) ? "" : gapAfter(before);
  const section = `${gap}## ${title}\n\n${text}\n${after === "" ? "" : "\n"}`;
  return before + inLineEndsOf(note)(section) + after;
}

const stubText = (path: string, nodeType: NodeType, definition: string): string =>
  setProperties(path, "", {
    nodeId: crypto.randomUUID(),
    nodeType,
    nodeState: "Stub",
    definition: inertProperty(withLinksAsWords(definition)),
    aliases: [],
    tags: [],
    parents: [],
  });

type NewNote = Readonly<{ path: string; title: string; text: string; type?: NodeType }>;

/** Code chooses every path, and a note that exists is not proposed again. */
async function newNotesOf(razor: Razor, { proposals }: RunResult): Promise<NewNote[]> {
  const { vault, settings, types } = razor;
  const notesOf = await conceptFinder(razor, "proposed");
  const notes: NewNote[] = [];
  for (const { proposed_notes = [], note_type: type } of proposals) {
    for (const { title, text } of proposed_notes) {
      const isRepeat = notes.some((earlier) => isSameName(earlier.title, title));
      if (isRepeat || notesOf({ name: title }).length > 0) continue;
      const folder = type ? types.folderOf(type) : settings.current.forge.outputFolder;
      const taken = notes.map((one) => one.path);
      const path = await freePath(vault, joinPath(folder, `${toFileName(title)}.md`), taken);
      notes.push({ path, title, text, type });
    }
  }
  return notes;
}

/** A run's proposals as edits. */
export async function editsFor(
  razor: Razor,
  note: WorkflowNote,
  ran: RunResult,
): Promise<FileEdit[]> {
  const [index, notes] = [await razor.catalog.index(), await newNotesOf(razor, ran)];
  const proposed = new Map(notes.map(({ title, path }) => [nameKey(title), path]));
  const linked = (text: string, to: string): Promise<string> =>
    withVaultLinks(razor, text, { from: note, to, proposed });
  let after = note.text;
  for (const { proposed_section: section } of ran.proposals) {
    if (!section) continue;
    const text = await linked(inertText(section.text), note.path);
    const heading = inertLine(section.heading.replace(/^#+\s*/, ""));
    after = withSection(after, heading, withDistinctLabels([after, text])[1] ?? "");
  }
  const edits: FileEdit[] =
    after === note.text ? [] : [{ path: note.path, before: note.text, after }];
  for (const { path, text, type } of notes) {
    const bare = type ? stubText(path, type, text) : `${await linked(inertText(text, 1), path)}\n`;
    const written = addLinks(index, { path, text: bare }, "sources", [note.path]);
    edits.push({ path, before: null, after: written });
  }
  return edits;
}
