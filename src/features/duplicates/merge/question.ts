import * as z from "zod";
import { checkWith, objectOf } from "../../../core/models/reply-schema";
import { nameToShow } from "../../../core/notes/hidden-text";
import type { TaskContext } from "../../../core/queue/task-handler";
import type { DuplicateParts } from "../parts";
import type { NoteUnits, Unit } from "./units";

const ACTIONS = ["add", "covered", "conflict"] as const;

/** What becomes of a unit, and the unit that it follows, repeats or contradicts; null for the top. */
export type Placement = Readonly<{ action: (typeof ACTIONS)[number]; at: Unit | null }>;

/** The descriptions carry the whole format, so that it holds under a prompt of the user's own. */
const SCHEMA = objectOf({
  blocks: {
    type: "array",
    description:
      "One entry for each block of the notes after the first, in order. Each block stands under a line with ¶ and its number. You write no text: blocks are copied as they are.",
    items: objectOf({
      block: { type: "integer", description: "The block's number." },
      action: {
        type: "string",
        enum: ACTIONS,
        description:
          '"covered" if all that it says is said elsewhere, "conflict" if another says something that cannot also be true, and otherwise "add".',
      },
      at: {
        type: "integer",
        description:
          "The number of that other block. To add, the number of the block that it is to follow; 0 for the very top.",
      },
    }),
  },
});

const replyShape = z.object({
  blocks: z.array(z.object({ block: z.int(), action: z.enum(ACTIONS), at: z.int() })),
});

const TOKENS_AN_ENTRY = 25;

/** Asks where the other members' units belong. An entry that names no unit is as good as none. */
export async function askForPlacements(
  { ask }: DuplicateParts,
  context: TaskContext,
  members: readonly NoteUnits[],
  step: string,
): Promise<Map<Unit, Placement>> {
  const units = members.flatMap((member) => member.units);
  let count = 0;
  const data = members.map(({ path, units: own }, index): [string, string] => [
    index === 0 ? "the note that stays" : `other note ${index}`,
    [`Name: ${nameToShow(path)}`, ...own.map(({ text }) => `¶${++count}\n${text}`)].join("\n\n"),
  ]);
  const { blocks } = await ask(context, {
    prompt: "merge",
    step,
    variables: {},
    data: Object.fromEntries(data),
    notes: members.map(({ path }) => path),
    schema: SCHEMA,
    check: checkWith(replyShape),
    maxOutputTokens: 1_000 + TOKENS_AN_ENTRY * (units.length - (members[0]?.units.length ?? 0)),
  });
  return new Map(
    blocks.flatMap(({ block, action, at }): [Unit, Placement][] => {
      const [unit, other] = [units[block - 1], at === 0 && action === "add" ? null : units[at - 1]];
      return unit && other !== undefined ? [[unit, { action, at: other }]] : [];
    }),
  );
}
