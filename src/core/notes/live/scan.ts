import { withLf } from "../line-ends";
import { readCode } from "./code";
import type { Found, Layers, LiveSyntax } from "./finding";
import { inHtml } from "./html";
import { inLinks } from "./links";
import { inComments, inStrayMarks } from "./marks";

export interface ScanOptions {
  /** Sources that are the user's own. Such a comment keeps its marks when a stray one comes first. */
  readonly known?: ReadonlySet<string>;
  /** Finds what only the caller's kind of text must not hold. */
  readonly more?: (layers: Layers) => Found[];
}

function scan(text: string, { known = new Set(), more }: ScanOptions, isNested = false): Found[] {
  const { layers, found } = readCode(
    text,
    isNested ? null : (inner) => scan(inner, { known }, true),
  );
  return [
    ...found,
    ...inHtml(layers),
    ...inLinks(layers),
    ...inComments(layers, known),
    ...inStrayMarks(layers),
    ...(more?.(layers) ?? []),
  ];
}

/**
 * What can run, load or forge in a note's body. Patterns find it wherever there is surely no code, so
 * that a reader who parses otherwise finds no more.
 */
export const liveSyntaxIn = (body: string, options: ScanOptions = {}): LiveSyntax[] =>
  scan(body, options).map((found) => ({
    ...found,
    source: withLf(body.slice(found.start, found.end)),
  }));

/** Whether a change to it must be a person's decision. */
export const isActive = ({ effect }: LiveSyntax): boolean =>
  effect === "runs" || effect === "fetches";
