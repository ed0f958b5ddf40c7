import { lazy } from "../../ports/lazy";
import { rangeOf, type Range, type Splice } from "../splices";
import { CHINESE_NAME, ET_AL, SURNAME, workIn, YEAR } from "./author-year";
import { GONE, LEAD_IN, rewritten } from "./cuts";
import { identifiersIn } from "./identifiers";
import { numberKey } from "./marks";
import type { Shown } from "./shown";

const pattern = (...choices: string[]): RegExp => new RegExp(choices.join("|"), "u");

const INITIALS = "\\p{Lu}\\.(?:[ -]?\\p{Lu}\\.){0,3}";
const TITLE = '(?:[*_]{1,2}[^*_]{4,200}[*_]|["“][^"”]{4,200}["”]|《[^》]{1,100}》)';
const PERSON = `(?:(?:${INITIALS} |${SURNAME},? ){0,2}${SURNAME}|${CHINESE_NAME}|[\\p{sc=Han}·]{2,8}(?=[，：:.]? ?《))`;
const AUTHORS = `${PERSON}(?:(?:,? (?:and|&) |, |[、，])${PERSON}){0,3}${ET_AL}?`;
const HAS_YEAR = new RegExp(`\\b${YEAR}(?!\\d)`);

/** Nothing but an entry of a bibliography is written so, wherever it stands. */
const formalForm = lazy(() =>
  pattern(
    `^${SURNAME}, ${INITIALS}(?:,? (?:& |and )?${SURNAME}, ${INITIALS}){0,20}${ET_AL}? \\(?${YEAR}[a-z]?\\)?[.,:] (?!\\p{Ll})`,
    `^[^.．。]{2,80}[.．][^。]{2,200}\\[(?:[JMCDR]|[A-Z]{1,2}/OL)\\][.．/][^。]*${YEAR}`,
  ),
);
/** How a footnote that cites begins. One that explains begins as a sentence does. */
const citingStartForm = lazy(
  () =>
    new RegExp(
      `^${LEAD_IN}(?:${[
        `${SURNAME}, ${INITIALS}`,
        `${AUTHORS}[,，]? ?[(（]${YEAR}[a-z]?[)）](?:[.,:。，：]|$)`,
        `${AUTHORS}(?:[,.:，：．] ?${TITLE}|《[^》]{1,100}》(?:[,，。(（第]|$))`,
        `${TITLE}[*_]?(?:[,，.。]? ?[(（]?${YEAR}| by \\p{Lu})`,
        `${AUTHORS}[,.] \\p{Lu}.*[,(] ?${YEAR}\\)?\\.?$`,
        `${SURNAME} \\p{Lu}{1,3}[,.] .*[.;] ${YEAR}[.;]`,
        `(?:Ibid|Op\\. cit|同上)(?![a-z])`,
        `(?:Wikipedia|维基百科|百度百科)(?:[,.:，：。]|$)`,
      ].join("|")})`,
      "u",
    ),
);
const PAGES =
  /\d{4}; ?\d+[(:]|, ch(?:apter|\.) ?\d+\.?$|\d ?\(\d{1,3}\)[,:：] ?\d|\b(?:pp?|[Vv]ol)\. ?\d|第 ?[\d–-]{1,12} ?[页卷期]/;
const SENTENCE_START = /^(?:This|These|That|It|I|We) \p{Ll}/u;
const PUBLISHER =
  /\b(?:Press|Journal|Proceedings|Transactions|Publish(?:ers|ing))\b|[,.] et al\b|出版社|学报|书局|印书馆/;
const NAMES_A_WORK = pattern(
  TITLE.replace("{1,2}", ""),
  "\\bby \\p{Lu}",
  ET_AL.replace("| ?等人?", ""),
);

/** An entry is told by how it begins and ends. */
const LONGEST = 600;
/** With no more words than this beside it, an address is all that a footnote says. */
const CAPTION_WORDS = 6;

const withoutLinks = (text: string): string =>
  text.replace(/\[[^[\]]{0,300}\]\(\S{1,300}\)|\S*(?:\/\S|\d{4}\.\d)\S*/g, "");

/** Whether a footnote names a work, and does not explain. */
function cites(said: string): boolean {
  const text = said.slice(0, LONGEST);
  return (
    formalForm().test(text) ||
    citingStartForm().test(text) ||
    workIn(text.replace(/[.。]$/, "")) !== null ||
    (PAGES.test(text) && !SENTENCE_START.test(text)) ||
    (HAS_YEAR.test(text) && PUBLISHER.test(text) && /[,.，．] ?\S.*[,.，．(（] ?\S/.test(text)) ||
    (identifiersIn(text).length > 0 &&
      (withoutLinks(text).match(/\p{sc=Han}{1,2}|\p{L}+/gu) ?? []).length <= CAPTION_WORDS)
  );
}

/** As `cites`, for an item under a heading that announces references. */
const isListed = (said: string): boolean =>
  cites(said) ||
  [HAS_YEAR, PUBLISHER, NAMES_A_WORK].some((sign) => sign.test(said.slice(0, LONGEST)));

const isDatedEntry = (said: string): boolean => HAS_YEAR.test(said) && cites(said);

/** A wikilink, as it is hidden, or a Markdown link to a note: a source that the user can open. */
const NOTE_LINK = /^(?:\0|\[[^[\]]*\]\([^:]*(?:\.md|#))/;

/** A known identifier vouches for the words around it, and an unknown one is cut later. */
function isShown(said: string, shown: Shown): boolean {
  if (NOTE_LINK.test(said)) return true;
  const identifiers = identifiersIn(said);
  if (identifiers.some(({ key }) => shown.has(key))) return true;
  const work = workIn(said.replace(/[.。]$/, ""));
  if (work) return shown.hasTogether(`${work.author} ${work.year}`);
  if (identifiers.length === 0) return shown.hasWordsOf(said);
  const words = identifiers.map(({ start }, at) =>
    said.slice(identifiers[at - 1]?.end ?? 0, start),
  );
  const rest = [...words, said.slice(identifiers.at(-1)?.end)].join(" ");
  return cites(rest.trim()) && /\d/.test(rest) && shown.hasWordsOf(rest);
}

const LISTS =
  "(?:further|recommended|suggested|additional|selected|related|key) (?:readings?|papers|literature|books|references)|references?|bibliography|(?:works|literature) cited|citations?|(?:参考|引用|相关|推荐|延伸|[扩拓]展)(?:文献|书目|阅读|论文)|参考(?:资料)?";
/** These also head the sources of a river or of an error. */
const MAYBE_LISTS = "sources?|(?:资料)?来源|出处";
const SURE_WORD = new RegExp(LISTS, "i");
const LIST_WORD = new RegExp(`${LISTS}|${MAYBE_LISTS}`, "gi");
const TOPIC_WORD = /\b(?:readings?|papers|literature|books|publications)\b|文献|书目|阅读|论文/i;
const HEADING = /^(?:#{1,6} .{1,60}|[*_]{2}[^*_]{1,60}[*_:：]{2,3}|\p{L}[^.。]{0,60}[:：])\s*$/u;

type EntryTest = (said: string) => boolean;

/** How to tell an entry under a heading. One that also has other words, as "Weak references" has, may head anything. */
function entryTestUnder(line: string): EntryTest | null {
  const others = line.replace(LIST_WORD, "");
  if (
    others !== line &&
    /^(?:[\s#*_:：&,/、与和及]|and|notes)*$/i.test(others) &&
    !/^\s|^\* /.test(line)
  )
    return SURE_WORD.test(line) ? isListed : cites;
  return HEADING.test(line) && (others !== line || TOPIC_WORD.test(line)) ? isDatedEntry : null;
}

const CREDIT = new RegExp(`^[*_]{0,2}(?:${LISTS}|${MAYBE_LISTS})[*_]{0,2}[:：][*_]{0,2} ?`, "i");
const LINE = /([^\r\n]*)(?:\r\n?|\n|$)/g;
/** Quote marks, then an item's marker or a footnote's label, then a number in brackets or a link's label. */
const LEAD =
  /^[ \t>]*(?:\[(\^[^[\]\s]+)\]:|([-+*] )|(\d{1,3})[.)] )? *(?:[[【［](\d{1,3})[\]】］](?![(:[])|\[([^[\]^][^[\]]{0,99})\]:)? */;
const INLINE_NOTE = /\^\[((?:[^[\]\n]|\[[^[\]\n]{0,300}\]){1,600})\]/g;
const BRACKETED_CREDIT = new RegExp(
  `[(（](?:${LISTS}|${MAYBE_LISTS})[:：] ?([^()（）\\n]{1,300})[)）]`,
  "gi",
);

/** The cuts that take a text's invented entries out, and the keys of the marks that lead to each kind. */
export interface Entries {
  readonly cuts: Range[];
  readonly kept: string[];
  readonly removed: string[];
}

type Line = Range & Readonly<{ text: string }>;

/** Judges footnotes, link definitions and the entries of a bibliography. `words` has no code, math or wikilink. */
export function entriesIn(words: string, shown: Shown): Entries {
  const lines = Array.from(words.matchAll(LINE), (match) => ({
    ...rangeOf(match),
    text: match[1] ?? "",
  }));
  const [gone, kept, removed] = [new Set<Line>(), [] as string[], [] as string[]];
  let list: { heading: Line; isEntry: EntryTest; kept: number; removed: number } | null = null;
  const closeList = (): void => {
    if (list?.removed && !list.kept && !shown.hasWordsOf(list.heading.text)) gone.add(list.heading);
    list = null;
  };
  let goneIndent = Infinity;
  for (const line of lines) {
    const { text } = line;
    const indent = text.search(/\S/);
    if (indent === -1) continue;
    const [lead = "", footnote, bullet, ordinal, bracketed, link] = LEAD.exec(text) ?? [];
    // What is indented under an entry goes with it.
    if (indent > goneIndent && !footnote) {
      gone.add(line);
      continue;
    }
    goneIndent = Infinity;
    const test = entryTestUnder(text);
    // A line such as "Books:" divides the list that it is in.
    if (text.startsWith("#") || (test && (!list || test !== isDatedEntry))) {
      closeList();
      if (test) list = { heading: line, isEntry: test, kept: 0, removed: 0 };
      continue;
    }
    const credit = CREDIT.exec(text.slice(lead.length))?.[0] ?? "";
    const said = text.slice(lead.length + credit.length).trim();
    const isItem = !!(bullet ?? ordinal ?? bracketed);
    const isAnnounced = !!list && list.isEntry !== isDatedEntry;
    const isEntry = link
      ? identifiersIn(said).some(({ start }) => start < 2) || (/^\d+$/.test(link) && cites(said))
      : (isItem && list?.isEntry(said)) ||
        (footnote || bracketed || credit || isAnnounced
          ? cites(said)
          : formalForm().test(said.slice(0, LONGEST)));
    const isInvented = isEntry && !isShown(said, shown);
    const number =
      bracketed ??
      (/^\d+$/.test(link ?? "") ? link : isAnnounced || (list && isEntry) ? ordinal : undefined);
    const label = footnote ?? link;
    const keys = isInvented ? removed : kept;
    if (number && (isEntry || !bracketed)) keys.push(numberKey(number));
    if (label) keys.push(`[${label.toLowerCase()}]`);
    if (list) list[isInvented ? "removed" : "kept"]++;
    if (!isInvented) continue;
    gone.add(line);
    goneIndent = indent;
  }
  closeList();
  return { cuts: lineCuts(lines, gone), kept, removed };
}

/** Cuts whole lines, and the blank lines that would be left over between their neighbours. */
function lineCuts(lines: readonly Line[], gone: ReadonlySet<Line>): Range[] {
  const cuts: Range[] = [];
  let [followsGap, followsCut] = [true, false];
  for (const line of gone.size > 0 ? lines : []) {
    const isBlank = line.text.trim() === "";
    followsCut = gone.has(line) || (isBlank && followsCut && followsGap);
    if (followsCut) cuts.push(line);
    else followsGap = isBlank;
  }
  const last = lines.findLast((line) => !gone.has(line) && line.text.trim() !== "");
  const [end, length] = [last ? last.start + last.text.length : 0, lines.at(-1)?.end ?? 0];
  if (!cuts.some(({ start }) => start >= end)) return cuts;
  return [...cuts.filter(({ start }) => start < end), { start: end, end: length }];
}

/** Entries that follow a sentence on its line. Each is known by how it ends too, so that the next sentence stays. */
const RUN_IN = new RegExp(
  `(${[
    `${SURNAME}, ${INITIALS}[^()\\n]{0,120}\\(${YEAR}[a-z]?\\)\\. [^.\\n]{3,200}\\. [^.\\n]{0,100}(?:\\d|Press)\\.`,
    `(?:Sources?|References?): [^.\\n]{3,200}${YEAR}\\)?\\.`,
    `${CHINESE_NAME}[.．] ?[^.．。\\n]{2,80}\\[[JMCDR]\\][.．][^.．。\\n]{0,80}${YEAR}[^.．。\\n]{0,30}[.．。]?`,
    `(?:参见|详见|来源：)[^。\\n]{0,30}《[^。\\n]{1,150}${YEAR}[^。\\n]{0,20}。?`,
  ].join("|")})`,
  "gu",
);

/** What to cut of the footnotes that are written in place, of credits in brackets, and of entries within a line. */
export const inInlineNotes = (words: string, shown: Shown): Splice[] =>
  [INLINE_NOTE, BRACKETED_CREDIT, RUN_IN].flatMap((form) =>
    rewritten(words, form, ([whole, said = ""]) =>
      (form === RUN_IN || cites(said)) && !isShown(said, shown) ? GONE : whole,
    ),
  );
