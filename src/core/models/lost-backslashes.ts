import { applySplices, type Splice } from "../notes/splices";
import { certaintyOf, LINE_BREAK_COMMANDS } from "./latex-commands";

/** A string of a reply, decoded. */
export interface ReplyText {
  readonly text: string;
  /** The offsets of the backslashes that began no JSON escape, as in `\alpha`. */
  readonly lone: ReadonlySet<number>;
}

/** A stretch of one kind. Offsets are into the whole text. */
type Span = Readonly<{ kind: Kind; start: number; end: number }>;
type Kind = "prose" | "code" | "inline" | "display";

/** A control character, and the command that it would spell with the letters after it. */
type Suspect = Readonly<{ at: number; letters: string; command: string; span: Span }>;

/** How the model wrote backslashes near a suspect, as far as anything shows. */
type Habit = "single" | "double" | "unknown";

type Reading = "as-written" | "command" | "unclear";

/** JSON has the first five escapes. Decoders that must give valid JSON write C's other three as `\u…`. */
const ESCAPE_LETTERS: Readonly<Partial<Record<string, string>>> = {
  "\b": "b",
  "\f": "f",
  "\n": "n",
  "\r": "r",
  "\t": "t",
  "\u0007": "a",
  "\u000b": "v",
  "\u001b": "e",
};

const BACKSPACE = "\b";
const SUSPECT = /(\p{Cc})([A-Za-z]*)/gu;
/** A line break that may be a command's start. "e.g." and "i.e." are neither `\ne` nor `\ni`. */
const FALSE_BREAK = String.raw`\n(?=(?:${LINE_BREAK_COMMANDS.map((name) => name.slice(1)).join("|")})(?![A-Za-z]|\.[ge]\b))`;
const SURE_BREAK = new RegExp(String.raw`(?!${FALSE_BREAK})\n`);
const IN_LINE = String.raw`(?:[^\n]|${FALSE_BREAK})`;
/** Math holds no blank line. So half a formula, as an edit may quote, turns no prose into math. */
const IN_PARAGRAPH = String.raw`(?:[^\n]|\n(?!\n)|\n(?=${FALSE_BREAK}))`;

const enclosed = (open: string, content: string, close: string): string =>
  `${open}(?:(?!${open}|${close})${content}){1,4000}${close}`;

