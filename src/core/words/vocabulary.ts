import type { Language, NodeType } from "../notes/node-types";
import { fieldsOf, typeInfo } from "../notes/schema";
import type { Problem } from "../ports/problem";
import type { TaskRecord } from "../queue/task";
import { problems as englishProblems } from "./en/problems";
import { terms as englishTerms } from "./en/terms";
import { problems as chineseProblems } from "./zh/problems";
import { terms as chineseTerms } from "./zh/terms";

const WORDS = {
  en: { terms: englishTerms, problems: englishProblems },
  zh: { terms: chineseTerms, problems: chineseProblems },
};

/** The words for the product's own things, in one language. */
export type Vocabulary = typeof englishTerms & {
  readonly language: Language;
  /** The cause, then the remedy. */
  problem(problem: Problem): string;
  task(task: Pick<TaskRecord, "taskType"> & Partial<Pick<TaskRecord, "action">>): string;
  nodeType(type: NodeType): string;
  /** A section's heading, by field key. */
  field(type: NodeType, key: string): string;
};

/** From a locale such as `zh_CN.UTF-8` or `zh-TW`. All that are not Chinese get English. */
export const languageOf = (locale: string): Language => (/^zh\b|^zh_/i.test(locale) ? "zh" : "en");

export function vocabularyFor(language: Language): Vocabulary {
  const { terms, problems } = WORDS[language];
  // A record from a later version may hold a code or task type that this one cannot word.
  const wordings = problems as Partial<Record<string, (problem: Problem) => string>>;
  const taskNames: Partial<Record<string, string>> = terms.tasks;
  return {
    ...terms,
    language,
    problem: (problem) => wordings[problem.code]?.(problem) ?? problem.code,
    task: ({ action, taskType }) => taskNames[action ?? taskType] ?? taskType,
    nodeType: (type) => typeInfo(type).name[language],
    field: (type, key) =>
      fieldsOf(type).find((field) => field.key === key)?.heading[language] ?? key,
  };
}
