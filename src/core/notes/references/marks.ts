import { rangeOf, type Splice } from "../splices";
import { cutAt, endsClause, followsSentence, isNeeded, placeOf, type Place } from "./clauses";
import { DOUBT, GONE, rewritten } from "./cuts";

/** Asked of the key of a mark, or of a part of one. */
export interface KnownKeys {
  readonly isKnown: (key: string) => boolean;
  /** Whether it led to an entry that was taken out of the reply. */
  readonly isRemoved: (key: string) => boolean;
}

/** With the digits and separators of Arabic and Persian as those of ASCII. The length stays. */
export const inAsciiDigits = (text: string): string =>
  text
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[٫٬]/g, (mark) => (mark === "٫" ? "." : ","));

const DIGITS = "[\\d０-９٠-٩۰-۹]{1,3}";
const NUMBERS = `${DIGITS}(?: ?[,，、،;–~-] ?${DIGITS}){0,20}`;
const PAGE = "(?:, ?(?:pp?\\.|[A-Z][a-z]{1,10}\\.?) ?[\\d.–-]{1,12})?";
const RAISED = "[¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2}";
const NUMBERED = new RegExp(
  `\\\\?\\[${NUMBERS}${PAGE}\\\\?\\]|[【［〔]${NUMBERS}[】］〕]|<sup>${NUMBERS}</sup>|${RAISED}`,
  "g",
);
/** Marks that follow each other are of one kind, as in `a[1][2]` and `[1], [2]`. */
const RUN = new RegExp(`(?:${NUMBERED.source})(?:[,–⁻˒-]? ?(?:${NUMBERED.source})){0,20}`, "g");
const IS_RAISED = /^[<¹²³⁴-⁹]/;
const LONGEST_RANGE = 50;

