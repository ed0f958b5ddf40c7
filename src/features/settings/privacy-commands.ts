import * as z from "zod";
import type { Report } from "../../core/commands/command";
import type { Session } from "../../core/commands/session";
import type { Coverage } from "../../core/privacy/rule-book";
import type { Vocabulary } from "../../core/words/vocabulary";
import { commandsWith } from "../../workbench/command-table";
import { settingsWords } from "./words";

const command = commandsWith(settingsWords);

export const privacyCommands = [
  command("privacy", { run: (_, session) => showRules(session) }),
  command("privacy moved", {
    input: { old: z.string(), new: z.string() },
    args: ["old", "new"],
    hasNoPreview: true,
    run: (folders, session) => moveRules(session, folders.old, folders.new),
  }),
  command("privacy forget", {
    input: { folder: z.string() },
    args: ["folder"],
    hasNoPreview: true,
    run: ({ folder }, session) => moveRules(session, folder, null),
  }),
  command("privacy accept", {
    hasNoPreview: true,
    async run(_, session) {
      const { razor, words, terminal } = session;
      const fault = await razor.rules.fault();
      if (fault?.code === "excluded-match-moved") {
        await razor.rules.accept(fault);
        terminal.say(words.privacy.accepted(fault.filter, fault.moved));
      }
      return showRules(session);
    },
  }),
];

/** Each kind of rule, and beneath it how many notes each covers. */
export const coverageLines = (rules: readonly Coverage[], { privacy }: Vocabulary): string[] =>
  rules.flatMap(({ key, rule, notes }, place) => [
    ...(rules[place - 1]?.key === key ? [] : [privacy.kinds[key]]),
    `  ${privacy.covers(rule, notes)}`,
  ]);

async function showRules({ razor, words }: Session): Promise<Report> {
  const rules = await razor.rules.coverage();
  const fault = await razor.rules.fault();
  return {
    json: { rules },
    lines: rules.length > 0 || fault ? coverageLines(rules, words) : [words.privacy.none],
    failures: fault ? [words.problem(fault)] : [],
  };
}

/** Null removes them. A fault in another rule is told, but is no failure of this command. */
async function moveRules(session: Session, folder: string, to: string | null): Promise<Report> {
  await session.razor.rules.settle(folder, to);
  const { failures = [], ...report } = await showRules(session);
  for (const failure of failures) session.terminal.say(failure);
  return report;
}
