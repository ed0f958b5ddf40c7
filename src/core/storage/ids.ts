import * as z from "zod";
import type { Clock } from "../ports/clock";

/** `task-20260131-093000123-9f3a`: kind, UTC date and time, and chance. Ids of a kind sort by age. */
const ID = /^[a-z]+-\d{8}-\d{9}-[0-9a-f]{4}$/;

export const isId = (text: string): boolean => ID.test(text);

/** Ids become file names, so a stored one is checked like any other input. */
export const idSchema = z.string().regex(ID);

export const dayOf = (id: string): string => id.split("-")[1] ?? "";

/** Sorts after every id of that kind made before `time`, and before the rest. */
export function idPrefix(kind: string, time: number): string {
  const digits = new Date(time).toISOString().replace(/\D/g, "");
  return `${kind}-${digits.slice(0, 8)}-${digits.slice(8)}`;
}

/** When an id was made, in milliseconds. */
export const timeOf = (id: string): number =>
  Date.parse(id.replace(/.*?-(....)(..)(..)-(..)(..)(..)(...)-.*/, "$1-$2-$3T$4:$5:$6.$7Z"));

/** Makes ids that strictly increase from `newest` on, even within a millisecond or when the clock is set back. */
export function idMaker(kind: string, clock: Clock, newest = ""): () => string {
  let latest = timeOf(newest) || 0;
  return () => {
    latest = Math.max(latest + 1, clock.now());
    return `${idPrefix(kind, latest)}-${crypto.randomUUID().slice(0, 4)}`;
  };
}
