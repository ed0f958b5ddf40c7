import * as z from "zod";
import { checkWith, objectOf } from "../../../core/models/reply-schema";
import type { Checked, JsonSchema } from "../../../core/ports/json";
import type { Value } from "../conditions";
import { REPLY_LIMITS, type FieldType, type Step, type Tool } from "../contract";

const { textCharacters, listItems, itemCharacters, notes: mostNotes } = REPLY_LIMITS;
const PROPOSED_CHARACTERS = 4_000;

const text = (maxLength: number, description?: string): JsonSchema => ({
  type: "string",
  maxLength,
  description,
});
const clipped = (most: number): z.ZodType<string> =>
  z.string().transform((given) => given.trim().slice(0, most));
const filled = z.string().trim().min(1, "is blank");

const FIELDS: Readonly<Record<FieldType, readonly [JsonSchema, z.ZodType<Value>]>> = {
  string: [text(textCharacters), clipped(textCharacters)],
  boolean: [{ type: "boolean" }, z.boolean()],
  number: [{ type: "number" }, z.number()],
  "string[]": [
    { type: "array", items: text(itemCharacters), maxItems: listItems },
    z
      .array(clipped(itemCharacters))
      .transform((items) => items.filter(Boolean).slice(0, listItems)),
  ],
};

const toolRepliesSchema = z.object({
  question_for_user: clipped(itemCharacters).optional(),
  proposed_notes: z
    .array(z.object({ title: filled, text: filled }))
    .transform((notes) => notes.slice(0, mostNotes))
    .optional(),
  proposed_section: z.object({ heading: filled, text: filled }).optional(),
});

/** What a step says through its tools. */
export type ToolReplies = z.output<typeof toolRepliesSchema>;

export type StepReply = Readonly<{ outputs: Readonly<Record<string, Value>>; tools: ToolReplies }>;

/** The tools that act on a reply, with the field that each adds to it. */
export const REPLY_TOOLS = {
  ask_user: [
    "question_for_user",
    text(itemCharacters, "Only if you cannot go on without an answer. Otherwise empty."),
  ],
  propose_note: [
    "proposed_notes",
    {
      type: "array",
      maxItems: mostNotes,
      description: "New notes to propose. May be empty.",
      items: objectOf({
        title: { ...text(80), minLength: 1 },
        text: { ...text(PROPOSED_CHARACTERS, "In Markdown."), minLength: 1 },
      }),
    },
  ],
  propose_edit: [
    "proposed_section",
    objectOf(
      {
        heading: { ...text(80), minLength: 1 },
        text: { ...text(PROPOSED_CHARACTERS, "In Markdown, without the heading."), minLength: 1 },
      },
      "A section to add to the note. It replaces one with the same heading.",
    ),
  ],
} as const satisfies Partial<Record<Tool, readonly [keyof ToolReplies, JsonSchema]>>;

export const isReplyTool = (tool: Tool): tool is keyof typeof REPLY_TOOLS => tool in REPLY_TOOLS;

/** A reply's shape. Fields of tools that the step lacks are dropped, whatever the model sends. */
export function replyFormOf({
  outputs,
  tools,
}: Step): Readonly<{ schema: JsonSchema; check: (value: unknown) => Checked<StepReply> }> {
  const toolFields = tools.filter(isReplyTool).map((tool) => REPLY_TOOLS[tool]);
  const fields = Object.entries(outputs).map(([name, type]) => [name, FIELDS[type]] as const);
  const checkOutputs = checkWith(
    z.object(Object.fromEntries(fields.map(([name, [, schema]]) => [name, schema]))),
  );
  const checkTools = checkWith(
    z.object(
      Object.fromEntries(toolFields.map(([name]) => [name, toolRepliesSchema.shape[name]])),
    ) as z.ZodType<ToolReplies>,
  );
  return {
    schema: objectOf(
      Object.fromEntries<JsonSchema>([
        ...fields.map(([name, [schema]]) => [name, schema] as const),
        ...toolFields,
      ]),
    ),
    check(value) {
      const [said, used] = [checkOutputs(value), checkTools(value)];
      if (!said.ok) return said;
      return used.ok ? { ok: true, value: { outputs: said.value, tools: used.value } } : used;
    },
  };
}
