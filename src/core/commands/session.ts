import type { Razor } from "../engine/razor";
import type { NoteEntry } from "../notes/note-index";
import type { DataFiles } from "../ports/data-files";
import type { OutsideFile } from "../ports/outside-file";
import type { Review } from "../queue/reviews";
import type { TaskRecord } from "../queue/task";
import type { CommandWords } from "../words/vocabulary";
import { UsageError } from "./command";
import type { RunOptions } from "./run-options";

/** The user, as a command meets them. Where nobody can answer, a question is a `UsageError`. */
export interface Terminal {
  readonly isInteractive: boolean;
  /** Whether every question takes its default. */
  readonly takesDefaults: boolean;
  say(text: string): void;
  /** `share` runs from 0 to 1. */
  showProgress(stage: string, share: number, detail?: string): void;
  /** Fails now, before anything is spent, if a question to come could not be answered. */
  assertAnswerable(question: string): void;
  confirm(question: string, byDefault: boolean): Promise<boolean>;
  /** The first choice is the default. */
  choose<Value>(question: string, choices: readonly (readonly [Value, string])[]): Promise<Value>;
  text(question: string, byDefault: string): Promise<string>;
}

export type OutsidePlace = Readonly<{
  isFolder: boolean;
  /** A link may lead back into the vault, and is then given as that path. */
  files: readonly (OutsideFile | Readonly<{ path: string }>)[];
}>;

/** Paths as they are typed in a shell, from its working folder. */
export interface ShellPaths {
  readonly vaultRoot: string;
  readonly pluginDir: string;
  /** The vault path that is meant or, for a name, that name. */
  note(typed: string): string;
  folder(typed: string): string;
  /** The parts joined into a full path on the disk. The methods below take one of those too. */
  onDisk(...typed: string[]): string;
  isFile(typed: string): boolean;
  /** The vault path of what lies there, or else the files there, a folder's at any depth. Null when nothing does. */
  locate(typed: string): Promise<string | OutsidePlace | null>;
  readText(typed: string): Promise<string>;
  openFolder(typed: string): DataFiles;
}

/** One run of a command, in any host. */
export interface Session {
  readonly razor: Razor;
  readonly words: CommandWords;
  readonly options: RunOptions;
  readonly terminal: Terminal;
  /** Null inside the app, which has no working folder. */
  readonly shell: ShellPaths | null;
  /** Whether the command lasts until its tasks have ended. The app goes on with them by itself. */
  readonly waits: boolean;
}

/** A part of `status`, shown when it has items. */
export type StatusSection = Readonly<{ title: string; items: readonly string[]; json: object }>;

declare module "../engine/hooks" {
  interface Hooks {
    /** The `scan` hook with this run's embeddings and a progress bar. Gives the command's `failures`. */
    scanInSession: (session: Session) => Promise<readonly string[]>;
    describeCheck: (session: Session, review: Review) => Promise<string[]>;
    /** Puts a held proposal's check to a person. Null goes on to the review; else the tasks that take its place. */
    answerCheck: (session: Session, review: Review) => Promise<TaskRecord[] | null>;
    /** Puts a body that repeats a note to a person. Gives the tasks that carry out their answer. */
    answerDuplicate: (session: Session, task: TaskRecord) => Promise<TaskRecord[]>;
    /** After a command at a shell wrote these files. Its faults must fail nothing. */
    afterWrites: (session: Session, paths: ReadonlySet<string>) => Promise<void>;
    /** Lines to end a report of tasks with. */
    reminders: (session: Session, tasks: readonly TaskRecord[]) => Promise<string[]>;
    status: (session: Session) => Promise<StatusSection>;
  }
}

/** For a command that reads or writes outside the vault. */
export function shellOf({ shell, words }: Session): ShellPaths {
  if (!shell) throw new UsageError(words.usage.terminalOnly);
  return shell;
}

/** A note given by a path from the working folder, by its path in the vault, or by name. */
export const findNote = ({ razor, shell }: Session, typed: string): Promise<NoteEntry> =>
  razor.catalog.find(shell?.note(typed) ?? typed);

/** A folder as a shell completes it, such as `./Notes/`, as a vault path. */
export const findFolder = ({ shell }: Session, typed: string): string =>
  shell?.folder(typed) ?? typed;
