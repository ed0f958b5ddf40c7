import * as z from "zod";
import { objectOf } from "../../../core/models/reply-schema";
import type { JsonSchema } from "../../../core/ports/json";

const listOf = (description: string, items: JsonSchema): JsonSchema => ({
  type: "array",
  description,
  maxItems: 200,
  items,
});
const integer = (description: string): JsonSchema => ({ type: "integer", description });
const AFTER = integer("The number of the block that it is to follow; 0 for the very top.");

/** The descriptions carry the whole format, so that it holds under a prompt of the user's own. */
export const EDITS_SCHEMA = objectOf({
  changes: listOf(
    "Changes within blocks. Each block of the note stands under a line with ¶ and its number, which is not part of it.",
    objectOf({
      block: integer("The block's number."),
      find: {
        type: "string",
        description:
          "The words to replace, copied exactly, with just enough around them to occur only once in the block. Empty to replace the whole block.",
      },
      replace: { type: "string", description: "What takes their place, in Markdown." },
    }),
  ),
  insertions: listOf(
    "New blocks. What follows a block that moves goes with it.",
    objectOf({
      after: AFTER,
      text: { type: "string", description: "One or more blocks of Markdown, headings included." },
    }),
  ),
  deletions: listOf("The numbers of the blocks to remove.", { type: "integer" }),
  moves: listOf(
    "Runs of blocks to move. A section runs from its heading to its last block.",
    objectOf({
      first: integer("Its first block."),
      last: integer("Its last block."),
      after: AFTER,
    }),
  ),
});

const orNone = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> =>
  z.array(item).default([]);

export const editsShape = z.object({
  changes: z.array(z.object({ block: z.int(), find: z.string(), replace: z.string() })),
  insertions: orNone(z.object({ after: z.int(), text: z.string() })),
  deletions: orNone(z.int()),
  moves: orNone(z.object({ first: z.int(), last: z.int(), after: z.int() })),
});

export type Edits = z.output<typeof editsShape>;
