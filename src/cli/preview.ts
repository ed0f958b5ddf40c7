import type { Command } from "commander";
import type { CliWords } from "../i18n/cli-words";
import { consistencyWords } from "../i18n/consistency-words";
import type { Job } from "../queue/job";
import type { TaskRecord } from "../queue/task";
import type { Report } from "./command";
import { UsageError, type GlobalOptions } from "./options";
import { findNeighbours } from "./scanning";
import type { Session } from "./session";

/** Ends a command, under `--preview`, at the point where it would queue work. */
export class Previewed extends Error {
  constructor(private readonly preview: Report) {
    super("Previewed");
  }

  static readonly report = (error: unknown): Report => {
    if (error instanceof Previewed) return error.preview;
    throw error;
  };
}

/** These act without `startJob`, and would go ahead under `--preview`. */
const WITHOUT_PREVIEW = [
  "queue",
  "undo",
  "redo",
  "config",
  "prompt",
  "provider",
  "embeddings",
  "install",
];

export function refuseFalsePreviews(program: Command, words: CliWords): void {
  program.hook("preSubcommand", (_, command) => {
    if (program.opts<GlobalOptions>().preview && WITHOUT_PREVIEW.includes(command.name())) {
      throw new UsageError(words.usage.noPreview(command.name()));
    }
  });
}

/** Every command queues its work through this. */
export async function startJob(session: Session, job: Job): Promise<TaskRecord[]> {
  const { razor, options, words } = session;
  if (razor.jobs.isChecked(job)) await findNeighbours(session);
  if (!options.preview) return razor.jobs.start(job);
  const preview = await razor.jobs.preview(job);
  const { noModel, goesTo, thisComputer, inFull, byName } = words.preview;
  const { alsoChecked } = consistencyWords(words.language);
  const listed = (title: string, paths: readonly string[]): string[] =>
    paths.length === 0 ? [] : [title, ...paths.map((path) => `  ${path}`)];
  const lines = [
    ...preview.destinations.map(({ modelName, host, isLocal }) =>
      goesTo(modelName, isLocal ? thisComputer : host),
    ),
    ...(preview.check ? [alsoChecked(preview.check.destination.modelName)] : []),
    ...listed(inFull, preview.sentInFull),
    ...listed(byName, preview.sentByName),
  ];
  throw new Previewed({
    json: { tasks: [], ...preview },
    lines: lines.length > 0 ? lines : [noModel],
  });
}
