import type { Razor } from "../../../core/engine/razor";
import type { ReplyForm } from "../../../core/models/reply-schema";
import { estimateTokens } from "../../../core/notes/token-estimate";
import { isRecord, type JsonSchema } from "../../../core/ports/json";
import type { TaskContext } from "../../../core/queue/task-handler";
import { hashJson } from "../../../core/storage/hash";
import { PROMPTS } from "../prompts";
import type { Shortlist } from "./shortlists";

/** By field, the openings of the options that were taken. */
type Choice = Readonly<Record<string, readonly string[]>>;

const MOST_TAKEN = 2;

const roomIn = ({ schema }: Shortlist): number =>
  schema.numbered || !schema.items ? 1 : MOST_TAKEN;

/** A list with as many of its first options as fit. */
export const likeliestOf = (list: Shortlist): Shortlist => ({
  ...list,
  options: list.options.slice(0, roomIn(list)),
});

const openingsIn = ({ options }: Shortlist): string[] => options.map(({ opening }) => opening);

/** A decoder that is held to this can only copy a sentence whole. */
function formOf(lists: readonly Shortlist[]): ReplyForm<Choice> {
  const fieldFor = (list: Shortlist): JsonSchema => ({
    type: "array",
    description: list.schema.label.en,
    minItems: 1,
    maxItems: roomIn(list),
    items: { type: "string", enum: openingsIn(list), isQuoted: true },
  });
  return {
    schema: {
      type: "object",
      properties: Object.fromEntries(lists.map((list) => [list.key, fieldFor(list)])),
      required: lists.map(({ key }) => key),
      additionalProperties: false,
    },
    check(reply) {
      const taken = lists.map((list): [string, string[]] => {
        const given = isRecord(reply) ? [reply[list.key]].flat() : [];
        return [list.key, openingsIn(list).filter((opening) => given.includes(opening))];
      });
      const errors = taken.flatMap(([key, openings]) =>
        openings.length > 0 ? [] : `${key}: copy a sentence of its list exactly`,
      );
      return errors.length > 0
        ? { ok: false, errors }
        : { ok: true, value: Object.fromEntries(taken) };
    },
  };
}

/** Each list with only the options that the model takes. It is not asked where there is no more than fits. */
export async function chooseFrom(
  razor: Razor,
  context: TaskContext,
  concept: Readonly<{ name: string; path: string; isNew: boolean }>,
  lists: readonly Shortlist[],
): Promise<readonly Shortlist[]> {
  const open = lists.filter((list) => list.options.length > roomIn(list));
  if (open.length === 0) return lists;
  const offers = Object.fromEntries(open.map((list) => [list.key, openingsIn(list).join("\n")]));
  const sources = new Set(
    open.flatMap(({ options }) => options.map(({ passage }) => passage.path)),
  );
  const choice = await razor.ask(context, {
    prompt: PROMPTS.excerpts,
    step: `excerpts ${hashJson(offers)}`,
    variables: {},
    data: { ...offers, concept: concept.name },
    notes: [...sources],
    ...(concept.isNew && { newNote: concept.path }),
    ...formOf(open),
    checksReferences: true,
    maxOutputTokens: 256 + estimateTokens(JSON.stringify(offers)),
  });
  return lists.map(({ options, ...list }) =>
    likeliestOf({
      ...list,
      options: options.filter(({ opening }) => choice[list.key]?.includes(opening) ?? true),
    }),
  );
}
