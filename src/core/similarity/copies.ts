import { noteNameOf } from "../notes/names";
import { groupBy } from "../ports/lists";
import { folderOf } from "../ports/vault";
import { Layout, sectionOf, type Digest } from "./digest";
import { COPY } from "./limits";
import { namesOf, originalNameOf } from "./name-forms";
import { Voice } from "./note-form";
import type { Likeness } from "./scoring";

/**
 * Joins each exact copy to the next that has its name, but for what a copy adds. Matching follows only
 * rare terms, and a text that hundreds hold has none. Texts under unlike names may be an unfilled template.
 */
export function copyLinks(notes: readonly Digest[]): Likeness[] {
  const bodyHashOf = (note: number): number => notes[note]?.numbers[Layout.bodyHash] ?? 0;
  const nameOf = (note: number): string => noteNameOf(notes[note]?.path ?? "");
  // A name that tells no subject, such as `index` or a date, has no key.
  const keyOfName = (name: string): string | undefined => namesOf(name, [])[0]?.key;
  const originalKeyOf = (note: number): string | undefined =>
    keyOfName(originalNameOf(nameOf(note)));
  // Each folder may hold a blank form.
  const placeOf = (note: number): string =>
    notes[note]?.numbers[Layout.voice] === Voice.blank ? folderOf(notes[note].path) : "";
  // Properties may be all that was filled into a template.
  const wordingOf = (note: number): string =>
    notes[note] ? sectionOf(notes[note].numbers, "wording").join() : "";
  const links: Likeness[] = [];
  for (const [bodyHash, same] of groupBy([...notes.keys()], bodyHashOf)) {
    if (bodyHash === 0 || same.length < 2) continue;
    const kindOf = (note: number): string =>
      `${placeOf(note)}/${originalKeyOf(note)} ${wordingOf(note)}`;
    for (const copies of groupBy(same, kindOf).values()) {
      const key = originalKeyOf(copies[0] ?? 0);
      // With no original among them, numbered notes are a series.
      if (key === undefined || !copies.some((note) => keyOfName(nameOf(note)) === key)) continue;
      for (let at = 1; at < copies.length; at++)
        links.push({
          a: copies[at - 1] ?? 0,
          b: copies[at] ?? 0,
          odds: 0,
          ...COPY,
          text: 1,
          meaning: NaN,
        });
    }
  }
  return links;
}
