import type { CommandTools } from "../command";
import { reportTasks } from "../task-report";

export function addNoteCommands({ program, words, action }: CommandTools): void {
  for (const name of ["generate", "promote", "demote"] as const) {
    program
      .command(`${name} <note>`)
      .description(words.help[name])
      .action(
        action(async (session, note: string) => {
          const { notes, authoring } = session.razor;
          const { path } = await notes.find(note);
          return reportTasks(session, await authoring[name](path));
        }),
      );
  }
}
