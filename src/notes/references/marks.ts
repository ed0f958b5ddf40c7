import { rangeOf, type Splice } from "../splices";
import { ELIDED, GONE, rewritten } from "./cuts";

/** Whether the key of a mark, or of a part of one, stands for a source. */
type IsKnown = (key: string) => boolean;

const NUMBERS = "[\\d０-９]{1,3}(?: ?[,，、;–~-] ?[\\d０-９]{1,3}){0,20}";
const PAGE = "(?:, ?pp?\\. ?[\\d–-]{1,12})?";
const RAISED = "[¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2}";
const NUMBERED = new RegExp(
  `\\\\?\\[${NUMBERS}${PAGE}\\\\?\\]|[【［〔]${NUMBERS}[】］〕]|<sup>${NUMBERS}</sup>|${RAISED}`,
  "g",
);
const LONGEST_RANGE = 50;

/** What a vendor's own tools would have turned into a link, and the labels of a prompt's sources. */
const LEFTOVER =
  /【[^【】\n†]{0,40}†[^【】\n]{0,200}】|\uE200[^\uE200\uE201\n]{0,300}\uE201|\b(?:file)?cite(?:turn\d+[a-z]+\d+)+|:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?|\[cite_(?:start|end)\]|[[【](?:oaicite|cite|citation|web|doc|sources?|refs?|references?|来源|文献|参考文献|资料)[ :：.]{0,2}\d[\d, ]{0,40}[\]】](?!\()|\(source \d{1,2}\)/gi;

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
    /^[<¹²³⁴-⁹]/.test(mark) ? mark : numbersIn(mark).map(numberKey),
  ),
  ...(text.match(LEFTOVER) ?? []),
  ...[AT_KEY, TEX_CITE, BIBTEX_KEY].flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(([, keys = ""]) => keys.split(",").map(citeKey)),
  ),
];

