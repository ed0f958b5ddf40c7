import type * as z from "zod";
import type { Command, Help } from "../core/commands/command";
import type { NoteStatus } from "../core/engine/note-status";
import type { Picked } from "../core/engine/picked";
import type { Translated } from "../core/ports/language";
import type { Vocabulary } from "../core/words/vocabulary";
import type { Workbench } from "./workbench";

export type Work = () => unknown;

/** Where the cursor is in a note that is being edited. */
export type Cursor = Readonly<{ section: string | null; hasSelection: boolean }>;

/** The note that an action is for. */
export interface NoteTarget {
  readonly status: NoteStatus;
  /** Those that are valid now, the most pressing first. */
  readonly actions: readonly Action<NoteOffer>[];
  /** Asked when the action runs. Undefined unless the note is being edited. */
  readonly cursor?: () => Cursor | undefined;
}

export interface EditorTarget {
  /** Null until the note has been read. */
  readonly note: NoteTarget | null;
  /** Trimmed. */
  readonly selection: string;
  /** The target of the link under the cursor, if it reaches no note. */
  readonly unresolvedLink: () => string | undefined;
  /** On lines of its own below the cursor, which then stands at `cursorAt` within it. */
  readonly insert: (text: string, cursorAt: number) => void;
}

/** In the palette. Without `run`, it starts the command's job. */
export interface PaletteOffer {
  readonly on: "palette";
  readonly when?: (workbench: Workbench) => boolean;
  readonly run?: (workbench: Workbench) => unknown;
}

/** In the palette, the badge and the note's menu. Without `run`, it starts the command's job on the `note`. */
export interface NoteOffer {
  readonly on: "note";
  readonly when: (status: NoteStatus) => boolean;
  /** The badge has buttons for the first few that are not for the `menu` alone. A note cannot go on without an `urgent` one. */
  readonly rank: "urgent" | "button" | "menu";
  readonly inEditorMenu?: true;
  /** The badge's count of missing sections leads to it. */
  readonly fillsSections?: true;
  readonly run?: (workbench: Workbench, target: NoteTarget) => unknown;
}

/** In the palette and the editor's menu. */
export interface EditorOffer {
  readonly on: "editor";
  readonly paletteOnly?: true;
  /** Null where it does not apply. */
  readonly at: (workbench: Workbench, target: EditorTarget) => Work | null;
}

/** In the menu of a folder, or of several files. */
export interface FilesOffer {
  readonly on: "files";
  readonly at: (workbench: Workbench, picked: Picked) => Work | null;
}

/** In the menu of folders, and of files of any kind, but not that of one note. */
export interface SourcesOffer {
  readonly on: "sources";
  readonly at: (
    workbench: Workbench,
    picked: Readonly<{ files: readonly string[]; folders: readonly string[] }>,
  ) => Work | null;
}

export type ActionOffer = PaletteOffer | NoteOffer | EditorOffer | FilesOffer | SourcesOffer;

/** One way in which the app offers a command. Users bind hotkeys to its `id`, so that never changes. */
export type Action<Kind extends ActionOffer = ActionOffer> = Kind &
  Readonly<{
    id: string;
    icon: string;
    /** `short` is for a button. */
    label: (words: Vocabulary) => ActionLabel;
    command: Command;
  }>;

export type ActionLabel = Readonly<{ title: string; short?: string }>;

export type TableCommand = Command & Readonly<{ actions: readonly Action[] }>;

interface TableWords {
  readonly commands: Readonly<Record<string, Help>>;
  readonly actions?: Readonly<Record<string, ActionLabel>>;
}

type Definition<Shape extends z.ZodRawShape, Words extends TableWords> = Omit<
  Command<z.output<z.ZodObject<Shape>>>,
  "name" | "help" | "input"
> &
  Readonly<{
    input?: Shape;
    actions?: Readonly<
      Partial<Record<keyof Words["actions"], ActionOffer & Readonly<{ icon: string }>>>
    >;
  }>;

/** Gives a feature its way to define commands. Their help and their actions' titles are in its words, by name and id. */
export const commandsWith =
  <Words extends TableWords>(wordsOf: Translated<Words>) =>
  <Shape extends z.ZodRawShape>(
    name: keyof Words["commands"] & string,
    { actions, input, ...rest }: Definition<Shape, Words>,
  ): TableCommand => {
    const help = (words: Vocabulary): Help => wordsOf(words).commands[name] ?? { about: name };
    const command = { ...rest, name, help, input: input ?? {} } as Command;
    const offers = Object.entries(actions ?? {}) as [
      string,
      ActionOffer & Readonly<{ icon: string }>,
    ][];
    return {
      ...command,
      actions: offers.map(([id, offer]) => ({
        ...offer,
        id,
        command,
        label: (words) => wordsOf(words).actions?.[id] ?? { title: id },
      })),
    };
  };

/** Every feature's commands, each subcommand with the traits of its group. */
export function commandTable(
  features: readonly Readonly<{ commands: readonly TableCommand[] }>[],
): TableCommand[] {
  const commands = features.flatMap((feature) => feature.commands);
  return commands.map((command) => {
    const group = commands.find(({ name }) => command.name.startsWith(`${name} `)) ?? command;
    const { hasNoPreview, bearsDamage, worksInInnerVault } = group;
    return { hasNoPreview, bearsDamage, worksInInnerVault, ...command };
  });
}
