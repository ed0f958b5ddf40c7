import { rangeOf, type Range } from "../splices";
import { placeOf, type Place } from "./clauses";
import { TELLS } from "./names";

/** Letters and digits in any script, with the stops that join them. */
const TOKEN = /[\p{LC}\p{Nd}]+(?:[.,:/_–-][\p{LC}\p{Nd}]+)*/gu;
const SPELT_OUT =
  /[第卷页][〇一二三四五六七八九十百]{1,6}[页卷版章册]|[一二][〇一二三四五六七八九]{3}(?=[)）])/g;
const YEAR = /^(?:(?:1[5-9]|2[05])\d\d[a-z]?|(?!\d)\p{Nd}{4})$/u;
const AMOUNT = "\\p{Nd}{1,5}(?:[.,]\\p{Nd}+){0,4}(?:000)*";
/** An amount, a range, a ratio or a date. Letters may go with it, as in "5kg" and "mid-1990s". */
const NUMBER = new RegExp(
  `^(?:\\p{Ll}{2,6}-|ca?\\.)?${AMOUNT}(?:[:/–x-]${AMOUNT}){0,7}(?:-?\\p{L}[\\p{L}/-]*\\d?|/\\p{Ll}{1,3})?$`,
  "u",
);
const FILE = /\.[a-z][a-z\d]{1,4}$/;
/** As GPT-4, word2vec, FLUX.1, C6H12O6 or a file has. An id has longer numbers, or more of them. */
const NAME_SHAPES = [
  /^(?:[1-9]\d?)?\p{L}[\p{L}_–-]*(?:\d{1,3}(?:[.,]\d\d?){0,2}|1024|2048|4096)(?:[\p{L}_–-]+(?:\d{1,3}\p{L}?)?)?$/u,
  /^\p{Lu}{1,9}\.\d\d?(?:-\p{L}+)*$/u,
  /^\d?(?:[A-Z][a-z]?\d{0,2})+(?:-\p{L}+)*$/u,
  /^(?:[\p{L}]+-|\d\d?(?:,\d)*-)+\p{Ll}{4,}$/u,
  /^\d{1,3}[a-z]{1,2}[–-]\d{1,3}[f-z]{1,2}$/,
  FILE,
];
const LONGEST = 60;

