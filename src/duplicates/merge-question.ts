import * as z from "zod";
import { checkWith, objectOf } from "../models/reply-schema";
import { estimateTokens } from "../notes/token-estimate";
import { noteNameOf } from "../notes/names";
import type { NodeType } from "../notes/node-types";
import { fieldsOf } from "../notes/schema";
import type { JsonSchema } from "../ports/json";
import { ProblemError } from "../ports/problem";
import type { TaskContext } from "../queue/task-handler";
import { hashJson } from "../storage/hash";
import type { MergedText } from "./merged-body";
import type { Body } from "./note-body";
import type { DuplicateParts } from "./parts";

export type TypedBody = Body & Readonly<{ type: NodeType | undefined }>;

const PROMPT_LABEL =
  /\b(?:note|document) (?:[ab]|\d)\b|\b(?:first|second|other) note\b|笔记\s?(?:[ab]\b|[\d一二])|^(?:name|kind): /gim;

/** A label is the prompt's only if the notes themselves do not use it. */
function leaksLabel(text: string, bodies: readonly Body[]): boolean {
  const own = bodies.map((body) => `${body.path}\n${body.text}`.toLowerCase());
  // "Note a" is also how an ordinary sentence may begin.
  const labels = (text.match(PROMPT_LABEL) ?? []).filter((label) => !label.endsWith(" a"));
  return labels.some((label) => !own.some((body) => body.includes(label.toLowerCase())));
}

function describe({ path, text, type }: TypedBody): string {
  const fields = type ? fieldsOf(type) : [];
  return [
    `Name: ${noteNameOf(path)}`,
    ...(type ? [`Kind: ${type}, whose sections are:`] : []),
    ...fields.map(({ heading, description }) => `- ${heading.en}: ${description}`),
    "",
    text,
  ].join("\n");
}

const replySchema = (actions: string[]): JsonSchema =>
  objectOf({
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
  });

function replyShape(
  actions: string[],
  bodies: readonly Body[],
): z.ZodType<MergedText & { action: string }> {
  const section = z.object({ heading: z.string(), text: z.string() });
  return z
    .object({ action: z.enum(actions), opening: z.string(), sections: z.array(section) })
    .superRefine(({ action, opening, sections }, context) => {
      if (action !== "merge") return;
      const texts = [opening, ...sections.map(({ text }) => text)];
      if (texts.join("").trim() === "") context.addIssue("has no merged text");
      if (leaksLabel([...texts, ...sections.map(({ heading }) => heading)].join("\n"), bodies))
        context.addIssue("mentions the notes being merged; write one note that stands alone");
    });
}

/** The model's merge, or the body that it finds makes the others redundant. */
export async function askForMerge(
  { ask }: DuplicateParts,
  context: TaskContext,
  bodies: readonly TypedBody[],
): Promise<MergedText | Body> {
  const data = Object.fromEntries(bodies.map((body, at) => [`note ${at + 1}`, describe(body)]));
  // An accepted reply stands as long as what the model saw does, whatever became of names and properties.
  const step = `merge of ${hashJson(bodies.map(({ text, type }) => [text, type ?? null]))}`;
  if (context.approved && !context.has(step))
    throw new ProblemError({ code: "changed-since-review" });

  const actions = ["merge", ...bodies.map((_, at) => `keep_${at + 1}`)];
  const reply = await ask(context, {
    prompt: "merge",
    step,
    variables: {},
    data,
    notes: bodies.map(({ path }) => path),
    schema: replySchema(actions),
    check: checkWith(replyShape(actions, bodies)),
    maxOutputTokens: 2_000 + 2 * estimateTokens(bodies.map(({ text }) => text).join("")),
  });
  return bodies[actions.indexOf(reply.action) - 1] ?? reply;
}
