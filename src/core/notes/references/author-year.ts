import { lazy } from "../../ports/lazy";
import { rangeOf, type Splice } from "../splices";
import { cutAt, placeOf } from "./clauses";
import { LEAD_IN, rewritten } from "./cuts";
import type { Shown } from "./shown";

export const YEAR = "(?:1[5-9]|20)\\d\\d";
const PARTICLES = "(?:\\b(?:[Vv][ao]n|[Dd]e[rnl]?|[Dd][aiu]|[Ll][ae]) ){0,2}";
export const SURNAME = `${PARTICLES}\\p{Lu}[\\p{Ll}\\p{Lu}\\p{M}'’-]{1,30}`;
const INITIALS = "(?:\\p{Lu}\\. ?){0,3}";
export const CHINESE_NAME =
  "(?:欧阳|司马|诸葛|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦傅方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严戴莫孔汤费鲁])\\p{sc=Han}{1,2}?";
const NAME = `(?:${SURNAME}(?: ${SURNAME}(?=,? et\\.? al))?|${CHINESE_NAME}|\\p{sc=Han}{2,6}(?=等))`;
export const ET_AL = "(?:,? et\\.? al\\.?| ?等人?)";
const AUTHORS = `${INITIALS}(${NAME})((?:(?:,? (?:and|&) |, | ?[、和与&] ?)${INITIALS}${NAME}){0,5}${ET_AL}?)`;
const PAGE = "[,，:：] ?(?:(?:pp?|ch|chap|sec)\\. ?|第)?[\\d–-]{1,12}[页章]?";
const POINTER = "(?:.{0,40} )?(?:see(?: also)?|(?:reviewed|adapted|cited|quoted) (?:in|by|from)) ";
const citationForm = lazy(
  () =>
    new RegExp(
      `^ ?((?:${POINTER})?${LEAD_IN})${AUTHORS}([,，] ?| ?)(${YEAR})[a-z年]?(?:[,，] ?${YEAR}[a-z]?){0,5}(${PAGE})?(,? .+)?$`,
      "u",
    ),
);
const PERSON = new RegExp(`\\p{sc=Latn}|^${CHINESE_NAME}$`, "u");
const WITH_OTHERS = /([\p{L}'’-]{1,30}),? et\.? al\b/u;
const UNDATED = new RegExp(
  `^ ?${LEAD_IN}${SURNAME}(?: et al\\.?|, (?:n\\.d\\.|in press|forthcoming|personal communication))$`,
  "u",
);
const YEARS = new RegExp(`\\b${YEAR}(?!\\d)`, "g");
const BRACKETED = new RegExp(
  `[(（[]((?:[^()（）[\\]\\n]| \\(${YEAR}[a-z]?\\)){5,400})[)）\\]](?!\\()`,
  "g",
);
/** The comma between two works, which does for a semicolon. */
const NEXT_WORK = new RegExp(`(${YEAR}[a-z]?),(?= \\p{Lu}[^;\\d]{1,60}${YEAR})`, "gu");

/** Capitals within a word name a thing, as in BERT and AlexNet, unless it is a body that publishes. */
const THING =
  /^(?!(?:WHO|UN|UNESCO|UNICEF|OECD|IMF|IPCC|IEA|FAO|CDC|NIH|FDA|EPA|APA|NIST)$)\p{Lu}\p{Ll}*\p{Lu}/u;
const PREFIXED = /^(?:Ma?c|D[eiu]|L[ae])(?=\p{Lu})/u;
const isThingsName = (name: string): boolean => THING.test(name.replace(PREFIXED, ""));

/** Words that stand before a year without being its author: times, events, places and products. They are never cut. */
const NO_AUTHOR = new RegExp(
  `^(?:${[
    "Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|Spring|Summer|Autumn|Fall|Winter",
    "Born|Died|Since|Until|Before|After|From|In|By|Circa|Around|About|Early|Late|Mid|Year|Version|Edition|Est|\\p{L}{3,}(?:[^e]ed|tion)",
    "Paris|London|Berlin|Vienna|Rome|Geneva|Moscow|Tokyo|Kyoto|Beijing|Shanghai|Rio|Stockholm|Copenhagen|Brussels|Amsterdam|Athens|Madrid|Montreal|Sydney|Chicago|Boston|Washington|Cambridge|Oxford|Versailles|Hiroshima|Chernobyl|Fukushima|Dartmouth|Waterloo",
    "America|Europe|Africa|Asia|Britain|England|France|Germany|Italy|Spain|Russia|China|Japan|Korea|India|Brazil|Canada|Mexico|Australia|Sweden|Switzerland|Netherlands",
    "Windows|Office|Excel|Word|Fortran|Nobel|Google|Microsoft|Apple|Meta|Intel",
    "北京|上海|东京|巴黎|伦敦|纽约|\\p{sc=Han}{1,3}国",
    "[周唐宋秦夏金][朝代初末]|\\p{sc=Han}州|江[苏西南]|[高金石黄方]\\p{sc=Han}?[峰期年山河案]",
  ].join("|")})$`,
  "u",
);

/** `isSure` if more than a name and a year show it to be cited. "(Hamlet, 1601)" has no more. */
type Work = Readonly<{ author: string; year: string; isSure: boolean }>;

/** The first author and the year, if the text is a citation such as "see Smith, 2020, for a review". */
export function workIn(text: string): Work | null {
  const [, lead = "", author, others = "", comma = "", year = "", page, trailer = ""] =
    citationForm().exec(text) ?? [];
  if (author === undefined) return null;
  const hasOthers = new RegExp(`${ET_AL}$`).test(others);
  // 等 also ends a list of places or things.
  const isSure =
    (hasOthers && PERSON.test(author)) ||
    (!!page && (!trailer || /\p{L}/u.test(page))) ||
    /[^\s,]/.test(lead.replace(/e\.g\./i, ""));
  const names = [author, ...(others.match(/\p{L}+/gu) ?? [])];
  if (!hasOthers && names.some((name) => NO_AUTHOR.test(name))) return null;
  // In Chinese, a name that runs on into a number is a label: "高考2020".
  const isLabel = !comma && !others;
  const isThing = names.some(isThingsName);
  if (!isSure && !hasOthers && (isLabel || isThing || trailer)) return null;
  return { author, year, isSure };
}

/** Whether a part of a bracket surely cites a work, and one that was not shown. */
function invents(part: string, shown: Shown): boolean {
  const work = workIn(part.replace(/ \((\w+)\)/g, " $1"));
  if (work) return work.isSure && !shown.hasTogether(`${work.author} ${work.year}`);
  const [first, years] = [WITH_OTHERS.exec(part)?.[1], part.match(YEARS)];
  const cites =
    first && years
      ? !years.some((year) => shown.hasTogether(`${first} ${year}`))
      : UNDATED.test(part);
  return cites && !shown.hasWordsOf(part);
}

/** The cuts of what is surely a citation in brackets. */
export const inAuthorYears = (words: string, shown: Shown): Splice[] =>
  rewritten(words, BRACKETED, (match) => {
    const { 0: whole, 1: inner = "", index } = match;
    if ((words[index - 1] === "]" && whole.startsWith("(")) || inner.includes("\0")) return whole;
    const parts = inner.replace(NEXT_WORK, "$1;").split(/[;；]/);
    const kept = parts.filter((part) => !invents(part, shown));
    if (kept.length === parts.length) return whole;
    const rest = kept.join(inner.includes("；") ? "；" : ";").trim();
    return rest === ""
      ? cutAt(placeOf(words, rangeOf(match)))
      : whole.charAt(0) + rest + whole.slice(-1);
  });
