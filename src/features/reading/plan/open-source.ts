import type { DocumentPassage } from "../../../core/documents/document-text";
import type { Razor } from "../../../core/engine/razor";
import { languageOfText } from "../../../core/notes/note-language";
import { tagOf, type LanguageTag } from "../../../core/ports/language-tag";
import { Pacer } from "../../../core/ports/pacer";
import { onProblem } from "../../../core/ports/problem";
import { fileNameOf, isNote } from "../../../core/ports/vault";
import {
  sourceText,
  takeIn,
  type SkippedSource,
  type SourceInput,
  type SourceRef,
} from "../intake";
import { keyOfPassage } from "./findings";

export type SourcePassage = Readonly<{
  key: string;
  page: number | null;
  heading: string | null;
  text: string;
}>;

/** A source as it is now. A passage that it repeats stands once. */
export interface OpenSource {
  readonly ref: SourceRef;
  readonly title: string;
  readonly isSaved: boolean;
  /** Of the notes to be made from it. */
  readonly language: LanguageTag;
  readonly passages: ReadonlyMap<string, SourcePassage>;
}

const LANGUAGE_SAMPLE = 12;

/** The source where it is now. One that cannot be followed keeps its path, and fails when it is read. */
export async function followSource({ catalog }: Razor, ref: SourceRef): Promise<SourceRef> {
  if (ref.staged || !isNote(ref.path)) return ref;
  const { path } = await catalog.openTracked(ref.path).catch(onProblem(ref));
  return { ...ref, path };
}

function languageOf(
  all: readonly DocumentPassage[],
  chosen: string,
  usual: LanguageTag,
): LanguageTag {
  if (chosen !== "input") return tagOf(chosen) ?? usual;
  // A title page says little of a language.
  const middle = Math.max(0, (all.length - LANGUAGE_SAMPLE) >> 1);
  const sample = all.slice(middle, middle + LANGUAGE_SAMPLE).map(({ text }) => text);
  return languageOfText(sample.join("\n"), usual);
}

async function byKey(
  all: readonly DocumentPassage[],
  language: LanguageTag,
  pacer: Pacer,
): Promise<OpenSource["passages"]> {
  const passages = new Map<string, SourcePassage>();
  for (const { page, heading, text } of all) {
    const key = keyOfPassage(text, language);
    if (!passages.has(key)) passages.set(key, { key, page, heading, text });
    if (pacer.isDue) await pacer.pause();
  }
  return passages;
}

/** `chosen` is a value of the setting `noteLanguage`, in place of the vault's. */
export async function openSource(
  razor: Razor,
  given: SourceRef,
  chosen = razor.settings.current.noteLanguage,
  signal = new AbortController().signal,
): Promise<OpenSource> {
  const ref = await followSource(razor, given);
  const memo = await razor.documents.memoAt(ref.path, signal);
  const text = await memo(`source ${ref.staged}`, () => sourceText(razor, ref, signal));
  const language = languageOf(text.passages, chosen, razor.options.language);
  const passages = await memo(`keys ${ref.staged} ${language}`, () =>
    byKey(text.passages, language, new Pacer(razor.clock, signal)),
  );
  const title = text.title ?? fileNameOf(ref.path).replace(/\.\w+$/, "");
  return { ref, title, isSaved: text.isSaved, language, passages };
}

export type OpenedInputs = Readonly<{ sources: OpenSource[]; skipped: SkippedSource[] }>;

/** Extracts the text of what the user named. One that fails is skipped. */
export async function openInputs(
  razor: Razor,
  inputs: readonly SourceInput[],
  language: string | undefined,
  signal: AbortSignal,
  onProgress: Parameters<typeof takeIn>[3],
): Promise<OpenedInputs> {
  const { sources: refs, skipped } = await takeIn(razor, inputs, signal, onProgress);
  const sources: OpenSource[] = [];
  for (const ref of refs) sources.push(await openSource(razor, ref, language, signal));
  return { sources, skipped };
}
