import type { Report } from "../../core/commands/command";
import type { SearchHit } from "../../core/search/vault-search";
import { listOf } from "../../core/words/format";
import type { Vocabulary } from "../../core/words/vocabulary";
import { isAnswered, type VaultAnswer } from "./answer";
import { answerMarkdown } from "./answer-note";
import { excerptOf, sectionOf, type HitPlace } from "./finding";
import { searchWords } from "./words";
import { caveatsOf } from "./words/caveats";

export const NO_ANSWER = { answered: false, answer: "", citations: [] };

const withSection = (start: string, place: HitPlace, words: Vocabulary): string =>
  [start, sectionOf(place, words)].filter(Boolean).join(" › ");

export const hitsJson = (hits: readonly SearchHit[]): object[] =>
  hits.map(({ path, heading, page, line, text, score }) => ({
    ...{ path, heading, page, line },
    ...{ text, score },
  }));

/** `path:line` is what a terminal or an editor can open. */
export function hitLines(hits: readonly SearchHit[], query: string, words: Vocabulary): string[] {
  if (hits.length === 0) return [searchWords(words).search.nothing];
  return hits.flatMap((hit) => [
    withSection(hit.page === null ? `${hit.path}:${hit.line}` : hit.path, hit, words),
    ...(hit.text === "" ? [] : [`  ${excerptOf(hit.text, query)}`]),
  ]);
}

const numbered = (cite: number): string => `[${cite}]`;

export function answerReport(answer: VaultAnswer, words: Vocabulary): Report {
  const { statements, citations, consulted } = answer;
  const caveats = caveatsOf(answer, words.language);
  const answered = isAnswered(answer);
  const text = answered
    ? answerMarkdown(answer, (cite) => ` ${numbered(cite)}`)
    : caveats.join(" ");
  const json = { answered, answer: text, ...answer };
  if (!answered) {
    const read = consulted.length > 0 ? [searchWords(words).cli.consulted(listOf(consulted))] : [];
    return { json, lines: [...caveats, ...read] };
  }
  const lines = [
    ...statements.map((one) => `${one.text} ${one.cites.map(numbered).join("")}`),
    ...caveats,
    "",
    ...citations.flatMap((source, at) => [
      withSection(`${numbered(at + 1)} ${source.path}`, source, words),
      `    “${source.quote}”`,
    ]),
  ];
  return { json, lines };
}