/** A text that has one of these uses brackets for data: `a[0]`, `a[i]`, `[3, 1]`, `[0.5, 1]`. */
const DATA_IN_BRACKETS = /\w\[(?:0|[a-z]|-\d)\]|\[(?:0|-\d+|\d+\.\d+), ?\d|\[ ?\[\d+,/;
const DATA_WORD =
  /\b(?:intervals?|ranges?|lists?|arrays?|vectors?|matrix|tuples?|shape|index|indices|sorts?|sorted|sorting|stack|queue|inputs?|outputs?|returns?|prints?)\b[^.]*$|(?:区间|范围|列表|数组|向量|矩阵|下标|索引|排序|输入|输出|返回|取值)[^。]*$/i;
const VARIABLE =
  /(?:^|[^a-z])(?:[a-z]{1,3}|arrays?|lists?|items?|args|argv|data|rows?|cols?|nums|values?|matrix|shape|parts|match|results?|stack|queue|table|nodes?)$|[_\d]\w*$|\w\.\w+$/i;
const OPERAND_BEFORE =
  /(?:\s\*|[|=<>+×/∈⊂⊆→:{[(（\\-]|\b(?:is|are|be|the|an?|as|gives|becomes|yields|press|key|option|step|item|class)|[为是])\s?$/;
const OPERAND_AFTER = /^(?:\s?[=+×*/∈→]|\.[a-z_]|\[[^\d^]|\[0|[上内]|之间)/;
/** After these, a mark is a part of the sentence. */
const AS_A_WORD =
  /(?:\b(?:see(?: also)?|in|by|from|of|to|on|over|per|cf\.|refs?\.?|references?)|参见|详见|文献|根据) ?$/i;
/** After a word these are powers: "velocity²". */
const POWER = /^(?:[²³]|<sup>[23]<\/sup>)$/;

function isRaisedMark(mark: string, before: string, after: string): boolean {
  // As in an isotope, an ion and a fraction.
  if (/^[A-Za-z⁺⁻+⁄/]/.test(after) || OPERAND_AFTER.test(after)) return false;
  return (
    /[.,;。，；”"]$/.test(before) || (/(?:[a-z]{4}|\p{sc=Han})$/u.test(before) && !POWER.test(mark))
  );
}

/** Brackets also hold subscripts, intervals and lists. In doubt they are no mark. */
function isBracketMark(mark: string, before: string, after: string, hasData: boolean): boolean {
  if (before.endsWith("<sup>")) return true;
  // At the start of a line it labels an entry or an item.
  if (/(?:^|\n)[\s>#*+-]*$/.test(before) || /^[(:]/.test(after)) return false;
  // It numbers a step or a figure.
  if (/[第图表式]$/.test(before) || (/[:：;；,，] ?$/.test(before) && /^ ?\p{L}/u.test(after)))
    return false;
  if (!/^\\?\[/.test(mark) || /[.。!！?？”]$|[.。] $/.test(before)) return true;
  if (OPERAND_BEFORE.test(before) || OPERAND_AFTER.test(after)) return false;
  const isList = /[,，]/.test(mark) && !mark.includes("p");
  if (/\w$/.test(before)) {
    const endsClause = /^(?:\[\d|[.,;:)]|\s*$|\n|\p{sc=Han}|[，。；])/u.test(after);
    return endsClause && !hasData && !VARIABLE.test(before) && !/[a-z][A-Z][a-z]*$/.test(before);
  }
  if (/[\])]$/.test(before) && hasData) return false;
  return (
    !isList ||
    !(
      hasData ||
      DATA_WORD.test(before) ||
      /[在于从到] ?$/.test(before) ||
      (AS_A_WORD.test(before) && !/see $/i.test(before))
    )
  );
}

const CONTEXT = 60;

const cutAt = (text: string, at: number): string =>
  AS_A_WORD.test(text.slice(Math.max(0, at - CONTEXT), at)) ? ELIDED : GONE;

function inNumbers(words: string, isKnown: IsKnown): Splice[] {
  const matches = [...words.matchAll(NUMBERED)];
  const hasData =
    DATA_IN_BRACKETS.test(words) ||
    matches.some(([mark]) => mark.includes(",") && !isAscending(numbersIn(mark)));
  let last = { end: -1, isMark: false };
  return matches.flatMap((match) => {
    const [mark, { start, end }] = [match[0], rangeOf(match)];
    const [before, after] = [
      words.slice(Math.max(0, start - CONTEXT), start),
      words.slice(end, end + 4),
    ];
    const numbers = numbersIn(mark);
    const isRaised = /^[<¹²³⁴-⁹]/.test(mark);
    // One that follows another is of its kind, as in `a[1][2]` and `[1], [2]`.
    const follows =
      last.end >= 0 && start - last.end < 3 && /^[,–-]? ?$/.test(words.slice(last.end, start));
    const isMark =
      isAscending(numbers) &&
      (follows
        ? last.isMark
        : isRaised
          ? isRaisedMark(mark, before, after)
          : isBracketMark(mark, before, after, hasData));
    last = { end, isMark };
    if (!isMark || (isRaised && isKnown(mark))) return [];
    const known = numbers.filter((number) => isKnown(numberKey(number)));
    if (known.length === numbers.length) return [];
    return { start, end, text: known.length > 0 ? `[${known.join(", ")}]` : cutAt(words, start) };
  });
}

/** What to cut of the marks in a text, of which `prose` has no code and `words` no math or wikilink either. */
export function inMarks(prose: string, words: string, isKnown: IsKnown): Splice[] {
  const citesKnown = (part: string): boolean =>
    [...part.matchAll(AT_KEY)].every(([, key = ""]) => isKnown(citeKey(key)));
  return [
    ...inNumbers(words, isKnown),
    ...rewritten(words, LEFTOVER, ([mark]) => (isKnown(mark) ? mark : GONE)),
    ...rewritten(words, PANDOC, ({ 0: mark, index }) => {
      if (citesKnown(mark)) return mark;
      const kept = mark.slice(1, -1).split(";").filter(citesKnown).join(";").trim();
      return kept.includes("@") ? `[${kept}]` : cutAt(words, index);
    }),
    ...rewritten(words, BARE_KEY, ([mark, lead = ""]) => (citesKnown(mark) ? mark : lead + ELIDED)),
    ...rewritten(prose, TEX_CITE, ([mark, keys = ""]) => {
      const kept = keys.split(",").filter((key) => isKnown(citeKey(key)));
      return kept.length > 0 ? `${mark.slice(0, -keys.length - 1)}${kept.join(",")}}` : GONE;
    }),
  ];
}