/** What a vendor's own tools would have turned into a link, and the labels of a prompt's sources. */
const LEFTOVER =
  /【[^【】\n†]{0,40}†[^【】\n]{0,200}】|\uE200[^\uE200\uE201\n]{0,300}\uE201|\b(?:file)?cite(?:turn\d+[a-z]+\d+)+|:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?|\[cite_(?:start|end)\]|[[【](?:oaicite|cite|citation|web|doc|sources?|refs?|references?|来源|文献|参考文献|资料)[ :：.]{0,2}\d[\d, ]{0,40}[\]】](?!\()|\(source \d{1,2}\)/gi;

const KEY = "[\\p{L}\\p{N}_](?:[:./-]?[\\p{L}\\p{N}_]){0,99}";
const AT_KEY = new RegExp(`@(${KEY})`, "gu");
const PANDOC = /\[(?:[^[\]\n@]{0,40}[ ;])?-?@[^[\]\n]{1,400}\](?!\()/g;
const TEX_CITE = /~?\\[a-z]{0,6}cite[a-z]{0,6}\*?(?:\[[^[\]\n]{0,60}\]){0,2}\{([^{}\n]{1,400})\}/gi;
const BIBTEX_KEY = /@\w{1,20}\{([^\s,{}]{1,100}),/g;

/** The marks that are judged here, by their keys. */
export const KEYED_MARKS = [NUMBERED, PANDOC, TEX_CITE];

export const numberKey = (number: number | string): string => `number ${number}`;
const citeKey = (key: string): string => `key ${key.trim().toLowerCase()}`;

/** With each range spelt out. */
const numbersIn = (mark: string): number[] =>
  [
    ...inAsciiDigits(mark)
      .normalize("NFKC")
      .replace(/, ?[a-z].*/i, "")
      .matchAll(/(\d+)(?: ?[–~-] ?(\d+))?/g),
  ].flatMap(([, first, last]) => {
    const [from, to] = [Number(first), Number(last ?? first)];
    return to > from && to - from < LONGEST_RANGE
      ? Array.from({ length: to - from + 1 }, (_, step) => from + step)
      : [...new Set([from, to])];
  });

const isAscending = (numbers: readonly number[]): boolean =>
  numbers.every((number, at) => number > (numbers[at - 1] ?? 0));

const couldBeSources = (numbers: readonly number[]): boolean =>
  !numbers.includes(0) && new Set(numbers).size === numbers.length;

/** The keys of all that could be a mark in `text`, wherever it stands. */
export const markKeysOf = (text: string): string[] => [
  ...(text.match(NUMBERED) ?? []).flatMap((mark) =>
    // A power shows no source.
    IS_RAISED.test(mark) ? mark : numbersIn(mark).map(numberKey),
  ),
  ...(text.match(LEFTOVER) ?? []),
  ...[AT_KEY, TEX_CITE, BIBTEX_KEY].flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(([, keys = ""]) => keys.split(",").map(citeKey)),
  ),
];

/** A text that has one of these uses brackets for data: `a[0]`, `dp[3]`, `[0.5, 1]`. */
const DATA_IN_BRACKETS =
  /\w\[(?:0|[a-z]|-\d)\]|\b[a-z]{1,2}\[\d|\[(?:0|-\d+|\d+\.\d+), ?\d|\[ ?\[\d+,/;
const DATA_WORDS =
  "\\b(?:interval|range(?! of)|scale|list|array|sequence|vector|matrix|tuple|shape|index|indices|sort(?:ed|ing)?|stack|queue|input|output|return|print)s?\\b|区间|范围|列表|数组|序列|向量|矩阵|下标|索引|排序|输入|输出|返回|取值";
const DATA_SENTENCE = new RegExp(`(?:${DATA_WORDS})[^.。]*$`, "i");
const NAMED_AS_DATA = new RegExp(`(?:${DATA_WORDS}|[在从到成得])(?: of| like| such as)? ?$`, "i");
const VARIABLE =
  /\b(?:[a-z]{1,3}|[A-Z]|[a-z]+[A-Z\d]\w*|\w*_\w*|\w+\.[a-z]\w*|(?:array|list|item|row|col|num|node)s?|arg[sv]|memo|heap|stack|queue|grid|dist|matrix)$/;
/** Verbs that want an object, and nouns that name a thing by its number. */
const TAKES_A_VALUE =
  /(?:\b(?:is|are|was|were|be(?:en|ing)?|ha(?:s|ve|d)|(?:becom|giv|leav|mak|tak|produc|includ)(?:es?|ing)|(?:equal|yield|contain|hold|return|print|get)(?:s|ing)?|press|step|item|option|class|key|figure|table|equation|property|condition|case)|[是和与或及即第图]|[^行]为|[^代发]表|公式|得到) ?$/i;
const OPERATOR_BEFORE = /(?:\s\*|[|=<>+×/∈⊂⊆→:：{[(（\\，；、-]|[,;] )\s?$/;
/** Or the rest of a word, as in `[18]annulene` and ¹⁴C. */
const OPERATOR_AFTER = /^(?:\s?[=+×/∈→]| ?\* ?\w|\.[a-z_]|\[[^\d^]|\[0|-?[A-Za-z]|[(⁺⁻⁄])/;
/** After a word these are powers: "velocity²". */
const POWER = /^(?:[²³⁴]|<sup>[234]<\/sup>)$/;
const POINTS_TO_A_SOURCE =
  /(?:\b(?:(?:shown|described|discussed|proposed|proved|reported|reviewed|introduced) (?:in|by)|according to|see|ref(?:erence)?s?\.?|et al\.?) |文献)$/i;
/** Nouns and prepositions after which two numbers are a point or an interval. */
const TAKES_A_PAIR =
  /(?:\b(?:point|pair|set|edge|cell|coordinate|position|direction|state|age|score)s?|\b(?:within|between|into|over|on|at|to|from|along|maps?|(?:lies?|falls?|values?) in)|[点于]|坐标|例如|[\])] ?(?:and|or|[和与或])) ?$/i;
/** Whether the words before a bracket announce a value. */
export const announcesData = ({ before }: Place): boolean =>
  [TAKES_A_VALUE, TAKES_A_PAIR, NAMED_AS_DATA].some((sign) => sign.test(before));
/** A direction in a crystal, or a binary number. */
const LOW_DIGITS = /^\[[012]{3}\]$/;
/** A number as high is more often a code or a value. */
const MOST_SOURCES = 99;

/** What a run of numbers in brackets is. */
type Reading = "data" | "doubt" | "mark";

/** What a whole text shows of its brackets. `lostEntry` if the run led to entries that were taken out. */
type Signs = Readonly<{ hasData: boolean; lostEntry: boolean }>;

const isRaisedMark = (run: string, { before }: Place): boolean =>
  /[.,;。，；”"]$/.test(before) || (/(?:[a-z]{4}|\p{sc=Han})$/u.test(before) && !POWER.test(run));

/** Brackets also hold subscripts, intervals and lists, so they are surely a mark only where nothing else could stand. */
function readBrackets(run: string, place: Place, { hasData, lostEntry }: Signs): Reading {
  const { before, after } = place;
  if (before.endsWith("<sup>")) return "mark";
  if (/[(（](?:see(?: also)?|cf\.|[参详]?见) ?$/i.test(before) && /^[)）]/.test(after))
    return "mark";
  const isList = /\p{Nd} ?[,，、،;–~-] ?\p{Nd}/u.test(run.replace(/, ?[a-z][^\]]*/gi, ""));
  const isSquare = /^\\?\[/.test(run);
  // At the start of a line it may label a step, or an entry that has no other sign of being one.
  if (/(?:^|\n)[\s>#*+-]*$/.test(before)) return isSquare && !isList ? "doubt" : "data";
  if (OPERATOR_BEFORE.test(before)) return "data";
  if (POINTS_TO_A_SOURCE.test(before)) return "doubt";
  if (TAKES_A_VALUE.test(before)) return "data";
  if (isList && (TAKES_A_PAIR.test(before) || NAMED_AS_DATA.test(before))) return "data";
  const isSubscript = isSquare && /(?:\b[a-z]\w*|\b[A-Z]|_\w*|[\])])$/.test(before);
  if (isSubscript && (VARIABLE.test(before) || (hasData && !lostEntry))) return "data";
  if (followsSentence(place) && !isNeeded(place))
    return isList && /^\p{sc=Han}/u.test(after) ? "doubt" : "mark";
  if (isList && hasData && !lostEntry && !endsClause(place)) return "data";
  if (isNeeded(place)) return "doubt";
  if (lostEntry) return "mark";
  // "The primes [2, 3, 5]" and "results[3]" end a clause as a mark does.
  const mayBeData =
    isList || hasData || DATA_SENTENCE.test(before) || (isSubscript && !run.includes("]["));
  return endsClause(place) && !(isSquare && mayBeData) ? "mark" : "doubt";
}

function readRun(run: string, place: Place, signs: Signs): Reading {
  const lists = (run.match(NUMBERED) ?? []).map(numbersIn);
  const isRaised = IS_RAISED.test(run);
  const beginsSentence = followsSentence(place) && /^[A-Z][a-z]/.test(place.after);
  if (
    !lists.every(couldBeSources) ||
    (beginsSentence ? isRaised : OPERATOR_AFTER.test(place.after))
  )
    return "data";
  const isHigh = !signs.lostEntry && Math.max(...lists.flat()) > MOST_SOURCES;
  if (isRaised) return !isHigh && isRaisedMark(run, place) ? "mark" : "data";
  const reading = readBrackets(run, place, signs);
  if (reading === "data" || (!isHigh && lists.every(isAscending))) return reading;
  return LOW_DIGITS.test(run) && (isNeeded(place) || TAKES_A_PAIR.test(place.before))
    ? "data"
    : "doubt";
}

function inNumbers(words: string, { isKnown, isRemoved }: KnownKeys): Splice[] {
  const hasData = DATA_IN_BRACKETS.test(words);
  return rewritten(words, RUN, (match) => {
    const [run, place] = [match[0], placeOf(words, rangeOf(match))];
    const lostEntry = (run.match(NUMBERED) ?? [])
      .flatMap(numbersIn)
      .map(numberKey)
      .every(isRemoved);
    const reading = readRun(run, place, { hasData, lostEntry });
    if (reading === "data") return run;
    const left = run.replace(NUMBERED, (mark) => {
      const numbers = numbersIn(mark);
      const known = numbers.filter((number) => isKnown(numberKey(number)));
      if (known.length === numbers.length || (IS_RAISED.test(mark) && isKnown(mark))) return mark;
      return known.length > 0 ? `[${known.join(", ")}]` : GONE;
    });
    if (left !== run && reading === "doubt") return DOUBT;
    if (!/\p{N}/u.test(left)) return GONE;
    return left.replace(new RegExp(`^(?:${GONE}[,–⁻˒-]? ?)+|[,–⁻˒-]? ?${GONE}`, "g"), "");
  });
}

/** The marks in a text, of which `prose` has no code and `words` no math or wikilink either. */
export function inMarks(prose: string, words: string, sources: KnownKeys): Splice[] {
  const { isKnown } = sources;
  const citesKnown = (part: string): boolean =>
    [...part.matchAll(AT_KEY)].every(([, key = ""]) => isKnown(citeKey(key)));
  const cut = (match: RegExpExecArray): string => cutAt(placeOf(words, rangeOf(match)));
  // Without a year, a key may be an annotation: `[@Override]`.
  const cutKey = (match: RegExpExecArray): string =>
    /(?:1[5-9]|20)\d\d/.test(match[0]) ? cut(match) : DOUBT;
  return [
    ...inNumbers(words, sources),
    ...rewritten(words, LEFTOVER, (match) => (isKnown(match[0]) ? match[0] : cut(match))),
    ...rewritten(words, PANDOC, (match) => {
      const [mark] = match;
      if (citesKnown(mark)) return mark;
      const kept = mark.slice(1, -1).split(";").filter(citesKnown).join(";").trim();
      return kept.includes("@") ? `[${kept}]` : cutKey(match);
    }),
    ...rewritten(prose, TEX_CITE, (match) => {
      const [mark, keys = ""] = match;
      const kept = keys.split(",").filter((key) => isKnown(citeKey(key)));
      return kept.length > 0 ? `${mark.slice(0, -keys.length - 1)}${kept.join(",")}}` : cut(match);
    }),
  ];
}
