import { localDay } from "../../core/ports/clock";
import { inLanguage, type Language } from "../../core/ports/language";

/** Not the platform's, which differ between devices and could not be read back. */
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** The user's calendar day at a timestamp, as an entry shows it. */
export function entryDate(at: string, language: Language): string {
  const [year, month = 1, day] = localDay(Date.parse(at)).split("-").map(Number);
  const forms = { en: `${day} ${MONTHS[month - 1]} ${year}`, zh: `${year}年${month}月${day}日` };
  return inLanguage(forms, language);
}

/** The timestamp of an entry's date. Null for one that the user has made unreadable. */
export function timeOfEntry(date: string): string | null {
  const [, day, name = "", year] = /^(\d+) (\w+) (\d+)$/.exec(date) ?? [];
  const parts = day
    ? [year, MONTHS.indexOf(name) + 1, day]
    : /^(\d+)年(\d+)月(\d+)日$/.exec(date)?.slice(1);
  const [y = NaN, m = 1, d] = parts?.map(Number) ?? [];
  const time = parts ? new Date(y, m - 1, d).getTime() : Date.parse(date);
  return Number.isNaN(time) ? null : new Date(time).toISOString();
}

/** The timestamp of the latest date that can be read. */
export const lastTimeOf = (entries: readonly Readonly<{ date: string }>[]): string =>
  entries.reduce((last, { date }) => {
    const at = timeOfEntry(date);
    return at && at > last ? at : last;
  }, new Date(0).toISOString());
