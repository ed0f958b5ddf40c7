import * as z from "zod";
import { UsageError, type Report } from "../../core/commands/command";
import { CONTEXT_FIELDS } from "../../core/commands/context-fields";
import { flag, textField, wholeNumber } from "../../core/commands/fields";
import { chooseEmbeddings } from "../../core/commands/run-embeddings";
import { findFolder, shellOf, type Session } from "../../core/commands/session";
import { startJob } from "../../core/commands/start-job";
import { hinted, reportTasks, runJob } from "../../core/commands/task-report";
import { requiredText } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import type { SearchHit } from "../../core/search/vault-search";
import { commandsWith } from "../../workbench/command-table";
import { isAnswered, type VaultAnswer } from "./answer";
import { Answers } from "./answers";
import { assertSearchable, CLOSEST_HITS, DEFAULT_HITS, findNotes } from "./finding";
import { answerReport, hitLines, hitsJson, NO_ANSWER } from "./reports";
import { askMode } from "./ui/ask-mode";
import { searchMode } from "./ui/search-mode";
import { searchWords } from "./words";

const command = commandsWith(searchWords);

const MOST_HITS = 10_000;
/** A vault may hold hundreds of scans. */
const SKIPPED_SHOWN = 5;

const folderField = textField("folder").optional();

/** Checks the folder, and brings the index up to date with a progress bar. */
async function openFolder(session: Session, typed = ""): Promise<string> {
  const { razor, terminal, words } = session;
  const { cli } = searchWords(words);
  const folder = typed && findFolder(session, typed);
  await assertSearchable(razor, folder);
  // The app keeps its own choice of embeddings.
  if (session.shell) await chooseEmbeddings(session);
  const { skipped } = await razor.search.refresh({
    onProgress({ done, total }) {
      if (done < total) terminal.showProgress(cli.indexing, done / total);
    },
  });
  for (const { problem } of skipped.slice(0, SKIPPED_SHOWN))
    terminal.say(cli.skipped(words.problem(problem)));
  if (skipped.length > SKIPPED_SHOWN) terminal.say(cli.moreSkipped(skipped.length - SKIPPED_SHOWN));
  return folder;
}

async function queriesIn(session: Session, file: string): Promise<string[]> {
  const lines = (await shellOf(session).readText(file)).split(/\r\n?|\n/);
  return lines.filter((line) => line.trim() !== "").map(requiredText);
}

export const search = command("search", {
  input: {
    query: z.array(textField()).default([]),
    limit: wholeNumber(MOST_HITS).default(DEFAULT_HITS),
    in: folderField,
    each: textField("file").optional(),
  },
  args: ["query"],
  inApp: {
    name: "search",
    flags: { query: "query", limit: "limit", in: "in" },
    required: ["query"],
  },

  async run({ query, limit, in: typedFolder, each }, session) {
    const { razor, words } = session;
    if (query.length > 0 === (each !== undefined))
      throw new UsageError(searchWords(words).cli.queryOrFile);
    const queries =
      each === undefined ? [requiredText(query.join(" "))] : await queriesIn(session, each);
    const folder = await openFolder(session, typedFolder);
    const found: Readonly<{ query: string; hits: SearchHit[] }>[] = [];
    for (const one of queries)
      found.push({ query: one, hits: await findNotes(razor, one, folder, { limit }) });

    const results = found.map((one) => ({ query: one.query, hits: hitsJson(one.hits) }));
    const lines = found.flatMap((one) => {
      const own = hitLines(one.hits, one.query, words);
      return each === undefined ? own : [one.query, ...own.map((line) => `  ${line}`)];
    });
    const skipped = razor.search.skipped.map(({ path, problem }) => ({
      ...{ path, code: problem.code, message: words.problem(problem) },
    }));
    const json = each === undefined ? results[0] : { results };
    return { json: { ...json, ...(skipped.length > 0 && { skipped }) }, lines };
  },

  actions: {
    "search-notes": {
      on: "palette",
      icon: "search",
      run: ({ shell }) => shell.revealSidebar(searchMode.id),
    },
  },
});

/** What stands in for an answer. By words, so that nothing more is sent. */
async function closestTo(session: Session, question: string, folder: string): Promise<Report> {
  const options = { limit: CLOSEST_HITS, byWordsOnly: true };
  const hits = await findNotes(session.razor, question, folder, options);
  return { json: { hits: hitsJson(hits) }, lines: hitLines(hits, question, session.words) };
}

/** An answer, above the report of the tasks that gave or saved it. */
function withTasks(session: Session, answer: VaultAnswer, tasks: Report, save = false): Report {
  const { cli } = searchWords(session.words);
  const { json, lines } = answerReport(answer, session.words);
  const isKept = !save && isAnswered(answer) && !session.options.dryRun;
  const hints = [
    ...(isKept ? hinted(session, cli.toSave(answer.taskId)) : []),
    ...(save && !isAnswered(answer) ? [cli.notSaved] : []),
  ];
  return {
    json: { ...tasks.json, ...json },
    lines: [...lines, "", ...tasks.lines, ...hints],
    failures: tasks.failures,
  };
}

export const ask = command("ask", {
  input: {
    question: z.array(textField()).min(1),
    in: folderField,
    without: CONTEXT_FIELDS.without,
    save: flag,
  },
  args: ["question"],
  inApp: { name: "ask", flags: { question: "question", in: "in", save: "save" }, waits: true },
  job: ({ question, in: folder, ...options }, razor) =>
    razor.get(Answers).ask(question.join(" "), { folder, ...options }),

  async run({ question: typed, in: typedFolder, without, save }, session) {
    const { razor, terminal, words } = session;
    const answers = razor.get(Answers);
    const say = searchWords(words);
    const question = requiredText(typed.join(" "));
    const folder = await openFolder(session, typedFolder);
    if (!answers.hasModel) {
      const { json, lines } = await closestTo(session, question, folder);
      for (const hint of hinted(session, say.cli.chooseModel)) terminal.say(hint);
      return {
        json: { tasks: [], ...NO_ANSWER, answer: say.ask.needsModel, outcome: "no-model", ...json },
        lines: [say.ask.needsModel, ...lines],
        failures: save ? [say.cli.notSaved] : [],
      };
    }
    const queued = await startJob(session, await answers.ask(question, { folder, without, save }));
    const tasks = await reportTasks(session, queued);
    const answer = queued[0] && (await answers.answerOf(queued[0].taskId));
    if (!answer) return { ...tasks, json: { ...tasks.json, ...NO_ANSWER } };
    return withTasks(session, answer, tasks, save);
  },

  actions: {
    "ask-notes": {
      on: "palette",
      icon: "message-circle-question",
      run: ({ shell }) => shell.revealSidebar(askMode.id),
    },
  },
});

export const answer = command("answer", {
  input: { task: textField("id"), save: flag },
  args: ["task"],
  async run({ task, save }, session) {
    const answers = session.razor.get(Answers);
    const [{ taskId } = { taskId: task }] = await session.razor.log.tasksOf(task);
    const given = await answers.answerOf(taskId);
    if (!given) throw new ProblemError({ code: "not-an-answer", taskId: task });
    const nothing = { json: { tasks: [] }, lines: [] };
    return withTasks(
      session,
      given,
      save ? await runJob(session, answers.save(given)) : nothing,
      save,
    );
  },
});
