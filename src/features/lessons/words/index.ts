import { noteNameOf } from "../../../core/notes/names";
import { translated } from "../../../core/ports/language";
import type { Assessment, Candidate } from "../candidate";
import type { ChangeReport } from "../deposit-task";
import type { Incident } from "../incidents";
import { en } from "./en";
import { zh } from "./zh";

export type LessonWords = typeof en;

export const lessonWords = translated({ en, zh });

export const headlineOf = ({ decision, solution, signal, trigger }: Candidate): string =>
  decision || solution || signal || trigger || "…";

/** The recommendation with its benefit, then the reasons. A model's assessment replaces the first stage's. */
export function assessmentOf(
  { evaluation, review }: Candidate,
  words: LessonWords,
): [string, string] {
  const { missing, judgment, reusability, carrier } = review ?? evaluation;
  const { grades } = words;
  const reasons = [
    review?.reason,
    missing.length === 0
      ? words.complete
      : words.lacks(missing.map((part) => words.coreParts[part])),
    words.scores(
      grades[judgment],
      grades[reusability.time],
      grades[reusability.topics],
      grades[reusability.abstraction],
    ),
  ];
  return [
    `${words.carriers[carrier]} · ${review?.benefit ?? words.benefits[carrier]}`,
    reasons.filter(Boolean).join(" "),
  ];
}

/** The second stage's opinion, as a plan shows it. */
export const opinionOf = ({ carrier, reason }: Assessment, words: LessonWords): string =>
  words.plan.assessed(words.carriers[carrier], reason);

export const changeLine = (
  { change, title, path }: ChangeReport[number],
  words: LessonWords,
): string => words.plan.changes[change](path === "" ? title : noteNameOf(path));

/** Null for an incident that the user is not asked about. */
export const whyQuestion = (incident: Incident | null, { why }: LessonWords): string | null =>
  (incident && why.questions[incident.kind]?.(incident.subject)) ?? null;
