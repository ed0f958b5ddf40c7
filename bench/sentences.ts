// How sentences are told apart in XQuAD's translations of the same 240 paragraphs. It marks no sentence ends,
// so two things stand in: an answer seldom crosses one, and a translator mostly keeps their number.
import { readFileSync } from "node:fs";
import { sentencesOf } from "../src/core/notes/sentences";
import { hasPublicData, publicData } from "../test/support/public-data";

type Row = Readonly<{ id: string; text: string; note: string; answer: string }>;

const rowsOf = (language: string, kind: string): Row[] =>
  readFileSync(publicData("search", `xquad-${language}.${kind}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Row);

function measure(language: string): Record<string, number> {
  const [notes, english] = [rowsOf(language, "notes"), rowsOf("en", "notes")];
  const split = new Map(notes.map(({ id, text }) => [id, sentencesOf(text)]));
  const counts = [...split.values()].map(({ length }) => length);
  const questions = rowsOf(language, "questions");
  const isCut = ({ note, answer }: Row): boolean =>
    !split.get(note)?.some(({ text }) => text.includes(answer.trim()));
  return {
    sentences: counts.reduce((sum, count) => sum + count, 0),
    "paragraphs with as many as in English": english.filter(
      ({ text }, at) => sentencesOf(text).length === counts[at],
    ).length,
    answers: questions.length,
    "answers cut": questions.filter(isCut).length,
  };
}

if (hasPublicData)
  console.table(Object.fromEntries(["en", "de", "ru", "zh"].map((one) => [one, measure(one)])));
else console.log("The public data is absent.");
