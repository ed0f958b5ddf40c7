import type { Razor } from "../../../core/engine/razor";
import { languageOfText } from "../../../core/notes/note-language";
import { plainText } from "../../../core/notes/sentences";
import { tagOf, type LanguageTag } from "../../../core/ports/language-tag";
import { onProblem } from "../../../core/ports/problem";
import { fileNameOf, isNote } from "../../../core/ports/vault";
import { Pacer } from "../../../core/similarity/jobs";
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

async function openAfresh(
  razor: Razor,
  ref: SourceRef,
  chosen: string,
  signal: AbortSignal,
): Promise<OpenSource> {
  const { title, isSaved, passages: all } = await sourceText(razor, ref, signal);
  const usual = razor.options.language;
  // A title page says little of a language.
  const middle = Math.max(0, (all.length - LANGUAGE_SAMPLE) >> 1);
  const sample = all.slice(middle, middle + LANGUAGE_SAMPLE).map(({ text }) => text);
  const language =
    chosen === "input" ? languageOfText(sample.join("\n"), usual) : (tagOf(chosen) ?? usual);

  const pacer = new Pacer(razor.clock, signal);
  const passages = new Map<string, SourcePassage>();
  for (const { page, heading, text } of all) {
    const key = keyOfPassage(text, language);
    const isOnlyEmbed = text.startsWith("!") && plainText(text) === "";
    if (!passages.has(key) && !isOnlyEmbed) passages.set(key, { key, page, heading, text });
    if (pacer.isDue) await pacer.pause();
  }
  const name = fileNameOf(ref.path).replace(/\.\w+$/, "");
  return { ref, title: title ?? name, isSaved, language, passages };
}

/** Each part's task opens its source, so the last one is kept for as long as its file is the same. */
class LastSource {
  kept: Readonly<{ version: string; chosen: string; source: OpenSource }> | null = null;
}

/** `chosen` is a value of the setting `noteLanguage`, in place of the vault's. */
export async function openSource(
  razor: Razor,
  given: SourceRef,
  chosen = razor.settings.current.noteLanguage,
  signal = new AbortController().signal,
): Promise<OpenSource> {
  const ref = await followSource(razor, given);
  const { path, staged } = ref;
  const saved = await (isNote(path) ? razor.vault.read(path) : razor.vault.stamp(path));
  const version = JSON.stringify([path, staged, saved]);
  const last = razor.get(LastSource);
  const { kept } = last;
  if (kept?.version === version && [kept.chosen, kept.source.language].includes(chosen))
    return kept.source;
  const source = await openAfresh(razor, ref, chosen, signal);
  last.kept = { version, chosen, source };
  return source;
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
