// Which full stops end no sentence. In doubt one does not: two sentences as one are still true, and half of one may not be.

/** A pattern for the end of a text: one of these words, whole, and its stop. */
const endingIn = (words: string): RegExp => new RegExp(`(?:^|[\\s(.„«])(?:${words})\\.$`, "u");

/** An initial, or a part of "e.g.", "z. B." or "т. е.". */
const LETTER = "\\p{L}\\p{M}*";

/** No finished text ends with one of these, as it may with "vitamin C." or "et al.". */
const NEVER_LAST = "e\\.g|i\\.e|vs|cf|Mrs?|Dr|Prof|z\\. ?B|bzw|[Нн]апр";
const ENDS_TOO_SOON = endingIn(NEVER_LAST);

export const endsInLeadingAbbreviation = (text: string): boolean => ENDS_TOO_SOON.test(text);

const LEADS_ON = endingIn(
  [
    LETTER,
    NEVER_LAST,
    "Ms|St|Mt|Jr|Sr|No|Fig|Vol|ca|al|approx",
    "Nr|Abb|Bd|Hrsg|Hl|bzgl|bspw|[Vv]gl|[Gg]gf|evtl|inkl|zzgl|insb|sog|ehem|geb|gest|dt|engl|frz|lat|griech",
    "[Сс]м|[Сс]р|[Пп]роф|[Аа]кад|[Сс]в|ул|Дж|англ|лат|греч|фр",
  ].join("|"),
);
/** Words in their own right too, unless a number follows. */
const LEADS_TO_NUMBER = endingIn("Art|Abs|Kap|Tab|Anm|rd|[Рр]ис|[Тт]абл|стр|гл|ст|ок|ум|род");
/** They close a list or a measure, though they look like those that lead on. */
const CLOSES = /(?:\sт\.\s?[дп]|\d\s(?:см|Дж))\.$/u;
/** They end a phrase, as a year's "г." and the unit of "12 V." do, so only the next word can tell. */
const MAY_CLOSE = endingIn(
  `(?:[\\p{Nd}IVX]+\\s(?:[\\p{Ll}\\p{Lo}]|هـ)|\\S*\\d\\s\\p{L}|Mio|Mrd|Tsd|Jh|[vn]\\.\\s?Chr|гг|вв|тыс|млн|млрд|им|н\\.\\s?э|ق\\.\\s?م)`,
);
/** Articles, pronouns, prepositions and conjunctions, whose capital shows that a sentence begins. */
const OPENER = new RegExp(
  `^\\s+(?:${[
    "An?|The|Th(?:is|ese|at|ose|ere|eir|en|ey|us)|Its?|He|She|We|You|Each|Both|All|Some|Most",
    "In|At|On|By|For|From|With(?:out)?|Above|Below|After|Before|Unlike|But|If|When|While|Because|However",
    "D(?:e[mnrs]|as?|ie|iese?[mnrs]?|a(?:nn|bei|mit|her|nach|von|zu)|och|ort)|Ein(?:e[mnrs]?)?|E[rs]|Sie|Wir|Im|Am|Bei|Mit|Nach|Seit|Von|Aber|Auch|Als",
    "Он[аио]?|Е[гёе]о?|Их|Эт(?:[аиоу]|от|им)|Мы|[АВИКОСУЯ]|На|По|При|После|Для|До|Из|За|Но|Однако|Затем|Тогда|Там|Так|Позже|Поэтому",
    "و\\p{L}+|ثم|كانت?|هذ[اه]|في|لكن|أما",
  ].join("|")})(?![\\p{L}\\p{M}.])`,
  "u",
);

/** German writes "3rd" as "3.". What stands before the number or after it tells. */
const ORDINAL = "(?:\\d{1,3}|[IVX]{1,5})";
const ORDINAL_AFTER_ARTICLE = new RegExp(
  `(?:(?:^|[\\s(„])(?:[ai]m|vom|zu[mr]|beim|ins|de[mnrs]|die|das|(?:jed|sein|ihr)(?:e[mnrs]?)?)(?:\\s\\p{L}+en)?|\\d\\.(?:,|\\sund|\\sbis|\\soder)?)\\s${ORDINAL}\\.$`,
  "iu",
);
const ANY_ORDINAL = new RegExp(`(?:^|[\\s(/–-])${ORDINAL}\\.$`);
const COUNTED =
  /^\s+(?:J[aä]n(?:uar|ner)|Februar|März|April|Mai|Ju[nl]i|August|September|Oktober|November|Dezember|Jahr\p{L}+|Jh|Auflage|Aufl|Klasse|Platz|Rang|Hauptsatz\p{L}*|Weltkrieg\p{L}*|Ordnung|Grades)(?!\p{L})/u;

const CONTEXT = 32;

/** Whether the sentence goes on after the full stop that is just before `end`. */
export function goesOnAfter(text: string, end: number): boolean {
  const before = text.slice(Math.max(0, end - CONTEXT), end);
  const after = text.slice(end, end + CONTEXT);
  if (ANY_ORDINAL.test(before)) {
    const isCounting = ORDINAL_AFTER_ARTICLE.test(before) && !/\bI\sam\s\S+$/.test(before);
    if (COUNTED.test(after) || (isCounting && !OPENER.test(after))) return true;
  }
  if (CLOSES.test(before)) return false;
  if (MAY_CLOSE.test(before)) return !OPENER.test(after);
  return LEADS_ON.test(before) || (LEADS_TO_NUMBER.test(before) && /^\s+\d/.test(after));
}
