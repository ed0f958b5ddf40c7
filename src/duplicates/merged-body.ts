import { inertLine } from "../notes/inert-text";
import { scanLinks } from "../notes/links";
import { nameKey } from "../notes/names";
import type { NodeType } from "../notes/node-types";
import { inertRevision } from "../notes/revised-text";
import { fieldsOf } from "../notes/schema";
import { applySplices, rangeOf, type Range } from "../notes/splices";
import { partsOf, type Body, type Part } from "./note-body";

export type MergedText = Readonly<{ opening: string; sections: readonly Part[] }>;

const TAG = /(^|\s)#[\p{L}\p{M}\p{N}_/-]+/gu;
/** Made of noncharacters, which no text holds and no escaping touches. */
const STAND_IN = /\uFDD0(\d+)\uFDD1/g;

/** A text's links and tags, in order. None lies within another. */
function referencesIn(text: string): (Range & { source: string })[] {
  const tags = Array.from(text.matchAll(TAG), (match) => ({
    ...rangeOf(match),
    start: match.index + (match[1]?.length ?? 0),
  }));
  let reached = 0;
  return [...scanLinks(text), ...tags]
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, end }) => {
      if (start < reached) return [];
      reached = end;
      return { start, end, source: text.slice(start, end) };
    });
}

/** Makes a model's text inert, but for the author's own blocks, and their links and tags in any block. */
function inertBeside(originals: readonly string[]): (text: string) => string {
  const own = originals.flatMap(referencesIn).map(({ source }) => source);
  const numbers = new Map(own.map((source, number) => [source, number]));
  const hide = (text: string): string =>
    applySplices(
      text,
      referencesIn(text).flatMap(({ source, ...range }) => {
        const number = numbers.get(source);
        return number === undefined ? [] : { ...range, text: `\uFDD0${number}\uFDD1` };
      }),
    );
  const hidden = originals.map(hide);
  return (text) =>
    inertRevision(hide(text.replace(/[\uFDD0\uFDD1]/g, "")), hidden).replace(
      STAND_IN,
      (_, number: string) => own[Number(number)] ?? "",
    );
}

/** A model's merge, made safe. A heading that the notes have keeps its spelling. */
export function safeParts({ opening, sections }: MergedText, bodies: readonly Body[]): Part[] {
  const originals = bodies.flatMap(({ text }) => partsOf(text));
  const inert = inertBeside(originals.map(({ text }) => text));
  return [{ heading: "", text: opening }, ...sections].map(({ heading, text }) => {
    const bare = heading.replace(/^#+ /, "");
    const own = originals.find((original) => nameKey(original.heading) === nameKey(bare));
    return { heading: own?.heading ?? inertLine(bare), text: inert(text) };
  });
}

/** A node stays in shape: each section of its type that the parts lack is put back, in its place. */
export function withSectionsOf(type: NodeType, node: Body, parts: readonly Part[]): Part[] {
  const required = new Set(
    fieldsOf(type).flatMap(({ heading }) => Object.values(heading).map(nameKey)),
  );
  const whole = [...parts];
  let place = 0;
  for (const part of partsOf(node.text)) {
    const key = nameKey(part.heading);
    const found = whole.findIndex(({ heading }) => nameKey(heading) === key);
    if (found >= 0) place = found;
    else if (required.has(key)) whole.splice(++place, 0, part);
  }
  return whole;
}
