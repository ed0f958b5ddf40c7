import type { CommandTools } from "../command";

export function addLessonCommands(_tools: CommandTools): void {
  return;
}
