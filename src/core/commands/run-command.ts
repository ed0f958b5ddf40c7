import type { Razor } from "../engine/razor";
import type { Job } from "../queue/job";
import { commandWords } from "../words/vocabulary";
import { UsageError, type Command, type Report } from "./command";
import { describeField, readInput } from "./fields";
import { askingIfLocal } from "./locality";
import { statesChosenLocal } from "./run-profiles";
import type { Session } from "./session";
import { Previewed } from "./start-job";
import { runJob } from "./task-report";

type Input = Readonly<Record<string, unknown>>;

/** The input with each note that it names as a vault path, and each once. */
async function withNotesFound(
  { input: shape }: Command,
  input: Input,
  { razor: { catalog }, shell }: Pick<Session, "razor" | "shell">,
): Promise<Input> {
  const found: Record<string, unknown> = { ...input };
  for (const [key, schema] of Object.entries(shape)) {
    const { isNote, takesPdf, isList } = describeField(schema);
    if (!isNote || input[key] === undefined) continue;
    const paths = new Set<string>();
    for (const typed of [input[key]].flat() as string[]) {
      const name = shell?.note(typed) ?? typed;
      paths.add(takesPdf ? await catalog.findSource(name) : (await catalog.find(name)).path);
    }
    found[key] = isList ? [...paths] : [...paths][0];
  }
  return found;
}

/** The work that a command would queue for an input that a program or the palette gives. Null counts as left out. */
export async function jobOf(command: Command, given: Input, razor: Razor): Promise<Job> {
  if (!command.job) throw new TypeError(`${command.name} has no job of its own`);
  const present = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const input = readInput(command.input, present, commandWords(razor.words));
  return command.job(await withNotesFound(command, input, { razor, shell: null }), razor);
}

/** Runs a command on an input that `readInput` gave. */
export async function runCommand(
  command: Command,
  input: Input,
  session: Session,
): Promise<Report> {
  const { razor, options, words } = session;
  if (command.hasNoPreview && options.preview)
    throw new UsageError(words.usage.noPreview(command.name));
  if (!command.bearsDamage) await razor.repairs.assertSound();
  if (statesChosenLocal(options))
    razor.providers.stateLocalForThisRun(razor.providers.profileFor());
  const found = await withNotesFound(command, input, session);
  const run = async (): Promise<Report> => {
    if (command.run) return command.run(found, session);
    if (command.job) return runJob(session, await command.job(found, razor));
    throw new TypeError(`${command.name} is only a group of commands`);
  };
  const stopShowing = razor.subscribe((topic) => {
    const now = topic === "pdfs" && razor.pdfs.progress;
    if (now)
      session.terminal.showProgress(words.readingPdfs, now.share, `${now.done + 1} / ${now.total}`);
  });
  return askingIfLocal(session, run).catch(Previewed.report).finally(stopShowing);
}
