import { fileChanges } from "../../core/changes/change-set";
import { takingFrom } from "../../core/changes/file-modes";
import { footnotesFor } from "../../core/engine/ask-citing";
import type { Razor } from "../../core/engine/razor";
import { freePath } from "../../core/notes/free-path";
import { setProperties } from "../../core/notes/frontmatter";
import { inertLine, inertProperty } from "../../core/notes/inert-text";
import { addLinks } from "../../core/notes/link-property";
import { tidyName, toFileName } from "../../core/notes/names";
import { languageOfText } from "../../core/notes/note-language";
import { ANSWER_PROPERTY } from "../../core/notes/saved-answer";
import { nearestLanguage } from "../../core/ports/language-tag";
import { ProblemError } from "../../core/ports/problem";
import { joinPath } from "../../core/ports/vault";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { answerSchema, citedNotes, type VaultAnswer } from "./answer";
import { caveatsOf } from "./words/caveats";

export const ANSWER_NOTE = "AnswerNote";

export const labelOf = (question: string): string =>
  Array.from(tidyName(question)).slice(0, 120).join("");

export const saveRequest = (answer: VaultAnswer): TaskRequest => ({
  taskType: ANSWER_NOTE,
  label: labelOf(answer.question),
  targetId: `answer-${answer.taskId}`,
  payload: answer,
});

/** The statements as one paragraph of inert Markdown, each followed by its marks. */
export const answerMarkdown = (answer: VaultAnswer, markOf: (cite: number) => string): string =>
  answer.statements
    .map(({ text, cites }) => inertLine(text) + cites.map(markOf).join(""))
    .join(" ");

const markOf = (cite: number): string => `[^q${cite}]`;

/** Links to every note that the model saw, cited or not, since those links are what keeps the answer as private as they are. */
async function noteText(razor: Razor, path: string, answer: VaultAnswer): Promise<string> {
  const footnotes = await footnotesFor(razor, path, "");
  const citations = answer.citations.map((source, at) => ({ ...source, mark: markOf(at + 1) }));
  const said = [answer.question, ...answer.statements.map(({ text }) => text)].join(" ");
  const language = nearestLanguage(languageOfText(said, razor.noteLanguage));
  const paragraphs = [
    await footnotes.mark(answerMarkdown(answer, markOf), citations),
    ...caveatsOf(answer, language).map((caveat) => `*${caveat}*`),
  ];
  const bare = setProperties(path, footnotes.addTo(`${paragraphs.join("\n\n")}\n`), {
    question: inertProperty(answer.question),
    [ANSWER_PROPERTY]: answer.taskId,
  });
  const index = await razor.catalog.index();
  const cited = citedNotes(answer);
  const others = answer.consulted.filter((other) => !cited.includes(other));
  const text = addLinks(index, { path, text: bare }, "sources", cited);
  return others.length > 0 ? addLinks(index, { path, text }, "consulted", others) : text;
}

/** Saves an answer as a new note. An earlier one is never replaced. */
export const answerNoteTask = (razor: Razor): TaskHandler<VaultAnswer> => ({
  taskType: ANSWER_NOTE,
  payload: answerSchema,
  needs: [],

  async run(answer) {
    const { vault, catalog, settings } = razor;
    const index = await catalog.index();
    // A link to where a note once was would not tell what is private now.
    const gone = answer.consulted.find((path) => !index.has(path));
    if (gone !== undefined) throw new ProblemError({ code: "answer-outdated", path: gone });
    const name = toFileName(answer.question.replace(/[?？؟.。۔\s]+$/, ""));
    const path = await freePath(vault, joinPath(settings.current.answers.folder, `${name}.md`));
    const edit = { path, before: null, after: await noteText(razor, path, answer) };
    return { changes: fileChanges(await takingFrom(vault, answer.consulted, edit)) };
  },
});
