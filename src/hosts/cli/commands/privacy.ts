import { privacyWords } from "../../../i18n/privacy-words";
import type { Coverage } from "../../../core/privacy/rule-book";
import type { CommandTools, Report } from "../../../core/commands/command";
import type { Session } from "../session";

export function addPrivacyCommands({ program, words, action }: CommandTools): void {
  const { help } = privacyWords(words);
  const privacy = program.command("privacy").description(help.privacy).action(action(show));
  privacy
    .command("moved <old> <new>")
    .description(help.moved)
    .action(action((session, from: string, to: string) => settle(session, from, to)));
  privacy
    .command("forget <folder>")
    .description(help.forget)
    .action(action((session, folder: string) => settle(session, folder, null)));
}

/** Each kind of rule, and beneath it how many notes each covers. */
export function coverageLines({ words }: Session, rules: readonly Coverage[]): string[] {
  const say = privacyWords(words);
  return rules.flatMap(({ key, rule, notes }, place) => [
    ...(rules[place - 1]?.key === key ? [] : [say.kinds[key]]),
    `  ${say.covers(rule, notes)}`,
  ]);
}

async function show(session: Session): Promise<Report> {
  const { razor, words } = session;
  const rules = await razor.privacy.coverage();
  const fault = await razor.privacy.fault();
  return {
    json: { rules },
    lines: rules.length > 0 || fault ? coverageLines(session, rules) : [privacyWords(words).none],
    failures: fault ? [words.problem(fault)] : [],
  };
}

async function settle(session: Session, folder: string, to: string | null): Promise<Report> {
  await session.razor.privacy.settle(folder, to);
  const { failures = [], ...report } = await show(session);
  for (const failure of failures) session.terminal.say(failure);
  return report;
}