const SPAN = new RegExp(
  [
    String.raw`\\\$`,
    `(?<code>\`\`\`[^]*?(?:\`\`\`|$)|${enclosed("`", IN_LINE, "`")})`,
    `(?<display>${[
      enclosed(String.raw`\$\$`, IN_PARAGRAPH, String.raw`\$\$`),
      enclosed(String.raw`\\\[`, IN_PARAGRAPH, String.raw`\\\]`),
      enclosed(String.raw`(?:\\b|[\b])egin\{`, IN_PARAGRAPH, String.raw`\\end\{`),
      enclosed(String.raw`\$ `, String.raw`(?!\$)${IN_LINE}`, String.raw` \$(?!\d)`),
    ].join("|")})`,
    String.raw`\$\$`,
    `(?<inline>${[
      enclosed(String.raw`\\\(`, IN_LINE, String.raw`\\\)`),
      // In prices and in shell code, the second dollar follows a space or opens a word.
      String.raw`\$(?:${FALSE_BREAK}[a-z]+\$|(?! )(?:(?!\$)${IN_LINE}){0,4000}[^\s$]\$(?![\w({]))`,
    ].join("|")})`,
  ].join("|"),
  "g",
);

const isMath = ({ kind }: Span): boolean => kind === "inline" || kind === "display";

/** They cover the text, in order. */
function spansOf(text: string): Span[] {
  const spans: Span[] = [];
  let covered = 0;
  for (const { 0: whole, index: start, groups } of text.matchAll(SPAN)) {
    const kind = (["code", "display", "inline"] as const).find((name) => groups?.[name]);
    if (!kind) continue;
    spans.push({ kind: "prose", start: covered, end: start });
    spans.push({ kind, start, end: (covered = start + whole.length) });
  }
  return [...spans, { kind: "prose", start: covered, end: text.length }];
}

function suspectsIn(text: string, span: Span): Suspect[] {
  const found = text.slice(span.start, span.end).matchAll(SUSPECT);
  return Array.from(found, ({ 1: control = "", 2: letters = "", index }) => {
    const first = ESCAPE_LETTERS[control];
    return { at: span.start + index, letters, command: first ? first + letters : "", span };
  });
}

const AROUND = 40;
const before = (text: string, at: number): string => text.slice(Math.max(0, at - AROUND), at);
const after = (text: string, { at, letters }: Suspect): string =>
  text.slice(at + 1 + letters.length, at + 1 + letters.length + AROUND);

/** Whether the suspect is a command, whatever else the text holds. */
function isCommand(text: string, suspect: Suspect): boolean {
  const { at, command, span } = suspect;
  const certainty = certaintyOf(command);
  if (certainty === null) return false;
  const indents = text[at] === "\t" && /(?:^|[\n\r\t]| {2})$/.test(before(text, at));
  if (span.kind === "code" && indents) return false;
  if (certainty === "anywhere" || span.kind === "inline") return true;
  if (command === "text" && after(text, suspect).startsWith("{")) return true;
  return span.kind === "display" && (certainty === "in-math" || (text[at] === "\t" && !indents));
}

/** For a suspect that is not plainly a command. */
function readingOf(text: string, suspect: Suspect, habit: Habit): Reading {
  const { at, letters, command, span } = suspect;
  const left = before(text, at);
  const isLayout = /[\t\n\r]/.test(text.charAt(at));
  const inPath = /\b[A-Za-z]:(?:\\[^\s\\]*)*$/.test(left) && letters !== "";
  if (!isLayout) {
    // As in `\bword\b`, in a path, or before the whole of a command's name.
    const isStray = isMath(span) || habit === "single" || certaintyOf(letters) === "anywhere";
    const inRegexOrPath = /[\b\f]/.test(text.charAt(at)) && (inPath || span.kind === "code");
    return isStray || (inRegexOrPath && letters !== "") ? "unclear" : "as-written";
  }
  if (inPath && habit === "single") return "unclear";
  // A command that we do not know, such as the author's own macro.
  const splitsLine = isMath(span) && text[at] !== "\n" && /\S ?$/.test(left) && letters.length > 1;
  if (splitsLine && (habit === "single" || /[${]$/.test(left))) return "unclear";
  if (certaintyOf(command) === null || habit === "double") return "as-written";
  if (span.kind === "display") return readingInDisplay(text, suspect, habit);
  const isSpaced = /\S $/.test(left) && after(text, suspect).startsWith(" ");
  const isLikely = habit === "single" || ["neq", "tau", "to"].includes(command);
  return span.kind === "prose" && isSpaced && isLikely ? "unclear" : "as-written";
}

/** `\nu` and its like in display math, where a line may begin with "u". */
function readingInDisplay(text: string, suspect: Suspect, habit: Habit): Reading {
  const { at, command, span } = suspect;
  const [left, right] = [text.slice(span.start, at), after(text, suspect)];
  const hasLines = SURE_BREAK.test(text.slice(span.start, span.end));
  const opensMath = /^(?:\$\$?|\\\[) *$/.test(left);
  const opensRow = opensMath || /(?:\\|egin\{[^{}]*\}) *$/.test(before(text, at));
  const isRelation = ["ne", "ni", "to"].includes(command);
  if (isRelation && /^ *[=&^_]/.test(right)) return "as-written";
  if (opensRow && (hasLines || isRelation)) return "as-written";
  if (habit === "single")
    return !opensRow && (!hasLines || left.endsWith("\n")) ? "command" : "unclear";
  const readsAsLine = /^ *[=&]/.test(right) || (/\S$/.test(left) && !/^ *[\n$]/.test(right));
  return hasLines && readsAsLine && !left.endsWith("\n") ? "as-written" : "unclear";
}

/**
 * In math with single backslashes a row's `\\` has become one. Null where it could also be a command
 * or a space that was escaped properly.
 */
function rowBreaksIn({ text, lone }: ReplyText, span: Span): Splice[] | null {
  const stretch = text.slice(span.start, span.end);
  const halved = [...stretch.matchAll(/\\+/g)].flatMap(({ 0: run, index }) => {
    const at = span.start + index;
    const length = run.length - Number(lone.has(at + run.length - 1));
    return length === 1 ? { at, next: text.slice(at + 1, at + 3) } : [];
  });
  const restored = (breaks: typeof halved): Splice[] =>
    breaks.map(({ at }) => ({ start: at, end: at, text: "\\" }));
  // Prose may hold part of a formula, whose rows end their lines.
  if (!isMath(span)) return restored(halved.filter(({ next }) => /^ ?(?:\n|$)/.test(next)));
  const commands = halved.filter(({ next }) => /^(?:[A-Za-z]{2}|[{}()\]|,;!%$#_])/.test(next));
  if (commands.length === 0) return restored(halved);
  return stretch.includes(`${BACKSPACE}egin{`) || commands.length < halved.length ? null : [];
}

/**
 * The text that a model meant when it wrote LaTeX into JSON with single backslashes, so that `\frac`
 * became a form feed and "rac". Null when that cannot be told for sure.
 */
export function withLostBackslashes(reply: ReplyText): string | null {
  const { text, lone } = reply;
  const backslashesIn = ({ start, end }: Span): number[] =>
    Array.from(text.slice(start, end).matchAll(/\\(?=\S)/g), ({ index }) => start + index);
  const stretches = spansOf(text).map((span) => {
    const suspects = suspectsIn(text, span);
    const commands = new Set(suspects.filter((suspect) => isCommand(text, suspect)));
    const backslashes = backslashesIn(span);
    const isSingle = commands.size > 0 || backslashes.some((at) => lone.has(at));
    const habit: Habit = isSingle ? "single" : backslashes.length > 0 ? "double" : "unknown";
    return { span, suspects, commands, habit };
  });
  const overall =
    (["single", "double"] as const).find((habit) =>
      stretches.some((each) => each.habit === habit),
    ) ?? "unknown";

  const splices: Splice[] = [];
  for (const { span, suspects, commands, habit } of stretches) {
    for (const suspect of suspects) {
      const { at, command } = suspect;
      const reading = commands.has(suspect)
        ? "command"
        : readingOf(text, suspect, habit === "unknown" ? overall : habit);
      if (reading === "unclear") return null;
      if (reading === "command")
        splices.push({ start: at, end: at + 1, text: `\\${command.charAt(0)}` });
    }
    const rowBreaks = span.kind !== "code" && habit === "single" ? rowBreaksIn(reply, span) : [];
    if (!rowBreaks) return null;
    splices.push(...rowBreaks);
  }
  return applySplices(text, splices);
}
