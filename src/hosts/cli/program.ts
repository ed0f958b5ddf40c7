import { parseArgs } from "node:util";
import { Command, CommanderError } from "commander";
import manifest from "../../../manifest.json";
import { cliWords, type CliWords } from "../../i18n/cli-words";
import { languageOf } from "../../core/words/vocabulary";
import { withoutKeys } from "../../core/models/address";
import { problemOf } from "../../core/ports/problem";
import type { Caller } from "./caller";
import type { CommandTools, Report } from "../../core/commands/command";
import { addBudgetCommands } from "./commands/budget";
import { addCheckCommands } from "./commands/check";
import { addCreateCommand } from "./commands/create";
import { addDuplicateCommands } from "./commands/duplicates";
import { addEmbeddingCommands } from "./commands/embeddings";
import { addForgeCommand } from "./commands/forge";
import { addHistoryCommands } from "./commands/history";
import { addInstallCommand } from "./commands/install";
import { addLessonCommands } from "./commands/lessons";
import { addNoteCommands } from "./commands/notes";
import { addPrivacyCommands } from "./commands/privacy";
import { addProviderCommands } from "./commands/provider";
import { addQueueCommands } from "./commands/queue";
import { addRepairCommand } from "./commands/repair";
import { addReportCommands } from "./commands/reports";
import { addSettingsCommands } from "./commands/settings";
import { addStatusCommand } from "./commands/status";
import { addVerifyCommand } from "./commands/verify";
import { addWorkflowCommands } from "./commands/workflows";
import { diffOf } from "../../core/commands/diffs";
import { askingIfLocal } from "../../core/commands/locality";
import { addGlobalOptions, UsageError, type GlobalOptions } from "./options";
import { addEstimateCommand, Previewed, refuseFalsePreviews } from "../../core/commands/preview";
import { Session } from "./session";
import { explain } from "../../core/commands/task-report";
import { printable } from "./terminal";
import { guardInnerVaults } from "./vault-location";

const EXIT = { done: 0, failed: 1, usage: 2, SIGINT: 130, SIGTERM: 143 } as const;

const COMMANDS = [
  addCreateCommand,
  addNoteCommands,
  addDuplicateCommands,
  addVerifyCommand,
  addCheckCommands,
  addLessonCommands,
  addForgeCommand,
  addWorkflowCommands,
  addQueueCommands,
  addHistoryCommands,
  addReportCommands,
  addBudgetCommands,
  addStatusCommand,
  addProviderCommands,
  addEmbeddingCommands,
  addSettingsCommands,
  addPrivacyCommands,
  addRepairCommand,
  addInstallCommand,
];

/** These go by no privacy rule or cap, or leave that to each task, so they work while one needs repair. */
const BEAR_DAMAGE = [
  "repair",
  "status",
  "history",
  "undo",
  "redo",
  "queue",
  "explain",
  "export",
  "compare",
  "install",
];

/** Runs one command line, and returns its exit code. */
export async function run(args: string[], caller: Caller): Promise<number> {
  // Needed before Commander parses: for its help, and to report its errors.
  const { lang, json } = parseArgs({
    args,
    strict: false,
    options: { lang: { type: "string" } },
  }).values;
  const { LC_ALL, LC_MESSAGES, LANG } = caller.env;
  const locale = [lang, LC_ALL, LC_MESSAGES, LANG, Intl.DateTimeFormat().resolvedOptions().locale];
  const words = cliWords(languageOf(String(locale.find(Boolean))));

  let exitCode: number = EXIT.done;
  const finish = (report: Report, failedCode: number): void => {
    print(report, json === true, caller);
    if (report.failures?.length) exitCode = failedCode;
  };
  const program = defineProgram(words, (report) => finish(report, EXIT.failed), caller);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
    const isUsage = error instanceof CommanderError || error instanceof UsageError;
    const problem = isUsage ? { code: "usage" } : problemOf(error);
    const message = isUsage ? withoutKeys(error.message) : explain(problemOf(error), words);
    // Commander has printed its own message.
    const failures = error instanceof CommanderError ? [""] : [message];
    const report = { json: { tasks: [], error: { ...problem, message } }, lines: [], failures };
    finish(report, isUsage ? EXIT.usage : EXIT.failed);
  }
  return exitCode;
}

export function defineProgram(
  words: CliWords,
  onReport: (report: Report) => void,
  caller: Caller,
): Command {
  const { help } = words;
  const program = new Command(manifest.id)
    .description(help.program)
    .version(manifest.version, "-V, --version", help.version)
    .helpOption("-h, --help", help.help)
    .helpCommand(false)
    .configureHelp({
      showGlobalOptions: true,
      styleTitle: (title) => help.headings[title] ?? title,
    })
    .addHelpText("after", help.exitCodes)
    .configureOutput({
      writeOut: (text) => caller.stdout.write(text),
      writeErr: (text) => caller.stderr.write(text),
      outputError: (text, write) => write(withoutKeys(text)),
    })
    .exitOverride();
  addGlobalOptions(program, words);
  refuseFalsePreviews(program, words);
  guardInnerVaults(program, words, caller);

  let bearsDamage = false;
  program.hook("preSubcommand", (_, command) => {
    bearsDamage = BEAR_DAMAGE.includes(command.name());
  });

  const action: CommandTools["action"] =
    (command) =>
    async (...given) => {
      const session = new Session(program.opts<GlobalOptions>(), words, caller);
      for (const signal of ["SIGINT", "SIGTERM"] as const) {
        caller.once(signal, () => void session.close().finally(() => caller.exit(EXIT[signal])));
      }
      // Closing comes first: if it fails, its error is the one report.
      const report = await session
        .open(bearsDamage)
        .then(() => askingIfLocal(session, async () => command(session, ...given)))
        .catch(Previewed.report)
        .finally(() => session.close());
      onReport(withDryRun(report, session));
    };
  for (const addCommands of COMMANDS) addCommands({ program, words, action });
  addEstimateCommand(program, words, () => defineProgram(words, onReport, caller));
  return program;
}

function withDryRun(report: Report, session: Session): Report {
  const changes = session.dryRunChanges();
  if (!changes) return report;
  const diff = diffOf(changes);
  return {
    ...report,
    json: { ...report.json, dryRun: true, diff },
    lines: [...(diff === "" ? report.lines : [diff]), session.words.dryRun],
  };
}

function print({ json, lines, failures = [] }: Report, asJson: boolean, caller: Caller): void {
  const asText = (texts: readonly string[]): string =>
    texts.map((text) => `${printable(text)}\n`).join("");
  caller.stdout.write(asJson ? `${JSON.stringify(json, null, 2)}\n` : asText(lines));
  caller.stderr.write(asText(failures.filter(Boolean)));
}
