import * as z from "zod";
import { replyOf, type ReplyForm } from "../../../core/models/reply-schema";
import type { Value } from "../conditions";
import { REPLY_LIMITS, type FieldType, type Step, type Tool } from "../contract";

const { textCharacters, listItems, itemCharacters, notes: mostNotes } = REPLY_LIMITS;
const PROPOSED_CHARACTERS = 4_000;

/** A longer text is asked for again: cut to fit, it would stop in the middle of a sentence. */
const bounded = (most: number): z.ZodString =>
  z.string().trim().max(most, `is over ${most} characters; write it shorter`);
const filled = (maxLength: number, description?: string): z.ZodString =>
  z.string().trim().min(1, "is blank").meta({ maxLength, description });

const FIELDS: Readonly<Record<FieldType, z.ZodType<Value>>> = {
  string: bounded(textCharacters),
  boolean: z.boolean(),
  number: z.number(),
  "string[]": z
    .array(bounded(itemCharacters))
    .overwrite((items) => items.filter(Boolean).slice(0, listItems))
    .meta({ maxItems: listItems }),
};

const TOOL_FIELDS = {
  question_for_user: bounded(itemCharacters).describe(
    "Only if you cannot go on without an answer. Otherwise empty.",
  ),
  proposed_notes: z
    .array(z.object({ title: filled(80), text: filled(PROPOSED_CHARACTERS, "In Markdown.") }))
    .overwrite((notes) => notes.slice(0, mostNotes))
    .meta({ maxItems: mostNotes, description: "New notes to propose. May be empty." }),
  proposed_section: z
    .object({
      heading: filled(80),
      text: filled(PROPOSED_CHARACTERS, "In Markdown, without the heading."),
    })
    .describe("A section to add to the note. It replaces one with the same heading."),
};

/** What a step says through its tools. */
export type ToolReplies = Partial<z.output<z.ZodObject<typeof TOOL_FIELDS>>>;

type StepReply = Readonly<{ outputs: Readonly<Record<string, Value>>; tools: ToolReplies }>;

/** The tools that act on a reply, with the field that each adds to it. */
const REPLY_TOOLS = {
  ask_user: "question_for_user",
  propose_note: "proposed_notes",
  propose_edit: "proposed_section",
} as const satisfies Partial<Record<Tool, keyof ToolReplies>>;

export const isReplyTool = (tool: Tool): tool is keyof typeof REPLY_TOOLS => tool in REPLY_TOOLS;

/** A tool's field is asked for, but may be left out. Those of tools that the step lacks are dropped, whatever the model sends. */
export function replyFormOf({ outputs, tools }: Step): ReplyForm<StepReply> {
  const outputFields = Object.fromEntries(
    Object.entries(outputs).map(([name, type]) => [name, FIELDS[type]]),
  );
  const toolFields = Object.fromEntries(
    tools.filter(isReplyTool).map((tool) => [REPLY_TOOLS[tool], TOOL_FIELDS[REPLY_TOOLS[tool]]]),
  );
  const checkOutputs = replyOf(z.object(outputFields)).check;
  const checkTools = replyOf<ToolReplies>(z.object(toolFields).partial()).check;
  return {
    schema: replyOf(z.object({ ...outputFields, ...toolFields })).schema,
    check(value) {
      const [said, used] = [checkOutputs(value), checkTools(value)];
      if (!said.ok) return said;
      return used.ok ? { ok: true, value: { outputs: said.value, tools: used.value } } : used;
    },
  };
}
