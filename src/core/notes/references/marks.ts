import { rangeOf, type Splice } from "../splices";
import { cutAt, endsClause, followsSentence, isNeeded, placeOf, type Place } from "./clauses";
import { ELIDED, GONE, rewritten } from "./cuts";

/** Asked of the key of a mark, or of a part of one. */
export interface KnownKeys {
  readonly isKnown: (key: string) => boolean;
  /** Whether it led to an entry that was taken out of the reply. */
  readonly isRemoved: (key: string) => boolean;
}

const NUMBERS = "[\\d０-９]{1,3}(?: ?[,，、;–~-] ?[\\d０-９]{1,3}){0,20}";
const PAGE = "(?:, ?pp?\\. ?[\\d–-]{1,12})?";
const RAISED = "[¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2}";
const NUMBERED = new RegExp(
  `\\\\?\\[${NUMBERS}${PAGE}\\\\?\\]|[【［〔]${NUMBERS}[】］〕]|<sup>${NUMBERS}</sup>|${RAISED}`,
  "g",
);
/** Marks that follow each other are of one kind, as in `a[1][2]` and `[1], [2]`. */
const RUN = new RegExp(`(?:${NUMBERED.source})(?:[,–-]? ?(?:${NUMBERED.source})){0,20}`, "g");
const IS_RAISED = /^[<¹²³⁴-⁹]/;
const LONGEST_RANGE = 50;

