import { problemOf } from "../core/ports/problem";
import type { Workbench } from "./workbench";

/** Runs something that has no place of its own to show a failure, and puts that in a notice. */
export function attempt({ shell, words }: Workbench, work: () => unknown): void {
  const run = async (): Promise<void> => {
    try {
      await work();
    } catch (error) {
      shell.notify(words.problem(problemOf(error)));
    }
  };
  void run();
}
