import type { Command } from "commander";
import type { CliWords } from "../../i18n/cli-words";
import type { Session } from "../../hosts/cli/session";

/** What a command has to say, for scripts and for people. */
export interface Report {
  readonly json: object;
  readonly lines: readonly string[];
  /** Causes and remedies, for stderr. Any makes the exit code 1. */
  readonly failures?: readonly string[];
}

export interface CommandTools {
  readonly program: Command;
  readonly words: CliWords;
  /** Makes a Commander action that opens the vault, runs `command` and prints its report. */
  readonly action: <Arguments extends unknown[]>(
    command: (session: Session, ...given: Arguments) => Report | Promise<Report>,
  ) => (...given: Arguments) => Promise<void>;
}
