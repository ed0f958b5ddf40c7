import { BLANK, insert, rangeOf, shifted, type Range, type Splice } from "../splices";

export type Effect =
  /** Code that a plugin or the browser executes, and links that start a program. */
  | "runs"
  /** A request to another computer, as soon as the note is shown. */
  | "fetches"
  /** Shows another file of the vault. */
  | "embeds"
  | "hides"
  /** Left open, so that it takes in the text that follows. */
  | "swallows"
  /** Passes for something that it is not, or changes how other text is read. */
  | "forges";

/** Markdown that does more than show its words. */
export interface LiveSyntax extends Range {
  readonly effect: Effect;
  /** Stays the same while only words change within it: its kind, and its language or host. */
  readonly identity: string;
  /** With LF line ends. */
  readonly source: string;
  /** The least change that leaves it as text. */
  readonly defuse: readonly Splice[];
}

export type Found = Omit<LiveSyntax, "source">;

/** A text as patterns see it. All three have the same offsets. */
export interface Layers {
  readonly text: string;
  /** Without code. Math stays, since not every reader agrees on where it ends. */
  readonly prose: string;
  /** Without code or math. */
  readonly words: string;
}

/** The quote and list marks that begin a line. */
export const CONTAINER_MARKS = /^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*/.source;

/** What was found in a part of a text, with the offsets of the whole. */
export const foundAt = <One extends Found>(offset: number, found: readonly One[]): One[] =>
  shifted(found, offset).map((one) => ({ ...one, defuse: shifted(one.defuse, offset) }));

/** In math an escape would show or break the formula, so there the live characters are parted instead. */
export const escapeAt = ({ words }: Layers, at: number): Splice =>
  insert(at, words[at] === BLANK ? " " : "\\");

/** Entities serve where Markdown parsers disagree about a backslash. */
export const entitiesFor = (match: RegExpExecArray): Splice => ({
  ...rangeOf(match),
  text: match[0].replace(/\\?`/g, "&#96;").replaceAll("~", "&#126;"),
});

/** Where an address leads; empty within the vault. An escape could spell any scheme, so it counts. */
export const originOf = (address: string): string =>
  /^(?:[^/:&\\%]*[:&\\]|\/\/)[/\\]*[^/]*/.exec(address.replace(/^</, ""))?.[0].toLowerCase() ?? "";
