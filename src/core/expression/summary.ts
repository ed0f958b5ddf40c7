import { inLanguage, translated, type Language } from "../ports/language";
import type { TraceEventType } from "../trace/events";
import { eventWordsEn } from "./event-words-en";
import { eventWordsZh } from "./event-words-zh";
import { templateFor } from "./narrative";
import { ranked } from "./salience";
import { inOrder, seal, type Evidence, type Placed, type Sealed, type Trace } from "./trace-view";

export type SummaryItem = Readonly<{ text: string; evidence: Evidence }>;

type Items = readonly SummaryItem[];

export type Summary = Sealed<
  "summary",
  { language: Language; level_0: Items; level_1: Items; level_2: Items }
>;

/** Bookkeeping, which only the deepest level shows. */
const NOT_STEPS: readonly TraceEventType[] = [
  "task_queued",
  "task_started",
  "cost_predicted",
  "reply_reused",
];

/** Steps that decide nothing. */
const NOT_DECISIONS: readonly TraceEventType[] = [...NOT_STEPS, "tool_call", "workflow_step"];

const eventWords = translated({ en: eventWordsEn, zh: eventWordsZh });

function sentenceFor({ type, payload }: Placed, language: Language): string {
  if (type === "governance_decision")
    return inLanguage(templateFor(payload.decision, payload.trigger).text, language);
  return (eventWords(language)[type] as (facts: typeof payload) => string)(payload);
}

/** Each level takes its most salient events, and tells them in the order in which they happened. */
export function summaryOf(trace: Trace, language: Language): Summary {
  const events = ranked(inOrder(trace));
  const level = (most: number, candidates: readonly Placed[]): Items =>
    candidates
      .slice(0, most)
      .sort((a, b) => a.position - b.position)
      .map((event) => ({ text: sentenceFor(event, language), evidence: event.evidence }));
  const without = (types: readonly TraceEventType[]): Placed[] =>
    events.filter(({ type }) => !types.includes(type));
  return seal("summary", {
    language,
    level_0: level(3, oneOfEachKind(without(NOT_DECISIONS))),
    level_1: level(10, without(NOT_STEPS)),
    level_2: level(50, events),
  });
}

/** Three retries would otherwise crowd out how the task ended. */
function oneOfEachKind(events: readonly Placed[]): Placed[] {
  const firsts = new Map<string, Placed>();
  for (const event of events) {
    const kind = event.type === "governance_decision" ? event.payload.decision : event.type;
    if (!firsts.has(kind)) firsts.set(kind, event);
  }
  return [...firsts.values()];
}
