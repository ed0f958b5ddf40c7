import * as z from "zod";

const listOf = <Item extends z.ZodType>(description: string, item: Item): z.ZodArray<Item> =>
  z.array(item).meta({ description, maxItems: 200 });
const after = z.int().describe("The number of the block that it is to follow; 0 for the very top.");

/** The descriptions carry the whole format, so that it holds under a prompt of the user's own. */
export const editsSchema = z.object({
  changes: listOf(
    "Changes within blocks. Each block of the note stands under a line with ¶ and its number, which is not part of it.",
    z.object({
      block: z.int().describe("The block's number."),
      find: z
        .string()
        .describe(
          "The words to replace, copied exactly, with just enough around them to occur only once in the block. Empty to replace the whole block.",
        ),
      replace: z.string().describe("What takes their place, in Markdown."),
    }),
  ),
  insertions: listOf(
    "New blocks. What follows a block that moves goes with it.",
    z.object({
      after,
      text: z.string().describe("One or more blocks of Markdown, headings included."),
    }),
  ).default([]),
  deletions: listOf("The numbers of the blocks to remove.", z.int()).default([]),
  moves: listOf(
    "Runs of blocks to move. A section runs from its heading to its last block.",
    z.object({
      first: z.int().describe("Its first block."),
      last: z.int().describe("Its last block."),
      after,
    }),
  ).default([]),
  whyNone: z
    .string()
    .catch("")
    .describe(
      "If every list is empty, one sentence in the language of the request that tells the author why. Otherwise empty.",
    ),
});

export type Edits = Omit<z.output<typeof editsSchema>, "whyNone">;
