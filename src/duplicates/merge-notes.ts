import * as z from "zod";
import { checkWith, objectOf } from "../models/reply-schema";
import { estimateTokens } from "../models/tokens";
import { LinkResolver } from "../notes/link-resolver";
import { noteNameOf } from "../notes/names";
import { nodeInText } from "../notes/node-text";
import { fieldsOf } from "../notes/schema";
import { ProblemError } from "../ports/problem";
import type { Loss, TaskContext } from "../queue/task-handler";
import { hashJson } from "../storage/hash";
import type { FileText } from "./links/mentions";
import { Relinker } from "./links/relinker";
import { dropsMostOf, findLosses } from "./merge-losses";
import { assembleBody, bodiesOf, withBody, type Body } from "./merged-body";
import { mergeProperties } from "./merged-properties";
import type { DuplicateParts } from "./parts";

export interface Merge {
  /** The kept note's whole new text. */
  readonly text: string;
  readonly losses: readonly Loss[];
  /** It drops most of some section of the kept note, which unlike the others is not archived. */
  readonly drops: boolean;
}

const PROMPT_LABEL =
  /\b(?:note|document) (?:[ab]|\d)\b|\b(?:first|second|other) note\b|笔记\s?[ab\d一二]/gi;

/** A label is the prompt's only if the notes themselves do not use it. */
function leaksLabel(text: string, bodies: readonly Body[]): boolean {
  const own = bodies.map((body) => body.text.toLowerCase());
  // "Note a" is also how an ordinary sentence may begin.
  const labels = (text.match(PROMPT_LABEL) ?? []).filter((label) => !label.endsWith(" a"));
  return labels.some((label) => !own.some((body) => body.includes(label.toLowerCase())));
}

function describeNote({ path, text }: FileText, body: Body | undefined): string {
  const type = nodeInText(path, text)?.nodeType;
  const fields = type
    ? fieldsOf(type).map(({ heading, description }) => `- ${heading.en}: ${description}`)
    : [];
  const schema = type ? [`Kind: ${type}, whose sections are:`, ...fields] : [];
  return [`Name: ${noteNameOf(path)}`, ...schema, "", body?.text ?? ""].join("\n");
}

/** Asks for one note in place of several. The first is the one that stays. */
export async function mergeNotes(
  { ask }: DuplicateParts,
  context: TaskContext,
  [kept, ...others]: readonly [FileText, ...FileText[]],
  paths: readonly string[],
): Promise<Merge> {
  // Text that moves to the kept note's folder needs links that work from there.
  const resolver = new LinkResolver(paths);
  const redirection = { before: resolver, after: resolver, destination: (path: string) => path };
  const moved = others.map(({ path, text }) => ({
    path,
    text: new Relinker({ was: path, is: kept.path }, redirection).file(text),
  }));
  const notes = [kept, ...moved];
  const bodies = bodiesOf(notes.map(({ text }) => text));
  const properties = mergeProperties(kept, moved);

  const step = `merge of ${hashJson([kept, ...others].map(({ text }) => text))}`;
  if (context.approved && !context.has(step))
    throw new ProblemError({ code: "changed-since-review" });
  const actions = ["merge", ...notes.map((_, index) => `keep_${index + 1}`)];
  const prose = z
    .string()
    .refine(
      (text) => !leaksLabel(text, bodies),
      "mentions the notes being merged; write one note that stands alone",
    );
  const reply = await ask(context, {
    prompt: "merge",
    step,
    variables: {},
    data: Object.fromEntries(
      notes.map((note, index) => [`note ${index + 1}`, describeNote(note, bodies[index])]),
    ),
    notes: notes.map(({ path }) => path),
    schema: objectOf({
      action: {
        type: "string",
        enum: actions,
        description:
          "Merge, or keep the text of the note with that number as it is, leaving the other fields empty.",
      },
      opening: {
        type: "string",
        description: "The text above the first heading, without a title. May be empty.",
      },
      sections: {
        type: "array",
        maxItems: 40,
        items: objectOf({
          heading: { type: "string", maxLength: 120 },
          text: { type: "string", description: "The section's whole text, in Markdown." },
        }),
      },
    }),
    check: checkWith(
      z
        .object({
          action: z.enum(actions),
          opening: prose,
          sections: z.array(z.object({ heading: prose, text: prose })),
        })
        .refine(
          ({ action, opening, sections }) =>
            action !== "merge" ||
            [opening, ...sections.map(({ text }) => text)].join("").trim() !== "",
          "has no merged text",
        ),
    ),
    maxOutputTokens: 2_000 + 2 * estimateTokens(bodies.map(({ text }) => text).join("")),
  });

  const chosen = bodies[actions.indexOf(reply.action) - 1];
  const body = chosen?.text ?? assembleBody(reply, bodies);
  const isUnchanged = chosen !== undefined && chosen === bodies[0];
  const originals = notes.map(({ path }, index) => ({ path, text: bodies[index]?.text ?? "" }));
  return {
    text: isUnchanged ? properties.text : withBody(properties.text, body, bodies),
    losses: [...findLosses(originals, body), ...properties.losses],
    drops: dropsMostOf(bodies[0]?.text ?? "", body),
  };
}
