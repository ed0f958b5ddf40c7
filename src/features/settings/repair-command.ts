import { UsageError } from "../../core/commands/command";
import { flag } from "../../core/commands/fields";
import { ProblemError } from "../../core/ports/problem";
import { commandsWith } from "../../workbench/command-table";
import { settingsWords } from "./words";

export const repairCommand = commandsWith(settingsWords)("repair", {
  input: { restore: flag, reset: flag },
  hasNoPreview: true,
  bearsDamage: true,
  async run({ restore, reset }, { razor: { repairs }, terminal, options, words }) {
    if (restore && reset) throw new UsageError(words.usage.notBoth("--restore", "--reset"));
    const say = words.budget.repair;
    const damage = await repairs.list();
    if (damage.length === 0) return { json: { damage, repaired: [] }, lines: [say.sound] };
    // A dry run's spending is the real one, so it only tells.
    if ((!restore && !reset) || options.dryRun) {
      const lines = damage.flatMap((one) => [
        words.problem(one.problem),
        `  ${say.restoring(one)}`,
        `  ${say.resetting(one)}`,
      ]);
      return { json: { damage, repaired: [] }, lines, failures: [settingsWords(words).repairHow] };
    }

    const remedy = restore ? "restore" : "reset";
    for (const one of damage)
      terminal.say(`${one.problem.path}: ${say[restore ? "restoring" : "resetting"](one)}`);
    if (reset && !(await terminal.confirm(words.questions.goOn, terminal.takesDefaults)))
      throw new ProblemError({ code: "cancelled" });
    await repairs.apply(remedy);
    const repaired = damage.map(({ problem }) => problem.path);
    return { json: { damage, repaired }, lines: repaired.map(say.done[remedy]) };
  },
});
