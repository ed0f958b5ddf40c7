import type { Razor } from "../../../core/engine/razor";
import { noteNameOf } from "../../../core/notes/names";
import type { FileEdit } from "../../../core/ports/vault";
import type { Material } from "../../../core/privacy/way-out";
import { passagesOf } from "../../../core/search/passages";
import { sourcePaths, type SourceRef } from "./source";

export interface SourceText {
  readonly title: string;
  readonly passages: readonly Readonly<{
    page: number | null;
    heading: string | null;
    text: string;
  }>[];
  readonly isSaved: boolean;
}

export async function sourceText(
  razor: Razor,
  { path }: SourceRef,
  signal: AbortSignal,
): Promise<SourceText> {
  signal.throwIfAborted();
  const passages = passagesOf(path, await razor.catalog.textAt(path));
  return { title: noteNameOf(path), passages, isSaved: true };
}

export const sourceMaterial = (
  _razor: Razor,
  ref: SourceRef,
): Promise<Pick<Material<unknown>, "notes">> => Promise.resolve({ notes: sourcePaths(ref) });

export const savingEdits = (_razor: Razor, _ref: SourceRef): Promise<FileEdit[]> =>
  Promise.resolve([]);
