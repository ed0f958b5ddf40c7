const ITEMS_SHOWN = 5;

/** The first few of a list that may be long. */
export const listOf = (items: readonly string[], separator = ", "): string =>
  items.slice(0, ITEMS_SHOWN).join(separator) +
  (items.length > ITEMS_SHOWN ? ` (+${items.length - ITEMS_SHOWN})` : "");

export const megabytes = (bytes: number): string => `${Math.round(bytes / 1_000_000)} MB`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** An English count, such as "1 note" or "2 notes". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const CLIPPED_TO = 40;

/** The start of a line, enough to recognise it by. */
export function clipped(line: string): string {
  const characters = Array.from(line);
  return characters.length > CLIPPED_TO ? `${characters.slice(0, CLIPPED_TO).join("")}…` : line;
}
