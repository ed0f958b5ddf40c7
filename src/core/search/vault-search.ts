import { noteNameOf } from "../notes/names";
import { problemOf, type Problem } from "../ports/problem";
import { isNote, type Vault } from "../ports/vault";
import type { Skipped } from "../similarity/jobs";
import { sourceOf } from "../similarity/note-source";
import { passagesOf, type NotePassage } from "./passages";
import { textRanker } from "./rank-texts";

/** A note with no body gives one hit, whose `text` is empty. Scores compare only within one search. */
export type SearchHit = NotePassage & Readonly<{ score: number }>;

export interface FindOptions {
  /** How many notes. */
  readonly limit: number;
  /** How many passages of each note, at most. One unless given. */
  readonly perNote?: number;
  readonly within?: (path: string) => boolean;
  /** Sends nothing anywhere, and pays nothing. */
  readonly byWordsOnly?: boolean;
  readonly signal?: AbortSignal;
}

export interface SearchRefreshOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (now: Readonly<{ done: number; total: number }>) => void;
}

export interface SearchReport {
  readonly notes: number;
  readonly passages: number;
  readonly skipped: readonly Skipped[];
}

export interface SearchParts {
  readonly vault: Vault;
  /** Which notes may be found just now. Throws while that cannot be told. */
  readonly scope: () => Promise<(path: string, text: string) => boolean>;
}

/** Finds the passages of the vault that bear on a query. */
export class VaultSearch {
  private entries: { passage: NotePassage; names: string }[] = [];

  constructor(private readonly parts: SearchParts) {}

  async refresh({ signal, onProgress }: SearchRefreshOptions = {}): Promise<SearchReport> {
    const includes = await this.parts.scope();
    const paths = (await this.parts.vault.list()).filter(isNote).sort();
    const entries: typeof this.entries = [];
    const skipped: { path: string; problem: Problem }[] = [];
    let notes = 0;
    for (const path of paths) {
      signal?.throwIfAborted();
      if (!includes(path, "")) continue;
      try {
        const text = await this.parts.vault.read(path);
        if (text === null || !includes(path, text)) continue;
        const { title, aliases, summaries } = sourceOf(path, text);
        const names = [noteNameOf(path), title, ...aliases, ...summaries].join("\n");
        const passages = passagesOf(path, text);
        const empty = { path, heading: null, page: null, line: 1, start: 0, end: 0, text: "" };
        for (const passage of passages.length > 0 ? passages : [empty])
          entries.push({ passage, names });
        notes++;
      } catch (error) {
        skipped.push({ path, problem: problemOf(error) });
      }
    }
    onProgress?.({ done: paths.length, total: paths.length });
    this.entries = entries;
    return { notes, passages: entries.length, skipped };
  }

  /** Best first. Brings the index up to date. Notes for local models only are found too. */
  async find(query: string, options: FindOptions): Promise<SearchHit[]> {
    const { limit, perNote = 1, within, signal } = options;
    await this.refresh({ signal });
    const { entries } = this;
    const scores = textRanker(
      entries.map(({ passage, names }) => [names, names, passage.heading, passage.text].join("\n")),
    )(query);
    const taken = new Map<string, number>();
    return entries
      .map(({ passage }, place) => ({ ...passage, score: scores[place] ?? 0 }))
      .filter(({ path, score }) => score > 0 && (within?.(path) ?? true))
      .sort((a, b) => b.score - a.score)
      .filter(({ path }) => {
        const count = taken.get(path) ?? 0;
        if (count === 0 ? taken.size >= limit : count >= perNote) return false;
        taken.set(path, count + 1);
        return true;
      });
  }
}
