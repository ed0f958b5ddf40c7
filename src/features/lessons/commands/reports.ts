import type { Report } from "../../../core/commands/command";
import type { Session } from "../../../core/commands/session";
import type { Candidate } from "../candidate";
import { Corrections } from "../corrections";
import type { Lesson } from "../lesson-note";
import { Lessons } from "../lessons";
import { assessmentOf, headlineOf, lessonWords, whyQuestion, type LessonWords } from "../words";
import { isNarrow } from "../widen-task";
import { stillWaiting } from "./plan";

const widenHint = (narrow: number, words: LessonWords): string[] =>
  narrow > 0 ? [`${words.inbox.narrow(narrow)} ${words.terminal.toWiden}`] : [];

function describe(candidate: Candidate, mark: string, words: LessonWords): string[] {
  const { stage, at, signal, context } = candidate;
  const place = context.source ? `${context.source.path}:${context.source.line}` : context.taskId;
  const details = [
    [words.stages[stage], at.slice(0, 10), place].filter(Boolean).join(" · "),
    signal,
    ...assessmentOf(candidate, words),
  ];
  return [
    `${mark} ${headlineOf(candidate)}`,
    ...details.filter(Boolean).map((line) => `   ${line}`),
  ];
}

export async function showInbox(session: Session, withDropped = false): Promise<Report> {
  const { razor, words: all } = session;
  const words = lessonWords(all);
  const lessons = razor.get(Lessons);
  const { pending, dropped, malformed } = await lessons.inbox();
  const faults = malformed.map((problem) => ({ ...problem, message: all.problem(problem) }));
  const lines = pending.flatMap((candidate, place) => describe(candidate, `${place + 1}.`, words));
  lines.push(pending.length > 0 ? words.terminal.next : words.inbox.empty);
  if (dropped.length > 0)
    lines.push(words.inbox.dropped(dropped.length) + (withDropped ? "" : " (--dropped)"));
  if (withDropped) for (const candidate of dropped) lines.push(...describe(candidate, "-", words));
  for (const { message } of faults) lines.push(message);
  lines.push(...widenHint((await lessons.narrow()).length, words));
  lines.push(...(await stillWaiting(session)));
  return { json: { pending, dropped, malformed: faults }, lines };
}

export function listLessons(lessons: readonly Lesson[], words: LessonWords): Report {
  const active = lessons.filter(({ isActive }) => isActive).length;
  return {
    json: { lessons },
    lines: [
      ...lessons.map(
        (one) =>
          `${one.path}${one.isActive ? "" : ` (${words.terminal.deprecated})`}\n   ${one.whenToLoad}`,
      ),
      words.inbox.library(active, lessons.length - active),
      ...widenHint(lessons.filter(isNarrow).length, words),
    ],
  };
}

export async function reminders({ razor }: Session): Promise<string[]> {
  const words = lessonWords(razor.words);
  const question = whyQuestion(razor.get(Corrections).latest, words);
  const count = await razor
    .get(Lessons)
    .pendingCount()
    .catch(() => 0);
  return [
    ...(question ? [`${question} ${words.terminal.toExplain}`] : []),
    ...(count > 0 ? [`${words.inbox.waiting(count)} ${words.terminal.toList}`] : []),
  ];
}