/** What works are divided into, or filed by. */
const PART =
  /(?:(?:^|\P{L})(?:(?:pp?|sec|art)\.|(?:pg|vols?|ch|chap|paras?|refs?)\.?|see note|pages?|chapters?|sections?|volumes? |book|issue|article|clause|paragraph|verse|theorem|lemma|proposition|lecture|patent|directive|resolution|RFC|PEP|ISO|IEC|ASTM|Kapitel|Artikel|стать[еиья]й?|глав[аеы]|المادة|الآية|ب?رقم)|[,(] ?episode|\bN[oº]\.|\bId\. at) ?$/iu;
const OWN_PART = /(?:^|\. )[*_]*(?:chapter|section|article|theorem|lemma|lecture) $/i;
const PART_AFTER = /^ ?(?:[页卷頁巻쪽]|ed(?:ition|n?\.))/;
const ORDINAL_PART = /^第 ?[期版章节条號号]/;
/** What a note numbers of its own, kinds of thing, and eras. */
const LABEL =
  /(?:(?:^|[^\p{L}.])(?:fig(?:ure|\.)?|table|step|eq(?:uation|\.)|example|case|type|phase|stage|level|grade|group|class|day|week|age|version|pH|CI|(?:ca?|approx|[bdr]|vs|e\.g|i\.e|d\. ?h|z\. ?B|т\. ?е)\.,?|AD|CE)|[图表式前约]|ศ\.) ?$/iu;
const UNIT =
  /^(?:[*_]{0,2} ?(?:[%％‰°℃℉′×€₽]|\p{Lo})|\s(?:(?!(?:and|or|in|of|for|to|is|was|ff)\b)\p{Ll}|(?:[A-Z]|[KMGTP](?:i?B|Hz|W|J|Pa|eV)|Hz|Pa|BCE?|AD|CE|[AP]M|AU|USD)(?!\.?\p{L})))/u;
const SURE_UNIT =
  /^ ?(?:[%％‰°℃℉]|(?:[mkcµn]?[mgLls]|min|[KMG]B|percent|[mb]illion|(?:second|minute|hour|day|week|month|time)s?|years)(?![\p{L}.(]\S|\p{L}))/u;
const OPENS = /(?:^|[.!?:] )[*_]*\p{Lu}\p{Ll}+ $/u;
const OPERATOR_BEFORE = /[=<>≈≤≥±×÷+−/^~√\p{Sc}\0] ?[(-]?$/u;
const OPERATOR_AFTER = /^\)? ?[=<>≈≤≥±×÷+−/^]|^\0/;
/** With what sets it off from a number. Where there are no capitals, two letters stand for a name. */
const NAME_BEFORE =
  /(?:(\p{Lu}[\p{LC}\p{M}\d'’.&-]{0,40})(?:,? et\.? al\.?| ?等人?)?|(?:\p{Lo}\p{M}{0,3}){2}(?:等人?)?)[*_"”》』]{0,2}[ ,，、:：(（['’]{0,3}$/u;
const MONTH =
  /^(?:Jan(?:uary?)?|Feb(?:ruary?)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|Spring|Summer|Autumn|Fall|Winter|Q[1-4]|Act)\.?$/;
const DAY = /(?:^|\s)\p{Lu}\p{Ll}{2,8}\.? \d{1,2}(?:st|nd|rd|th)?, $/u;
/** The small words that lead to a date or an amount. With a capital they are still no name. */
const LEADS =
  /(?:(?:^|\P{L})(?:in|by|since|until|from|to|and|or|with|between|before|around|about|circa|during|as|the|an?|this|of|if|over|only|nearly|\p{L}{3,}ly|early|late|born|died|year|im|am|von|seit|bis|um|zwischen|en|depuis|desde|em|nel|в|с|к|до|между)|[于於在自至到]|ปี) ?$/iu;
/** German gives every noun a capital. */
const GERMAN = /(?:^|\s)(?:[Dd](?:er|ie|as|em)|und|[Ii]m|eine?[nmr]?|wurden?|ist|sich|mit|für)\s/;
/** What has a date and no author. */
const EVENT =
  /\b[Tt]he (?:\p{Lu}\S* ){0,4}(?:[Tt]reaty|Peace|Edict|War|Battle|Revolution|Act|Protocol|Congress|[Cc]onference|[Ww]orkshop|Prize)(?: of(?: \p{Lu}\S*){1,3})? \(?$|(?:Frieden?|[Kk]rieg|Revolution|Kongress|битва|война|революция|戦い|戦争|[战戰][役争]|条[約约]|革命|維新|事[件変变]|の[乱変]|年|(?:معركة|معاهدة|ثورة) \S+) ?[(（]$/u;
const TELLS_NEXT = new RegExp(`^ (?:${TELLS})\\b`);
/** A number in a series of documents, as in "JEP 444" and "U.S.C. 101". */
const SERIAL = /^(?!HTTP)(?:\p{Lu}\.?){3,9} (?!\d00)\d{3}/u;
/** The bodies that number their standards. In lower case, some are words. */
const STANDARD =
  /(?:^|\P{L})(?:DIN|EN|BS|VD[EI]|ÖNORM|ANSI|JIS|GB\/T|ГОСТ|СП|СНиП|СанПиН|№)(?: \p{Lu})? ?$/u;
const STOP = /[,;:()（）[\]，；：、،—。]|\. /;
const BETWEEN_ITEMS = /^[年月日%]? ?(?:[,，、—–~-]{1,2}|,? ?(?:and|or|to))? ?$/;

/** A number where it stands. */
interface Use extends Place {
  readonly token: string;
  /** The word with a capital that it is tied to, if any. */
  readonly name: string;
  /** Whether its clause has the small words of a sentence, which an entry lacks. */
  readonly isInClause: boolean;
  readonly isInBrackets: boolean;
  readonly followsWord: boolean;
  readonly followsPlain: boolean;
}

/** As the "página 45" of "Borges, Ficciones, página 45". */
const endsEntry = ({ before, isInClause }: Use): boolean =>
  !isInClause &&
  /(?:\p{Lu}\p{Ll}+[*_"”]*|[》』])(?:[,，] ?| \((?=\d))(?:\d\d? )?\p{L}+\.? ?$|، \p{Lo} $/u.test(
    before,
  );

/** The uses of a number that lead to no work. Any other is a locator. */
const PLAIN_USES: Readonly<Record<string, (use: Use) => boolean>> = {
  "x = 2": ({ token, name, before, after }) =>
    !(name && YEAR.test(token)) && (OPERATOR_BEFORE.test(before) || OPERATOR_AFTER.test(after)),
  "Figure 3": ({ before }) => LABEL.test(before),
  "in 1948": ({ before }) => LEADS.test(before),
  "2, 3 and 5": ({ followsPlain }) => followsPlain,
  "it has 46": (use) =>
    !use.name &&
    !endsEntry(use) &&
    (use.followsWord || /(?:^[\s*_]*|[,，、;；:：。《“] ?|\p{Ll}{4}[.!?] )$/u.test(use.before)) &&
    // A script with no capitals hides a name, so there a year must go on into its sentence.
    (!YEAR.test(use.token) ||
      !use.isInBrackets ||
      (use.isInClause && /^ ?\p{L}{2}/u.test(use.after))) &&
    (use.followsWord || /^ ?[\p{Ll}\p{Lo}]/u.test(use.after)),
  "5 kg": ({ token, name, before, after }) =>
    !YEAR.test(token) &&
    // After a name, the next word may be a verb. A verb that begins a sentence is no name.
    (!name || !before.endsWith(`${name} `) || (/^\d+$/.test(token) && OPENS.test(before))) &&
    (UNIT.test(after) || /^ (?:to|and|or) \d/.test(after) || (!name && /\p{L}$/u.test(token))),
  "2nd, 128-bit": ({ token }) => /^\d{1,4}(?:-\p{L}|st|nd|rd|th|s$)/u.test(token),
  "Mercury 88 days": ({ after }) => SURE_UNIT.test(after),
  "Intel 8086": ({ token, before, isInBrackets }) =>
    /^[3-9]\d{3}$/.test(token) && /\p{Lu}\p{Ll}+ $/u.test(before) && !isInBrackets,
  "Total 1,438": ({ token, name }) => /^\d{1,3}(?:,\d{3})+$/.test(token) && /\p{Ll}$/u.test(name),
  "Apollo 11": (use) =>
    /^(?:[1-9]\d{0,2}|0)(?:\.\d+)?(?:\p{Lu}{1,2}|[f-z]{1,2})?$|^\d\d?[–/-]\d\d?$/u.test(
      use.token,
    ) &&
    use.followsWord &&
    !TELLS_NEXT.test(use.after) &&
    !SERIAL.test(`${use.name} ${use.token}`) &&
    !use.isInBrackets &&
    !endsEntry(use) &&
    (MONTH.test(use.name) || !/^(?:[,:] ?| ?\(\p{Lu}?)\d/u.test(use.after)),
  "| 0.39 |": ({ token, before, followsWord, isInBrackets }) =>
    !followsWord &&
    (/^[\s*_]*$|\0, $/.test(before) ||
      !(isInBrackets ? /^\p{Nd}{4}/u.test(token) : YEAR.test(token))) &&
    !/(?:\p{Lu}\p{L}*[*_"”]*,|\p{L}\.|\d;|[\w(]#|\)) ?[*'’]*$|\p{L} ['’]$/u.test(before),
  "July 20, 1969": (use) =>
    (DAY.test(use.before) || MONTH.test(use.name)) && (use.isInClause || !endsEntry(use)),
  "1995 года": ({ after, followsWord, isInBrackets }) =>
    followsWord && !isInBrackets && /^(?:—\d+)? г[ог.]/.test(after),
  "the Treaty of Utrecht (1713)": ({ before }) => EVENT.test(before),
  "(1916–2001)": ({ token, before, after }) =>
    /[(（]$/.test(before) &&
    /^\d{3,4} ?(?:[–—-]{1,2}|to) ?\d{2}|^\d+年\d+月\d+日[–—-]/.test(token + after),
};

/** Or a few with slashes between. A page, or a passage such as "II.5" or "(A51/B75)", only looks like one. */
function isName({ token, before, after }: Use): boolean {
  const parts = token.split(/[/:]/);
  if (/\/\d+\/\d/.test(token) || PART.test(before)) return false;
  if (/^(?:pp?\d{3}|[IVX]+\.\d)/.test(token) && !token.startsWith("X.")) return false;
  if (
    before.endsWith(" (") &&
    after.startsWith(").") &&
    /\p{Lu}\d+\p{Ll}\d|\d\d\/\p{L}/u.test(token)
  )
    return false;
  return parts.every(
    (part) =>
      !/\d/.test(part) || /^\d\d?$/.test(part) || NAME_SHAPES.some((shape) => shape.test(part)),
  );
}

function isPlain(use: Use): boolean {
  const { token, before, after } = use;
  if (after.startsWith("@") || /^[01]{4,}$/.test(token)) return true;
  if (token.length > LONGEST) return FILE.test(token);
  if (!NUMBER.test(token)) return isName(use);
  // "Chapter 4 compares them" and "Theorem 2: …" speak of the text in hand.
  const isSubject = OWN_PART.test(before) && /^[*_]*(?::|$| (?!of|in|from)\p{L})/u.test(after);
  if (PART.test(before) && !isSubject && !/^ ?(?:%|[mk]?[Llg]\b)/.test(after)) return false;
  if (STANDARD.test(before) && token.length > 2) return false;
  if (PART_AFTER.test(after) || ORDINAL_PART.test(before.trim().slice(-1) + after)) return false;
  return Object.values(PLAIN_USES).some((fits) => fits(use));
}

/** The numbers of a line that have no plain use, each with the name that it is tied to. */
export function looseNumbersIn(line: string): Range[] {
  const found = Array.from(line.matchAll(SPELT_OUT), rangeOf).filter((range) =>
    /[(（》][^。]*$/.test(placeOf(line, range).before),
  );
  let plainUntil = -Infinity;
  for (const match of /\p{Nd}/u.test(line) ? line.matchAll(TOKEN) : []) {
    const [token, { start, end }] = [match[0], rangeOf(match)];
    if (!/\p{Nd}/u.test(token)) continue;
    const { before, after } = placeOf(line, { start, end });
    const [tie = "", name = ""] = NAME_BEFORE.exec(before) ?? [];
    const clause = `${before.split(STOP).at(-1) ?? ""}0${after.split(STOP)[0] ?? ""}`;
    const isInBrackets = /[(（[][^)）\]]*$/.test(before);
    const isNoun = tie === `${name} ` && !isInBrackets && GERMAN.test(before + after);
    const use = {
      token,
      before,
      after,
      name: isNoun ? "" : name,
      isInClause: /(?:^|\s)\p{Ll}{2}.*\s\p{Ll}{2}|\p{Lo}{4}/u.test(clause),
      isInBrackets,
      followsWord: /[\p{L}\p{M}][*_]{0,2}\s?["“„«*_-]{0,2}$/u.test(before),
      followsPlain: start - plainUntil < 8 && BETWEEN_ITEMS.test(line.slice(plainUntil, start)),
    };
    if (isPlain(use)) plainUntil = NUMBER.test(token) ? end : -Infinity;
    else {
      const lead = tie || (/\p{L}{1,20}\.? ?$/u.exec(before)?.[0] ?? "");
      const opens = /[(（[]$/.test(before.slice(0, before.length - lead.length));
      const closes = (opens || /[(（[]/.test(tie)) && /^[)）\]]/.test(after);
      found.push({
        start: start - lead.length - Number(opens && closes),
        end: end + Number(closes),
      });
    }
  }
  return found;
}
