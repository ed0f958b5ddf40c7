import { lazy } from "../../ports/lazy";
import { rangeOf, type Range } from "../splices";
import type { Shown } from "./shown";

const MARK =
  "(?:[*†]|born|died|reg\\.|مواليد|geb\\.|gest\\.|род\\.|ум\\.|ت[.:]?|توفي|المتوفى|ولد|ca?\\.|um|ок\\.|نحو|[约約]|(?:公元|紀元)?前) ?";
const DAY = "(?:\\d\\d?\\.? \\p{L}{3,9} |\\p{L}{3,9} \\d\\d?, )";
const ERA =
  "(?:年(?:\\d\\d?月(?:\\d\\d?日)?)?頃?| ?(?:гг?\\.|года|م|هـ|BCE?|AD|CE|[vn]\\. Chr\\.))";
const PLACE = "(?:(?:,| in) \\p{Lu}[\\p{L} -]{1,30}?)";
const DATE = `${DAY}?\\d{3,4}${ERA}?${PLACE}?`;
/** A span of years or a birth, in a bracket that holds at most another spelling of the name besides. */
const lifeForm = lazy(
  () =>
    new RegExp(
      `[(（](?:[^()（）\\d]{1,60}[;、] ?)?(?:(?:${MARK})?${DATE} ?(?:[–—〜～－-]|[au]nd|и) ?(?:(?:${MARK})?${DATE})?|${MARK}${DATE}(?:[;,،] ${MARK}${DATE})?|\\d{4}年生(?:まれ)?)[)）]`,
      "gu",
    ),
);
const DATED_TITLE =
  /([*_"“„«《『][^*_"“”„«»《》『』\n]{2,200}[*_"”“»》』]{1,2}) ?[(（]\d{4}年?[)）]/g;

/** Brackets that date a life, an age or a work that was shown, and so lead to no other work. */
export const plainDatesIn = (text: string, shown: Shown): Range[] => [
  ...Array.from(text.matchAll(lifeForm()), rangeOf),
  ...[...text.matchAll(DATED_TITLE)]
    .filter(([, title = ""]) => shown.hasTogether(title))
    .map(rangeOf),
];
