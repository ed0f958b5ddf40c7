import { adoptionJob, type PlannedAdoption } from "../../../features/authoring/adoption-task";
import { isUnder, type Picked } from "../../../features/authoring/adoption-scope";
import { editorWords } from "../../../i18n/editor-words";
import { listOf } from "../../../core/words/format";
import { NODE_TYPES, type NodeType } from "../../../core/notes/node-types";
import { requiredText } from "../../../core/notes/typed-text";
import type { CommandTools, Report } from "../../../core/commands/command";
import { hunkNumbers } from "../../../core/commands/held-tasks";
import { findPaths, folderArgument } from "../../../core/commands/note-arguments";
import { choiceOption, repeatable, UsageError } from "../options";
import { startJob } from "../../../core/commands/preview";
import type { Session } from "../session";
import { reportTasks } from "../../../core/commands/task-report";

type AdoptOptions = Readonly<{ type?: NodeType; newId?: true; except?: string[] }>;

export function addAdoptCommand({ program, words, action }: CommandTools): void {
  const { help } = words;
  program
    .command("adopt <note...>")
    .description(help.adopt)
    .addOption(choiceOption(words, "--type <type>", help.adoptType, NODE_TYPES))
    .option("--except <note>", help.adoptExcept, repeatable)
    .option("--new-id", help.newId)
    .action(action(adopt));
}

/** A reference is a folder if any note lies in it, and otherwise must name a note. */
async function pickedBy(
  session: Session,
  references: readonly string[],
): Promise<Required<Picked>> {
  const all = (await session.razor.notes.index()).paths();
  // An unset shell variable must not pass for the whole vault.
  const isFolder = (reference: string): boolean => {
    const folder = folderArgument(session, requiredText(reference));
    return all.some((path) => isUnder(path, folder) && path.length > folder.length);
  };
  const named = references.filter((reference) => !isFolder(reference));
  return {
    notes: await findPaths(session, named),
    folders: references.filter(isFolder).map((folder) => folderArgument(session, folder)),
  };
}

async function askWhich(
  { terminal, words }: Session,
  notes: readonly PlannedAdoption[],
): Promise<PlannedAdoption[]> {
  const lines = notes.map(({ path }, index) => `${index + 1}. ${path}`);
  const answer = await terminal.text([...lines, words.questions.leaveOut].join("\n"), "none");
  const unwanted = hunkNumbers(words)(answer);
  if (unwanted === "all") return [];
  if (unwanted.some((position) => position >= notes.length)) {
    throw new UsageError(words.usage.wholeNumber(notes.length));
  }
  return notes.filter((_, position) => !unwanted.includes(position));
}

async function adopt(
  session: Session,
  references: string[],
  { type, newId, except = [] }: AdoptOptions,
): Promise<Report> {
  const { razor, terminal, words } = session;
  const [picked, unwanted] = [await pickedBy(session, references), await pickedBy(session, except)];
  const { leftOut, ...scope } = await razor.editing.adoptionScope(picked);
  const paths = scope.paths.filter(
    (path) => ![...unwanted.notes, ...unwanted.folders].some((place) => isUnder(path, place)),
  );
  const text = editorWords(words).adopt;
  for (const reason of new Set(leftOut.map((note) => note.reason))) {
    const theirs = leftOut.filter((note) => note.reason === reason).map(({ path }) => path);
    terminal.say(words.leftOut(text.reasons[reason], listOf(theirs)));
  }

  if (newId) {
    const tasks = await startJob(session, await razor.editing.renewId(...paths));
    const report = await reportTasks(session, tasks);
    return { ...report, json: { ...report.json, leftOut } };
  }
  const { notes, adopted, skipped } = await razor.editing.planAdoption(paths, type ?? null);
  const asks = terminal.isInteractive && picked.folders.length > 0 && notes.length > 0;
  const job = adoptionJob(asks ? await askWhich(session, notes) : notes);
  const index = await razor.notes.index();
  const existing = adopted.flatMap((path) => index.at(path) ?? []);
  const tasks = await startJob(session, job);
  const { failures = [], json, lines } = await reportTasks(session, tasks, existing);
  return {
    json: { ...json, leftOut },
    lines,
    failures: [...failures, ...skipped.map((problem) => words.problem(problem))],
  };
}
