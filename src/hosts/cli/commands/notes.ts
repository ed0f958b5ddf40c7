import { Option } from "commander";
import { DEFAULT_CHILD_LIMIT } from "../../../features/authoring/authoring";
import type { Branch } from "../../../features/authoring/concept-tree";
import { captionOf } from "../../../features/authoring/tree-canvas";
import { nameKey } from "../../../core/notes/names";
import { LIMITS } from "../../../core/ports/limits";
import type { Job } from "../../../core/queue/job";
import type { CommandTools, Report } from "../../../core/commands/command";
import { hunkNumbers } from "../../../core/commands/held-tasks";
import {
  findSources,
  readTextFile,
  sourceOption,
  findNote,
} from "../../../core/commands/note-arguments";
import { repeatable, UsageError, wholeNumber } from "../options";
import { startJob } from "../../../core/commands/preview";
import type { Session } from "../session";
import { reportTasks } from "../../../core/commands/task-report";
import { addAdoptCommand } from "./adopt";

type Guided = Readonly<{ guidance?: string }>;
type ReviseOptions = Readonly<{ section?: string; from?: string[]; text?: string }>;
type DeepenOptions = Guided &
  Readonly<{ limit?: number; only?: string[]; stub?: true; list?: true }>;

export function addNoteCommands(tools: CommandTools): void {
  const { program, words, action } = tools;
  const { help } = words;
  const define = program.command.bind(program);
  /** An action whose first argument names a note. */
  const onNote = <Rest extends unknown[]>(
    command: (session: Session, path: string, ...rest: Rest) => Promise<Report>,
  ): ((note: string, ...rest: Rest) => Promise<void>) =>
    action(async (session, note: string, ...rest: Rest) =>
      command(session, (await findNote(session, note)).path, ...rest),
    );

  define("generate <note>")
    .description(help.generate)
    .option("--guidance <text>", help.guidance)
    .action(
      onNote(async (session, path, { guidance }: Guided) =>
        runJob(session, await session.razor.editing.generate(path, guidance)),
      ),
    );
  define("revise <note> [instruction]")
    .description(help.revise)
    .option("--section <heading>", help.section)
    .addOption(sourceOption(words))
    .addOption(new Option("--text <file>", help.text).conflicts(["section", "from"]))
    .action(onNote(revise));
  define("deepen <note>")
    .description(help.deepen)
    .option(
      "--limit <n>",
      `${help.deepenLimit} (${DEFAULT_CHILD_LIMIT})`,
      wholeNumber(words, LIMITS.queuedTasks),
    )
    .option("--only <name>", help.deepenOnly, repeatable)
    .option("--guidance <text>", help.guidance)
    .option("--stub", help.stub)
    .option("--list", help.deepenList)
    .action(onNote(deepen));
  addAdoptCommand(tools);
  for (const name of ["promote", "demote"] as const) {
    define(`${name} <note>`)
      .description(help[name])
      .action(
        onNote(async (session, path) => runJob(session, await session.razor.editing[name](path))),
      );
  }
  define("tree <note>").description(help.tree).option("--list", help.treeList).action(onNote(tree));
}

const runJob = async (session: Session, job: Job): Promise<Report> =>
  reportTasks(session, await startJob(session, job));

async function revise(
  session: Session,
  path: string,
  instruction: string | undefined,
  { section, from, text }: ReviseOptions,
): Promise<Report> {
  const { editing } = session.razor;
  if (instruction === undefined && text !== undefined)
    return runJob(session, await editing.reviseTo(path, await readTextFile(session, text)));
  if (instruction === undefined || text !== undefined)
    throw new UsageError(session.words.usage.reviseHow);
  const sources = await findSources(session, from);
  return runJob(session, await editing.revise(path, { instruction, section, sources }));
}

async function deepen(session: Session, path: string, options: DeepenOptions): Promise<Report> {
  const { razor, terminal, words } = session;
  const children = await razor.authoring.children(path);
  const lines = children.map(
    ({ name, type, existing }, index) =>
      `${index + 1}. ${name} (${words.nodeType(type)}${existing ? `, ${words.exists}` : ""})`,
  );
  if (options.list) {
    const listed = children.map(({ name, type, existing }) => ({
      name,
      nodeType: type,
      path: existing?.path ?? null,
    }));
    return { json: { children: listed }, lines };
  }

  let names = options.only;
  const known = children.map(({ name }) => name);
  if (names?.some((name) => !known.map(nameKey).includes(nameKey(name)))) {
    throw new UsageError(words.usage.oneOf(known));
  }
  if (!names && terminal.isInteractive && children.some((child) => !child.existing)) {
    const answer = await terminal.text([...lines, words.questions.children].join("\n"), "all");
    const chosen = hunkNumbers(words)(answer);
    if (chosen !== "all" && chosen.some((position) => position >= known.length)) {
      throw new UsageError(words.usage.wholeNumber(known.length));
    }
    names = known.filter((_, position) => chosen === "all" || chosen.includes(position));
  }
  return runJob(
    session,
    await razor.authoring.deepen(path, { ...options, names, stubOnly: options.stub }),
  );
}

async function tree(session: Session, path: string, { list }: { list?: true }): Promise<Report> {
  const { razor, words } = session;
  const root = await razor.editing.treeOf(path);
  const outline = (branch: Branch): string[] => [
    `${branch.name}  ${captionOf(branch, words.language)}`.trimEnd(),
    ...branch.children.flatMap(outline).map((line) => `  ${line}`),
  ];
  if (list) return { json: { tree: root }, lines: outline(root) };

  const tasks = await razor.log.settle(await startJob(session, await razor.editing.drawTree(path)));
  const { json, failures } = await reportTasks(session, tasks);
  const canvas = tasks[0]?.paths[0] ?? null;
  const saved = canvas === null ? [] : [words.saved(canvas)];
  return { json: { ...json, tree: root, canvas }, lines: [...outline(root), ...saved], failures };
}