/** What a vendor's own tools would have turned into a link, and the labels of a prompt's sources. */
const LEFTOVER =
  /【[^【】\n†]{0,40}†[^【】\n]{0,200}】|\uE200[^\uE200\uE201\n]{0,300}\uE201|\b(?:file)?cite(?:turn\d+[a-z]+\d+)+|:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?|\[cite_(?:start|end)\]|[[【](?:oaicite|cite|citation|web|doc|sources?|refs?|references?|来源|文献|参考文献|资料)[ :：.]{0,2}\d[\d, ]{0,40}[\]】](?!\()|\(source \d{1,2}\)/gi;

/** An author's letters and a year, as BibTeX's alpha style has them: `[Smi20]`. */
const ALPHA_KEY =
  /\[(?!(?:Win|Int|Float|Base)\d)[A-Z][a-z]{2,20}\+?(?:19|20)?\d\d[a-z]?\](?![([:])/g;

const KEY = "[\\p{L}\\p{N}_](?:[:./-]?[\\p{L}\\p{N}_]){0,99}";
const AT_KEY = new RegExp(`@(${KEY})`, "gu");
const PANDOC = /\[(?:[^[\]\n@]{0,40}[ ;])?-?@[^[\]\n]{1,400}\](?!\()/g;
const BARE_KEY = /(^|[\s(（，。])@([a-z][a-z_-]{1,40}(?:19|20)\d\d[a-z]{0,30})\b(?!\.\w|[/@])/gi;
const TEX_CITE = /~?\\[a-z]{0,6}cite[a-z]{0,6}\*?(?:\[[^[\]\n]{0,60}\]){0,2}\{([^{}\n]{1,400})\}/gi;
const BIBTEX_KEY = /@\w{1,20}\{([^\s,{}]{1,100}),/g;

export const numberKey = (number: number | string): string => `number ${number}`;
const citeKey = (key: string): string => `key ${key.trim().toLowerCase()}`;

/** With each range spelt out. */
const numbersIn = (mark: string): number[] =>
  [
    ...mark
      .normalize("NFKC")
      .replace(/p\..*/, "")
      .matchAll(/(\d+)(?: ?[–~-] ?(\d+))?/g),
  ].flatMap(([, first, last]) => {
    const [from, to] = [Number(first), Number(last ?? first)];
    return to > from && to - from < LONGEST_RANGE
      ? Array.from({ length: to - from + 1 }, (_, step) => from + step)
      : [...new Set([from, to])];
  });

const isAscending = (numbers: readonly number[]): boolean =>
  numbers.every((number, at) => number > (numbers[at - 1] ?? 0));

/** The keys of all that could be a mark in `text`, wherever it stands. */
export const markKeysOf = (text: string): string[] => [
  ...(text.match(NUMBERED) ?? []).flatMap((mark) =>
    // A power shows no source.
    IS_RAISED.test(mark) ? mark : numbersIn(mark).map(numberKey),
  ),
  ...[LEFTOVER, ALPHA_KEY].flatMap((pattern) => text.match(pattern) ?? []),
  ...[AT_KEY, TEX_CITE, BIBTEX_KEY].flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(([, keys = ""]) => keys.split(",").map(citeKey)),
  ),
];

/** A text that has one of these uses brackets for data: `a[0]`, `dp[3]`, `[3, 1]`, `[0.5, 1]`. */
const DATA_IN_BRACKETS =
  /\w\[(?:0|[a-z]|-\d)\]|\b[a-z]{1,2}\[\d|\[(?:0|-\d+|\d+\.\d+), ?\d|\[ ?\[\d+,/;
const DATA_SENTENCE =
  /\b(?:interval|range(?! of)|scale|list|array|vector|matrix|tuple|shape|index|indices|sort(?:ed|ing)?|stack|queue|input|output|return|print)s?\b[^.]*$|(?:区间|范围|列表|数组|向量|矩阵|下标|索引|排序|输入|输出|返回|取值)[^。]*$|[在从到成得] ?$/i;
const VARIABLE =
  /\b(?:[a-z]{1,3}|[A-Z]|[a-z]+[A-Z\d]\w*|\w*_\w*|\w+\.[a-z]\w*|(?:array|list|item|row|col|num|node)s?|arg[sv]|memo|heap|stack|queue|grid|dist|matrix)$/;
/** Verbs that want an object, and nouns that name a thing by its number. */
const TAKES_A_VALUE =
  /(?:\b(?:is|are|was|were|be(?:en|ing)?|ha(?:s|ve|d)|(?:becom|giv|leav|mak|tak|produc|includ)(?:es?|ing)|(?:equal|yield|contain|hold|return|print|get)(?:s|ing)?|press|step|item|option|class|key|figure|table|equation|ref(?:erence)?s?)|[是和与或及即第图]|[^行]为|[^代发]表|公式|得到) ?$/i;
const OPERATOR_BEFORE = /(?:\s\*|[|=<>+×/∈⊂⊆→:：{[(（\\，；、-]|[,;] )\s?$/;
/** Or the rest of a word, as in `[18]annulene` and ¹⁴C. */
const OPERATOR_AFTER = /^(?:\s?[=+×/∈→]| ?\* ?\w|\.[a-z_]|\[[^\d^]|\[0|-?[A-Za-z]|[(⁺⁻⁄])/;
/** After a word these are powers: "velocity²". */
const POWER = /^(?:[²³⁴]|<sup>[234]<\/sup>)$/;
/** An acronym, or a name such as ResNet. */
const NAME_BEFORE = /(?:[A-Z][\w-]*[A-Z][\w-]* |\bet al\.? ?|等人?)$/;
const POINTS_TO_A_SOURCE =
  /\b(?:(?:shown|described|discussed|proposed|proved|reported|reviewed|introduced) (?:in|by)|according to|see) $/i;
/** A number as high is a direction in a crystal, a code or a value. */
const MOST_SOURCES = 99;

const isRaisedMark = (run: string, { before }: Place): boolean =>
  /[.,;。，；”"]$/.test(before) || (/(?:[a-z]{4}|\p{sc=Han})$/u.test(before) && !POWER.test(run));

/** Brackets also hold subscripts, intervals and lists, so they are a mark only where the sentence stands without them. */
function isBracketMark(run: string, place: Place, hasData: boolean, lostEntry: boolean): boolean {
  const { before, after } = place;
  if (before.endsWith("<sup>")) return true;
  if (/[(（](?:see(?: also)?|cf\.|[参详]?见) ?$/i.test(before) && /^[)）]/.test(after)) return true;
  // At the start of a line it labels an entry or an item.
  if (/(?:^|\n)[\s>#*+-]*$/.test(before) || OPERATOR_BEFORE.test(before)) return false;
  const isList = /\d ?[,，、;–~-] ?\d/.test(run.replace(/p\.[^\]]*/g, ""));
  if (POINTS_TO_A_SOURCE.test(before) && !isList) return true;
  if (isNeeded(place)) return lostEntry && !isList;
  if (TAKES_A_VALUE.test(before)) return false;
  if (followsSentence(place)) return !isList || !/^\p{sc=Han}/u.test(after);
  const isSquare = /^\\?\[/.test(run);
  const isSubscript = isSquare && /(?:\b[a-z]\w*|\b[A-Z]|_\w*|[\])])$/.test(before);
  if (isSubscript && VARIABLE.test(before)) return false;
  if ((isList || isSubscript) && (hasData || DATA_SENTENCE.test(before))) return false;
  // After a sentence's first word, it is the object of a command: "Take [1, 2]".
  if (isList && /(?:^|[\n.] ?)[A-Z][a-z]+ $/.test(before)) return false;
  const isPlain = !isSquare || lostEntry || NAME_BEFORE.test(before) || /[,;]$/.test(before);
  return endsClause(place) || (isPlain && !isList);
}

function inNumbers(words: string, { isKnown, isRemoved }: KnownKeys): Splice[] {
  const hasData =
    DATA_IN_BRACKETS.test(words) ||
    (words.match(NUMBERED) ?? []).some(
      (mark) => mark.includes(",") && !isAscending(numbersIn(mark)),
    );
  return rewritten(words, RUN, (match) => {
    const [run, place] = [match[0], placeOf(words, rangeOf(match))];
    const lists = (run.match(NUMBERED) ?? []).map(numbersIn);
    const lostEntry = lists.flat().map(numberKey).every(isRemoved);
    const isMark =
      lists.every(isAscending) &&
      (lostEntry || Math.max(...lists.flat()) <= MOST_SOURCES) &&
      (followsSentence(place) && /^[A-Z][a-z]/.test(place.after)
        ? !IS_RAISED.test(run)
        : !OPERATOR_AFTER.test(place.after)) &&
      (IS_RAISED.test(run)
        ? isRaisedMark(run, place)
        : isBracketMark(run, place, hasData, lostEntry));
    if (!isMark) return run;
    const left = run.replace(NUMBERED, (mark) => {
      const numbers = numbersIn(mark);
      const known = numbers.filter((number) => isKnown(numberKey(number)));
      if (known.length === numbers.length || (IS_RAISED.test(mark) && isKnown(mark))) return mark;
      return known.length > 0 ? `[${known.join(", ")}]` : GONE;
    });
    if (!/\p{N}/u.test(left)) return IS_RAISED.test(run) ? GONE : cutAt(place);
    return left.replace(new RegExp(`^(?:${GONE}[,–-]? ?)+|[,–-]? ?${GONE}`, "g"), "");
  });
}

/** What to cut of the marks in a text, of which `prose` has no code and `words` no math or wikilink either. */
export function inMarks(prose: string, words: string, sources: KnownKeys): Splice[] {
  const { isKnown } = sources;
  const citesKnown = (part: string): boolean =>
    [...part.matchAll(AT_KEY)].every(([, key = ""]) => isKnown(citeKey(key)));
  return [
    ...inNumbers(words, sources),
    ...rewritten(words, LEFTOVER, ([mark]) => (isKnown(mark) ? mark : GONE)),
    ...rewritten(words, ALPHA_KEY, (match) =>
      isKnown(match[0]) ? match[0] : cutAt(placeOf(words, rangeOf(match))),
    ),
    ...rewritten(words, PANDOC, (match) => {
      const [mark] = match;
      if (citesKnown(mark)) return mark;
      const kept = mark.slice(1, -1).split(";").filter(citesKnown).join(";").trim();
      return kept.includes("@") ? `[${kept}]` : cutAt(placeOf(words, rangeOf(match)));
    }),
    ...rewritten(words, BARE_KEY, ([mark, lead = ""]) => (citesKnown(mark) ? mark : lead + ELIDED)),
    ...rewritten(prose, TEX_CITE, ([mark, keys = ""]) => {
      const kept = keys.split(",").filter((key) => isKnown(citeKey(key)));
      return kept.length > 0 ? `${mark.slice(0, -keys.length - 1)}${kept.join(",")}}` : GONE;
    }),
  ];
}
