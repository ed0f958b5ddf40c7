import type { Razor } from "../../core/engine/razor";
import type { Room } from "../../core/models/attempt";
import { languageName } from "../../core/ports/language-tag";
import { problemOf, type ProblemCode } from "../../core/ports/problem";
import type { Question } from "../../core/queue/question";
import type { TaskContext } from "../../core/queue/task-handler";
import type { TraceEvent } from "../../core/trace/events";

/** Each is asked in the language of the notes. */
export type ForgeQuestion<Reply> = Omit<Question<Reply>, "variables">;

/** `no-room`: the prompt is too large. `no-tokens`: its worst case is more than is left to spend. */
type Fault = "no-room" | "no-tokens" | "timeout" | "unusable-reply";

/** What a call took, whatever came of it. */
type Cost = Readonly<{ tokens: number; ms: number }>;

/** A reply that has `errors` is a last resort. */
export type MeteredAnswer<Reply> = Cost &
  Readonly<{ errors?: readonly string[] } & ({ reply: Reply } | { fault: Fault })>;

/** The faults that belong to the design or the model. Any other stops the task, as usual. */
const FAULTS: Partial<Record<ProblemCode, Fault>> = {
  "prompt-too-long": "no-room",
  "out-of-tokens": "no-tokens",
  "invalid-reply": "unusable-reply",
  "reply-cut-short": "unusable-reply",
  "reasoning-only": "unusable-reply",
  "model-refused": "unusable-reply",
};

function costOf(events: readonly TraceEvent[]): Cost {
  const calls = events.flatMap(({ type, payload }) => (type === "agent_report" ? payload : []));
  return {
    tokens: calls.reduce((sum, { charge }) => sum + (charge?.tokens ?? 0), 0),
    ms: calls.reduce((sum, { durationMs }) => sum + durationMs, 0),
  };
}

const isAnswered = ({ type, payload }: TraceEvent): boolean =>
  type === "agent_report" && (payload.outcome === "valid" || payload.outcome in FAULTS);

/** One call that keeps within `room`. A fault is saved like a reply, so that a restart neither pays again nor forgets the cost. */
function askWithin<Reply>(
  razor: Razor,
  context: TaskContext,
  question: ForgeQuestion<Reply>,
  room: Room,
): Promise<MeteredAnswer<Reply>> {
  return context.once(`cost of ${question.step}`, async () => {
    const first = context.events.length;
    // Calls that were lost since the last answer may have been billed, and no saved step counts them.
    const lost = costOf(context.events.slice(context.events.findLastIndex(isAnswered) + 1)).tokens;
    const cost = (): Cost => {
      const { tokens, ms } = costOf(context.events.slice(first));
      return { tokens: tokens + lost, ms };
    };
    const left = { ...room, tokens: room.tokens - lost };
    const variables = { language: languageName(razor.noteLanguage) };
    const refusal: { errors?: readonly string[] } = {};
    const onRefused = (errors: readonly string[]): void => void (refusal.errors = errors);
    try {
      const asked = { ...question, variables, maxAttempts: 1, room: left, onRefused };
      return { reply: await razor.ask(context, asked), ...refusal, ...cost() };
    } catch (error) {
      const problem = problemOf(error);
      const isOurLimit = problem.code === "timed-out" && problem.seconds === room.seconds;
      const fault = isOurLimit ? "timeout" : FAULTS[problem.code];
      if (!fault) throw error;
      const unparsed = problem.code === "invalid-reply" && { errors: problem.errors };
      return { fault, ...unparsed, ...refusal, ...cost() };
    }
  });
}

/** The same, with a second try at an unusable reply while there is room for one. */
export async function askTwiceWithin<Reply>(
  ...[razor, context, question, room]: Parameters<typeof askWithin<Reply>>
): Promise<MeteredAnswer<Reply>> {
  const first = await askWithin(razor, context, { ...question, isAskedAgain: true }, room);
  if ("fault" in first ? first.fault !== "unusable-reply" : !first.errors) return first;
  const left = {
    tokens: room.tokens - first.tokens,
    size: room.size && room.size - first.tokens,
    seconds: room.seconds && room.seconds - first.ms / 1000,
  };
  if ((left.seconds ?? 1) <= 0) return first;
  const again = {
    ...question,
    step: `${question.step}, again`,
    maxOutputTokens: 2 * question.maxOutputTokens,
    refusedFor: first.errors,
  };
  const second = await askWithin(razor, context, again, left);
  const cost = { tokens: first.tokens + second.tokens, ms: first.ms + second.ms };
  const isFirstBetter =
    "fault" in second && ("reply" in first || ["no-room", "no-tokens"].includes(second.fault));
  return { ...(isFirstBetter ? first : second), ...cost };
}
