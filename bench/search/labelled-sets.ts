import { readFileSync } from "node:fs";
import { publicData } from "../../test/support/public-data";

export const SETS = ["textbook", "xquad-en", "xquad-de", "xquad-ru", "xquad-zh", "xquad-th"];

export type SetNote = { path: string; text: string };
export type SetQuestion = { question: string; path: string };

const rowsOf = (name: string) =>
  readFileSync(publicData("search", `${name}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Each note is a file named after its title, in a folder of its own. */
export function labelledSet(name: string): { notes: SetNote[]; questions: SetQuestion[] } {
  const rows = rowsOf(`${name}.notes`);
  const paths = new Map<string, string>(
    rows.map(({ id, title }) => [id, `${id}/${title.replace(/[/\\:]/g, " ")}.md`]),
  );
  return {
    notes: rows.map(({ id, text }) => ({ path: paths.get(id)!, text })),
    questions: rowsOf(`${name}.questions`).map(({ question, note }) => ({
      question,
      path: paths.get(note)!,
    })),
  };
}

/** MRR@10. `find` gives the paths of notes, best first. */
export async function meanReciprocalRank(
  questions: readonly SetQuestion[],
  find: (question: string) => Promise<string[]> | string[],
): Promise<number> {
  let sum = 0;
  for (const { question, path } of questions) {
    const rank = (await find(question)).slice(0, 10).indexOf(path) + 1;
    if (rank > 0) sum += 1 / rank;
  }
  return sum / questions.length;
}
