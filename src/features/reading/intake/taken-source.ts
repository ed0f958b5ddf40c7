import { takingFrom } from "../../../core/changes/file-modes";
import type { DocumentPassage, DocumentText } from "../../../core/documents/document-text";
import { isReferenceEntry, isReferencesTitle } from "../../../core/documents/references";
import type { Razor } from "../../../core/engine/razor";
import { modelWroteIn } from "../../../core/engine/vault-passages";
import { readFrontmatter } from "../../../core/notes/frontmatter";
import { noteNameOf } from "../../../core/notes/names";
import { titleOf } from "../../../core/notes/node";
import { languageOfNote } from "../../../core/notes/note-language";
import { plainText } from "../../../core/notes/sentences";
import { digestOrNull } from "../../../core/ports/digest";
import { nearestLanguage } from "../../../core/ports/language-tag";
import { Pacer } from "../../../core/ports/pacer";
import { ProblemError, unlessProblem } from "../../../core/ports/problem";
import { decodeExactly, isPdf, type FileEdit } from "../../../core/ports/vault";
import type { Material } from "../../../core/privacy/way-out";
import { rememberBlocks, updatedNote } from "./note-update";
import { passagesInSlices } from "./slices";
import { sourcePaths, type SourceRef } from "./source";
import { markIn } from "./source-note";
import { intakeWords } from "./words";

export type SourceText = DocumentText & Readonly<{ isSaved: boolean }>;

const isReferenceList = ({ heading, text }: DocumentPassage): boolean =>
  isReferencesTitle(heading ?? "") && isReferenceEntry(text);

const onlyEmbeds = ({ text }: DocumentPassage): boolean =>
  /^\s*!\[/.test(text) && plainText(text) === "";

async function stagedBytes({ binaries }: Razor, path: string, staged: string): Promise<Uint8Array> {
  const bytes = await binaries.read(staged);
  if (!bytes) throw new ProblemError({ code: "file-copy-missing", path });
  return bytes;
}

/** The edit that would save a source just now, and a note's text as it was staged. Null once it is saved. */
async function pendingEdit(
  razor: Razor,
  { path, staged }: SourceRef,
): Promise<Readonly<{ edit: FileEdit & { after: string }; fresh?: string }> | null> {
  if (staged === undefined) return null;
  const { vault, store } = razor;
  const taken = new ProblemError({ code: "source-place-taken", path });
  if (isPdf(path)) {
    const current = await digestOrNull(await vault.readBytes(path));
    if (current === null) return { edit: { path, before: null, after: staged, isBinary: true } };
    if (current === staged) return null;
    throw taken;
  }
  const before = await vault.read(path);
  const fresh = decodeExactly(path, await stagedBytes(razor, path, staged));
  if (before === null) return { edit: { path, before, after: fresh }, fresh };
  const [saved, wanted] = [markIn(path, before), markIn(path, fresh)];
  if (saved?.version === wanted?.version) return null;
  if (saved?.id !== wanted?.id) throw taken;
  const { withdrawn } = intakeWords(nearestLanguage(languageOfNote(fresh, razor.noteLanguage)));
  const after = await updatedNote(store, { path, text: before }, fresh, withdrawn);
  return { edit: { path, before, after }, fresh };
}

/** What a model wrote is no source until the user has made its note an Evergreen. */
async function textOfNote(
  { types, clock }: Razor,
  path: string,
  note: string,
  signal: AbortSignal,
): Promise<DocumentText> {
  const modelWrote = modelWroteIn(await types.load(), path, note);
  const title = unlessProblem(() => titleOf(readFrontmatter(path, note).properties), "");
  const passages = (await passagesInSlices(path, note, new Pacer(clock, signal)))
    .filter(({ start }) => !modelWrote(start))
    .map(({ page, heading, text }) => ({ page, heading, text }))
    .filter((passage) => !isReferenceList(passage) && !onlyEmbeds(passage));
  return { title: title || noteNameOf(path), passages };
}

/** The passages are the same before and after it is saved. */
export async function sourceText(
  razor: Razor,
  ref: SourceRef,
  signal: AbortSignal,
): Promise<SourceText> {
  const { documents, catalog } = razor;
  const { path } = ref;
  const after = (await pendingEdit(razor, ref))?.edit.after;
  const isSaved = after === undefined;
  if (!isPdf(path)) {
    const note = after ?? (await catalog.textAt(path));
    return { ...(await textOfNote(razor, path, note, signal)), isSaved };
  }
  const text = isSaved
    ? await documents.textOf(path, signal)
    : await documents.textOfBytes(path, await stagedBytes(razor, path, after), signal);
  return { ...text, isSaved };
}

/** What a question that shows a source's text tells the way out. */
export async function sourceMaterial(
  razor: Razor,
  ref: SourceRef,
): Promise<Required<Pick<Material<unknown>, "notes" | "unsaved">>> {
  const edit = (await pendingEdit(razor, ref))?.edit;
  const unsaved: Record<string, string> = {};
  if (edit) unsaved[edit.path] = edit.isBinary ? "" : edit.after;
  // The note has this file's text, and the file itself may be in any encoding.
  if (ref.madeFrom !== undefined) unsaved[ref.madeFrom] = "";
  return { notes: sourcePaths(ref), unsaved };
}

/** None for a source that is saved already. */
export async function savingEdits(razor: Razor, ref: SourceRef): Promise<FileEdit[]> {
  const pending = await pendingEdit(razor, ref);
  if (!pending) return [];
  if (pending.fresh !== undefined) await rememberBlocks(razor.store, ref.path, pending.fresh);
  return [await takingFrom(razor.vault, sourcePaths(ref), pending.edit)];
}
