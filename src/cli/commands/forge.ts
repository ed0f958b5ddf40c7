import type { CommandTools } from "../command";

export function addForgeCommands(_tools: CommandTools): void {
  return;
}
