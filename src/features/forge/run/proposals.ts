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
    definition: inertProperty(definition),
    aliases: [],
    tags: [],
    parents: [],
  });

/** A run's proposals as edits. Code chooses every path, and a note that exists is not proposed again. */
export async function editsFor(
  razor: Razor,
  note: WorkflowNote,
  { proposals }: RunResult,
): Promise<FileEdit[]> {
  const { vault, catalog, settings } = razor;
  const { forge } = settings.current;
  const [index, notesOf] = [await catalog.index(), await conceptFinder(razor, "proposed")];
  const created: FileEdit[] = [];
  const titles: string[] = [];
  let after = note.text;
  for (const { proposed_section: section, proposed_notes = [], note_type: type } of proposals) {
    if (section)
      after = withSection(
        after,
        inertLine(section.heading.replace(/^#+\s*/, "")),
        withDistinctLabels([after, inertText(section.text)])[1] ?? "",
      );
    for (const { title, text } of proposed_notes) {
      const isRepeat = titles.some((earlier) => isSameName(earlier, title));
      if (isRepeat || notesOf({ name: title }).length > 0) continue;
      titles.push(title);
      const wanted = joinPath(
        type ? razor.types.folderOf(type) : forge.outputFolder,
        `${toFileName(title)}.md`,
      );
      const taken = created.map((edit) => edit.path);
      const path = await freePath(vault, wanted, taken);
      const bare = type ? stubText(path, type, text) : `${inertText(text, 1)}\n`;
      created.push({
        path,
        before: null,
        after: addLinks(index, { path, text: bare }, "sources", [note.path]),
      });
    }
  }
  return after === note.text
    ? created
    : [{ path: note.path, before: note.text, after }, ...created];
}
