import { Option } from "commander";
import { ProblemError } from "../../../core/ports/problem";
import type { Remedy } from "../../../core/storage/repairable";
import type { CommandTools, Report } from "../../../core/commands/command";
import { assertNoPreview } from "../../../core/commands/preview";
import type { Session } from "../session";

export function addRepairCommand({ program, words, action }: CommandTools): void {
  const help = words.budget.cli;
  program
    .command("repair")
    .description(help.repair)
    .addOption(new Option("--restore", help.restore).conflicts("reset"))
    .option("--reset", help.reset)
    .action(action(repair));
}

async function repair(
  { razor: { repairs }, terminal, options, words }: Session,
  { restore, reset }: Partial<Record<Remedy, true>>,
): Promise<Report> {
  assertNoPreview(options, "repair", words);
  const { repair: say, cli } = words.budget;
  const damage = await repairs.list();
  if (damage.length === 0) return { json: { damage, repaired: [] }, lines: [say.sound] };
  // A dry run's spending is the real one, so it only tells.
  if ((!restore && !reset) || options.dryRun) {
    const lines = damage.flatMap((one) => [
      words.problem(one.problem),
      `  ${say.restoring(one)}`,
      `  ${say.resetting(one)}`,
    ]);
    return { json: { damage, repaired: [] }, lines, failures: [cli.repairHow] };
  }

  const remedy = restore ? "restore" : "reset";
  for (const one of damage)
    terminal.say(`${one.problem.path}: ${say[restore ? "restoring" : "resetting"](one)}`);
  if (reset && !(await terminal.confirm(cli.goOn, terminal.takesDefaults)))
    throw new ProblemError({ code: "cancelled" });
  await repairs.apply(remedy);
  const repaired = damage.map(({ problem }) => problem.path);
  return { json: { damage, repaired }, lines: repaired.map(say.done[remedy]) };
}
