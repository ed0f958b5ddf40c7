import type { Rework } from "../../../app/checked-reviews";
import type { Language } from "../../../core/notes/node-types";
import { LIMITS } from "../../../core/ports/limits";
import type { ConsistencyReport, Warning } from "../report";
import { consistency as english } from "./en";
import { vocabularyFor } from "../../../core/words/vocabulary";
import { consistency as chinese } from "./zh";

export type ConsistencyWords = typeof english & {
  warning(warning: Warning): string;
  /** What to do about a report, failures first, each once. */
  actionsFor(report: ConsistencyReport): string[];
  /** A revision's instruction, followed by what its check found and the draft, as far as they fit. */
  instructionFor(rework: Rework): string;
};

const pathOf = (warning: Warning): string => ("path" in warning ? warning.path : "");

export function consistencyWords(language: Language): ConsistencyWords {
  const words = { en: english, zh: chinese }[language];
  const remedy = (warning: Warning): string =>
    warning.kind === "not-run" ? words.retry : words.remedies[warning.kind](pathOf(warning));
  return {
    ...words,
    warning: (warning) =>
      warning.kind === "not-run"
        ? words.notRun(vocabularyFor(language).problem(warning.problem))
        : words.warnings[warning.kind](pathOf(warning)),
    actionsFor: ({ checks }) => [
      ...new Set([
        ...checks.flatMap(({ id, findings }) =>
          findings.map(({ noteQuote, path }) => words.fixes[id](noteQuote, path)),
        ),
        ...checks.flatMap(({ warnings }) => warnings.map(remedy)),
      ]),
    ],
    instructionFor: ({ instruction, conflicts, draft }) =>
      [
        ...conflicts.map(({ noteQuote, otherQuote }) =>
          words.rework.conflict(noteQuote, otherQuote),
        ),
        ...(draft === "" ? [] : [`${words.rework.draft}\n${draft}`]),
      ].reduce((text, more) => {
        const longer = `${text}\n\n${more}`;
        return longer.length > LIMITS.typedCharacters ? text : longer;
      }, instruction),
  };
}
