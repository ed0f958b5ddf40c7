import * as z from "zod";
import type { Citation } from "../notes/citation-footnotes";
import { findNodes, MARKED_CODE_AND_MATH } from "../notes/markdown";
import { coverOf, rangesOf } from "../notes/splices";
import { lazy } from "../ports/lazy";
import { isRecord, mapStrings, type JsonSchema } from "../ports/json";
import { sentenceFinder, wordingsOf } from "./quotable-text";

/** A passage that a model is shown, and may quote. */
export type Quotable = Omit<Citation, "mark" | "quote"> & Readonly<{ text: string }>;

/** The field of a reply that holds its quotations. */
const FIELD = "quotations";
const MOST_QUOTATIONS = 40;

/** A quotation of another shape confirms nothing, and fails nothing. */
const quotationsSchema = z
  .array(
    z
      .object({ mark: z.coerce.string(), passage: z.coerce.number().catch(0), quote: z.string() })
      .nullable()
      .catch(null),
  )
  .catch([]);

/**
 * How a model cites. It copies words from a numbered passage under a mark, and puts that mark after its
 * statement. Code then finds the words, and takes out each mark whose words it cannot find.
 */
export class Quoting {
  /** Begins the marks. It is one that no footnote in the prompt has. */
  private readonly letters: string;
  private readonly finders: readonly (() => ReturnType<typeof sentenceFinder>)[];

  constructor(
    private readonly passages: readonly Quotable[],
    shown: readonly string[],
  ) {
    const taken = shown.flatMap((text) => text.match(/\[\^?q+(?=\d)/g) ?? []);
    const lengths = taken.map((start) => start.replace(/\W/g, "").length);
    this.letters = "q".repeat(1 + lengths.reduce((a, b) => Math.max(a, b), 0));
    this.finders = passages.map(({ text }) => lazy(() => sentenceFinder(text)));
  }

  /** The quotations come first, so that the text is written from them. The descriptions carry the whole format. */
  schemaWith(schema: JsonSchema): JsonSchema {
    const [first, second] = [`${this.letters}1`, `${this.letters}2`];
    const properties = {
      mark: { type: "string", description: `${first} for the first, then ${second}, and so on.` },
      passage: { type: "integer", description: "The number of the passage that has the words." },
      quote: {
        type: "string",
        description:
          "The sentence, or unbroken part of one, that says it. Copy it exactly and in its own language, with nothing left out in between.",
      },
    } as const;
    const quotations: JsonSchema = {
      type: "array",
      description: `The words of the numbered passages that your other fields rest on. In those fields, put the mark in the form [^${first}] straight after the full stop of each sentence that its quotation bears out, as in "It rained.[^${first}]". A quotation must state all that the sentence does, or else give it several. Never mark a sentence that its quotation only touches on. The footnotes are written for you.`,
      maxItems: MOST_QUOTATIONS,
      items: {
        type: "object",
        properties,
        required: Object.keys(properties),
        additionalProperties: false,
      },
    };
    return {
      ...schema,
      properties: { [FIELD]: quotations, ...schema.properties },
      required: [FIELD, ...(schema.required ?? [])],
    };
  }

  /** The reply without its quotations, and with the marks of only those that were found. */
  readonly confirm = (reply: unknown): { value: unknown; citations: Citation[] } => {
    if (!isRecord(reply)) return { value: reply, citations: [] };
    const { [FIELD]: given, ...fields } = reply;
    const found = new Map<string, Citation | null>();
    for (const quotation of quotationsSchema.parse(given).slice(0, 2 * MOST_QUOTATIONS)) {
      if (!quotation) continue;
      const mark = this.markOf(quotation.mark);
      // Two quotations under one mark leave in doubt which is meant.
      found.set(mark, found.has(mark) ? null : this.find(mark, quotation.passage, quotation.quote));
    }
    const used = new Set<Citation>();
    const kept = (written: string): string => {
      const citation = found.get(this.markOf(written));
      if (citation) used.add(citation);
      return citation?.mark ?? "";
    };
    const one = `\\^?${this.letters}\\d+`;
    const run = `\\[${one}(?:[,;，] ?${one})*\\]`;
    const marked = (given: string): string => {
      const text = given
        .replace(new RegExp(`^ *\\[${one}\\]:.*\\n?`, "gm"), "")
        // On the line that closes a block, a mark would keep it open.
        .replace(new RegExp(`^([ \\t]*(?:\`{3,}|~{3,}|\\$\\$)) ?((?:${run})+)`, "gm"), "$1\n\n$2");
      const isLiteral = coverOf(text, rangesOf(findNodes(text, MARKED_CODE_AND_MATH)));
      return text.replace(new RegExp(`[ \\t]?${run}`, "g"), (written, at: number) => {
        const numbers = written.match(/\d+/g) ?? [];
        // With no caret it may be the text's own, as a state is in "from [q0, q1]".
        const isMark = written.includes("^") || numbers.every((one) => found.has(this.markOf(one)));
        return isMark && !isLiteral(at + 1) ? numbers.map(kept).join("") : written;
      });
    };
    const value = mapStrings(fields, marked);
    return { value, citations: [...used] };
  };

  private markOf(written: string): string {
    return `[^${this.letters}${/\d+/.exec(written)?.[0] ?? ""}]`;
  }

  /** In the passage that was named or, since a model may miscount, in another that it was shown. */
  private find(mark: string, number: number, written: string): Citation | null {
    for (const wording of wordingsOf(written)) {
      for (const at of [number - 1, ...this.passages.keys()]) {
        const [passage, quote] = [this.passages[at], this.finders[at]?.()(wording)];
        if (!passage || !quote) continue;
        const { path, heading, page, isHearsay } = passage;
        return { mark, path, heading, page, quote, ...(isHearsay && { isHearsay }) };
      }
    }
    return null;
  }
}
