import { problemOf, type Problem } from "../ports/problem";

/** What is wrong with a file, and what can be done about it. */
export interface Damage {
  readonly problem: Problem<"needs-repair">;
  readonly holds: "settings" | "device" | "spending";
  /** Whether there is a last good copy, with all that this device knows the file to have held. */
  readonly canRestore: boolean;
  /** How many of the rules that this device has seen a reset would give up. */
  readonly rulesLost: number;
}

export type Remedy = "restore" | "reset";

/** Files that hold privacy rules, caps or spending. One that is damaged stays, and stops all calls. */
export interface Repairable {
  /** Looks afresh. */
  damage(): Promise<Damage[]>;
  /** What it replaces is kept in `data/damaged/`. Does nothing to a file that is sound. */
  repair(path: string, remedy: Remedy): Promise<void>;
}

export function unlessDamage(error: unknown): void {
  if (problemOf(error).code !== "needs-repair") throw error;
}
