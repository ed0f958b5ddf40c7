import type { Splice } from "../splices";
import { GONE, LEAD_IN, rewritten } from "./cuts";
import type { Shown } from "./shown";

export const YEAR = "(?:1[5-9]|20)\\d\\d";
const PARTICLES = "(?:(?:[Vv][ao]n|[Dd]e[rnl]?|[Dd][aiu]|[Ll][ae]) ){0,2}";
/** One word. Two are more often a title or an event, as in "(Nobel Prize, 1921)". */
export const SURNAME = `${PARTICLES}\\p{Lu}[\\p{Ll}\\p{Lu}\\p{M}'’-]{1,30}`;
const BODY =
  "(?:\\p{Lu}\\p{L}{1,20} ){1,4}(?:Organi[sz]ation|Association|Institute|Council|Commission|Agency|Bureau|Bank)";
export const CHINESE_NAME =
  "(?:欧阳|司马|诸葛|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦傅方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严戴莫孔汤费鲁])\\p{sc=Han}{1,2}?";
const NAME = `(?:${BODY}|${SURNAME}(?: ${SURNAME}(?=,? et\\.? al))?|${CHINESE_NAME}|\\p{sc=Han}{2,6}(?=等))`;
export const ET_AL = "(?:,? et\\.? al\\.?| ?等人?)";
const AUTHORS = `(${NAME})((?:(?:,? (?:and|&) |, | ?[、和与&] ?)${NAME}){0,5}${ET_AL}?)`;
const PLACE = "(?:[,，:：] ?(?:(?:pp?|ch|chap|sec)\\. ?|第)?[\\d–-]{1,12}[页章]?)";
const CITATION = new RegExp(
  `^ ?${LEAD_IN}${AUTHORS}([,，] ?| ?)(${YEAR})[a-z]?年?(?:[,，] ?${YEAR}[a-z]?){0,5}(${PLACE})?$`,
  "u",
);
const BRACKETED = /[(（[]([^()（）[\]\n]{5,400})[)）\]](?!\()/g;

/** Words that stand before a year without being its author: times, events, places and products. */
const NO_AUTHOR = new RegExp(
  `^(?:${[
    "Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|Spring|Summer|Autumn|Fall|Winter",
    "Born|Died|Since|Until|Before|After|From|In|By|Circa|Around|About|Early|Late|Mid|Year|Version|Edition|Est|AD|CE|BCE?|\\p{L}{3,}(?:[^e]ed|tion)",
    "Paris|London|Berlin|Vienna|Rome|Geneva|Moscow|Tokyo|Kyoto|Beijing|Shanghai|Rio|Stockholm|Copenhagen|Brussels|Amsterdam|Athens|Madrid|Montreal|Sydney|Chicago|Boston|Washington|Cambridge|Oxford|Versailles|Hiroshima|Chernobyl|Fukushima|Dartmouth",
    "USA?|UK|EU|USSR|America|Europe|Africa|Asia|Britain|England|France|Germany|Italy|Spain|Russia|China|Japan|Korea|India|Brazil|Canada|Mexico|Australia|Sweden|Switzerland|Netherlands",
    "Windows|Office|Excel|Word|Fortran|Nobel|Google|Microsoft|Apple|Meta|IBM|Intel|OpenAI|DeepMind",
    "[周唐宋秦夏金][朝代初末]|[江苏郑]州|江[苏西南]|[高金石黄方]\\p{sc=Han}?[峰期年山河案]",
  ].join("|")})$`,
  "u",
);

/** The first author and the year, if the text is nothing but a citation such as "Smith et al., 2020". */
export function workIn(text: string): readonly [author: string, year: string] | null {
  const [, author, others = "", comma = "", year = "", place] = CITATION.exec(text) ?? [];
  if (author === undefined) return null;
  if (new RegExp(`${ET_AL}$`).test(others)) return [author, year];
  // With no comma it may be a name with a number: "ISO 2022", "NeurIPS 2017", "高考2020".
  const isLabel =
    comma.trim() === "" && !others && !place && !/^\p{Lu}?\p{Ll}.*\p{Ll}$/u.test(author);
  const names = [author, ...(others.match(/\p{L}+/gu) ?? [])];
  return isLabel || names.some((name) => NO_AUTHOR.test(name)) ? null : [author, year];
}

/** What to cut of the citations in brackets. One that is a part of its sentence, "Shannon (1948) showed", is history. */
export const inAuthorYears = (words: string, shown: Shown): Splice[] =>
  rewritten(words, BRACKETED, ({ 0: whole, 1: inner = "", index }) => {
    if (words[index - 1] === "]" && whole.startsWith("(")) return whole;
    const parts = inner.split(/[;；]/);
    const kept = parts.filter((part) => {
      const work = workIn(part);
      return !work || shown.hasWork(...work);
    });
    if (kept.length === parts.length || inner.includes("\0")) return whole;
    const rest = kept.join(inner.includes("；") ? "；" : ";").trim();
    return rest === "" ? GONE : whole.charAt(0) + rest + whole.slice(-1);
  });
