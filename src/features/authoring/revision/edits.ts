import { diffLines } from "../../../core/changes/line-diff";
import { LIST_ITEM } from "../../../core/notes/blocks";
import { inLineEndsOf, withLf } from "../../../core/notes/line-ends";
import { liveSyntaxIn } from "../../../core/notes/live/scan";
import { POINT } from "../../../core/notes/spelling";
import { applySplices, type Splice } from "../../../core/notes/splices";
import { piecesIn } from "../../../core/notes/wording";
import type { Checked } from "../../../core/ports/json";
import type { Edits } from "./edit-schema";
import type { Portion, Stretch } from "./portions";

/** A stretch as it will be written, or new text. */
type Entry = Readonly<{ text: string; stretch?: Stretch }>;

const LEFT_OPEN = "leaves a code fence, $$ or %% open; close it";
const LETTER = /[\p{L}\p{N}]/u;

const ABJAD = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

const LABEL = /^¶\d+ *\n/gm;

const withoutBlankEnds = (text: string): string => text.replace(/^\s*\n/, "").trimEnd();

const openMarksIn = (text: string): number =>
  liveSyntaxIn(text).filter(({ effect }) => effect === "swallows").length;

/** A model cannot tell kinds of space, quotation mark or Unicode form apart, and may drop vowel marks. */
const looselyAs = (words: string): string =>
  words
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/['‘’‚]/g, "['‘’‚]")
    .replace(/["“”„«»]/g, '["“”„«»]')
    .replace(/(?![a-z])\p{L}/giu, (letter) => {
      const forms = [...new Set([letter, letter.normalize("NFD")])].join("|");
      return `(?:${forms})${ABJAD.test(letter) ? `(?:${POINT.source})*` : ""}`;
    });

/** Where `words` stand in a text: as written if they do, and as whole words if that tells them apart. */
function occurrencesOf(words: string, text: string): RegExpExecArray[] {
  const loose = [...text.matchAll(new RegExp(looselyAs(words), "g"))];
  const exact = loose.filter(([match]) => withLf(match) === words);
  const all = exact.length > 0 ? exact : loose;
  const whole = all.filter(
    ({ 0: match, index }) =>
      !LETTER.test(text.charAt(index - 1) + text.charAt(index + match.length)),
  );
  return all.length > 1 && whole.length > 0 ? whole : all;
}

/** Only what differs is replaced, so the words around it keep the user's spaces and quotation marks. */
function leastChanges(match: RegExpExecArray, find: string, replace: string): Splice[] {
  const offsets = [match.index];
  for (const { length } of piecesIn(match[0])) offsets.push((offsets.at(-1) ?? 0) + length);
  return diffLines(piecesIn(find), piecesIn(replace)).map(({ start, end, lines }) => ({
    start: offsets[start] ?? 0,
    end: offsets[end] ?? 0,
    text: lines.join(""),
  }));
}

/** Applies a model's edits to one portion of a note. What they do not name keeps its bytes. */
class Editor {
  /** For the model to act on. They are stored, so they quote nothing. */
  readonly errors: string[] = [];
  private readonly byNumber: ReadonlyMap<number | null, Stretch>;
  /** The stretch above each. */
  private readonly neighbours: ReadonlyMap<Stretch, Stretch | undefined>;
  private readonly respelt: (text: string) => string;
  private readonly splices = new Map<Stretch, Splice[]>();
  private readonly deleted = new Set<Stretch>();
  private readonly moved = new Set<Stretch>();
  /** What comes to follow each stretch, or with null to stand at the top. */
  private readonly followers = new Map<Stretch | null, (Stretch | string)[]>();

  constructor(
    private readonly note: string,
    private readonly portion: Portion,
  ) {
    this.byNumber = new Map(portion.map((stretch) => [stretch.number, stretch]));
    this.neighbours = new Map(portion.map((stretch, index) => [stretch, portion[index - 1]]));
    this.respelt = inLineEndsOf(note);
  }

  change(field: string, { block, find, replace }: Edits["changes"][number]): void {
    const stretch = this.stretchAt(`${field}.block`, block);
    if (!stretch) return;
    const source = this.sourceOf(stretch);
    const [sought, wanted] = [this.withoutLabels(find), this.withoutLabels(replace)];
    const [match, ...others] = sought === "" ? [] : occurrencesOf(sought, source);
    if (sought !== "" && (!match || others.length > 0)) {
      const fault = match
        ? `occurs ${others.length + 1} times in block ${block}; take in more of the words around it`
        : `is not in block ${block}; copy it exactly, with its Markdown`;
      this.errors.push(`${field}.find: ${fault}`);
      return;
    }
    const whole = { start: 0, end: source.length, text: withoutBlankEnds(wanted) };
    const splices = match ? leastChanges(match, sought, wanted) : [whole];
    const earlier = this.splices.get(stretch) ?? [];
    const overlaps = ({ start, end }: Splice): boolean =>
      earlier.some((other) => (start < other.end && other.start < end) || start === other.start);
    if (splices.some(overlaps))
      this.errors.push(`${field}.find: overlaps another change to block ${block}; join the two`);
    else
      this.splices.set(stretch, [
        ...earlier,
        ...splices.map((one) => ({ ...one, text: this.respelt(one.text) })),
      ]);
  }

  insert(field: string, { after, text }: Edits["insertions"][number]): void {
    const written = withoutBlankEnds(this.withoutLabels(text));
    if (openMarksIn(written) > 0) this.errors.push(`${field}.text: ${LEFT_OPEN}`);
    this.follow(field, after, [this.respelt(written)]);
  }

  delete(field: string, block: number): void {
    const stretch = this.stretchAt(field, block);
    if (stretch) this.deleted.add(stretch);
  }

  move(field: string, { first, last, after }: Edits["moves"][number]): void {
    if (!this.stretchAt(`${field}.first`, first) || !this.stretchAt(`${field}.last`, last)) return;
    const run = this.portion.filter(({ number }) => number && number >= first && number <= last);
    if (run.length === 0 || run.some((stretch) => this.moved.has(stretch))) {
      this.errors.push(`${field}: must run from an earlier block to a later, and move none twice`);
      return;
    }
    for (const stretch of run) this.moved.add(stretch);
    this.follow(field, after, run);
  }

  /** The portion's new text. */
  text(): string {
    const entries: Entry[] = [];
    const reached = new Set<Stretch>();
    const pending = [
      ...(this.followers.get(null) ?? []),
      ...this.portion.filter((one) => !this.moved.has(one)),
    ].reverse();
    for (let next; (next = pending.pop()) !== undefined;) {
      if (typeof next === "string") {
        entries.push({ text: next });
        continue;
      }
      reached.add(next);
      entries.push({ stretch: next, text: this.deleted.has(next) ? "" : this.changed(next) });
      for (const follower of [...(this.followers.get(next) ?? [])].reverse())
        pending.push(follower);
    }
    if (reached.size < this.portion.length)
      this.errors.push("moves: a run cannot follow one of its own blocks");
    return entries
      .filter(({ text }) => text.trim() !== "")
      .map((entry, index, all) => this.gapBetween(all[index - 1], entry) + entry.text)
      .join("");
  }

  private changed(stretch: Stretch): string {
    const [source, splices] = [this.sourceOf(stretch), this.splices.get(stretch)];
    if (!splices) return source;
    const text = applySplices(source, splices);
    if (openMarksIn(text) > openMarksIn(source))
      this.errors.push(`changes: block ${stretch.number ?? 0} ${LEFT_OPEN}`);
    return text;
  }

  private gapBetween(upper: Entry | undefined, { stretch, text }: Entry): string {
    if (!upper) return "";
    const above = stretch && this.neighbours.get(stretch);
    if (above && (above === upper.stretch || stretch.continues))
      return this.note.slice(above.end, stretch.start);
    const isTight = (pattern: RegExp): boolean =>
      pattern.test(text) && pattern.test(upper.text) && !/\n\s*\n/.test(withLf(upper.text));
    const addsRows = !stretch && isTight(/^\|/) && !/^[ |:]*-[ |:-]*$/m.test(text);
    return this.respelt(addsRows || (!stretch && isTight(LIST_ITEM)) ? "\n" : "\n\n");
  }

  private follow(field: string, after: number, items: readonly (Stretch | string)[]): void {
    const place = after === 0 ? null : this.stretchAt(`${field}.after`, after);
    if (place !== undefined)
      this.followers.set(place, [...(this.followers.get(place) ?? []), ...items]);
  }

  private stretchAt(field: string, number: number): Stretch | undefined {
    const stretch = this.byNumber.get(number);
    if (!stretch) this.errors.push(`${field}: there is no block ${number} in what you were shown`);
    return stretch;
  }

  /** Without the numbers that the model copied from above blocks, unless the user writes such lines too. */
  private withoutLabels(text: string): string {
    return withLf(text).replace(LABEL, (label) =>
      this.note.includes(label.trimEnd()) ? label : "",
    );
  }

  private sourceOf({ start, end }: Stretch): string {
    return this.note.slice(start, end);
  }
}

/** The new text of a portion, or what is wrong with the edits. */
export function applyEdits(note: string, portion: Portion, edits: Edits): Checked<string> {
  const editor = new Editor(note, portion);
  edits.changes.forEach((change, index) => editor.change(`changes.${index}`, change));
  edits.insertions.forEach((insertion, index) => editor.insert(`insertions.${index}`, insertion));
  edits.deletions.forEach((block, index) => editor.delete(`deletions.${index}`, block));
  edits.moves.forEach((move, index) => editor.move(`moves.${index}`, move));
  const value = editor.text();
  return editor.errors.length > 0 ? { ok: false, errors: editor.errors } : { ok: true, value };
}
