import { counted } from "../../../core/words/format";

export const en = {
  commands: { status: { about: "show the vault's health" } },
  notes: (notes: number, nodes: number) => `${counted(notes, "note")}, ${nodes} of them typed`,
  inUse: (name: string) => `In use: ${name}`,
  queue: (tasks: number) => `${counted(tasks, "task")} in the queue`,
  stubs: "Stubs without a body",
  outOfSchema: "Notes that lack sections",
  faults: "Notes that need a look",
  held: "Held tasks",
  damagedFiles: "Damaged files that were set aside",
  more: (count: number) => `and ${count} more (see --json)`,
};
