import { createContext, type ComponentChild } from "preact";
import { useContext } from "preact/hooks";
import type { Razor } from "../core/engine/razor";
import type { Vocabulary } from "../core/words/vocabulary";
import type { Work } from "./command-table";
import type { Feature, Fix } from "./feature";

export interface MenuEntry {
  readonly title: string;
  readonly icon?: string;
  readonly checked?: boolean;
  readonly run: () => void;
}

export interface Dialog {
  readonly title: string;
  /** For diffs and comparisons. */
  readonly wide?: boolean;
  /** Rendered within the workbench, and unmounted when the dialog closes. */
  readonly content: (close: () => void) => ComponentChild;
}

export interface Choice<Item> {
  readonly prompt: string;
  readonly items: Item[];
  readonly textOf: (item: Item) => string;
}

export interface PaletteEntry {
  readonly id: string;
  readonly title: string;
  readonly icon: string;
  /** The work, or nothing where it does not apply and is to be left out. */
  readonly offer: () => Work | null | false;
}

/** What the components ask of the app around them. */
export interface Shell {
  readonly isMobile: boolean;
  /** Also opens a Canvas. `line`, counted from 0, is brought into sight. */
  openNote(path: string, line?: number): void;
  /** `page` counts from 1. */
  openPdf(path: string, page: number): void;
  /** A Lucide icon, by name. */
  drawIcon(element: HTMLElement, name: string): void;
  /** With a `fix`, it has a button and stays longer. */
  notify(text: string, fix?: Fix): void;
  /** Opens beneath `anchor`, so that it works from the keyboard too. */
  showMenu(anchor: HTMLElement, entries: readonly MenuEntry[]): void;
  openDialog(dialog: Dialog): void;
  /** Null when the user backs out. */
  pick<Item>(choice: Choice<Item>): Promise<Item | null>;
  pickNote(): Promise<string | null>;
  /** A note or a PDF. */
  pickSource(): Promise<string | null>;
  /** The empty folder is the whole vault. */
  pickFolder(): Promise<string | null>;
  /** Adds a command to the palette while the plugin runs. Returns its remover. */
  addToPalette(entry: PaletteEntry): () => void;
  openSettings(): void;
  /** Where in the vault a file of the plugin's own folder lies. */
  dataPath(path: string): string;
  /** The first-run guide. */
  openGuide(): void;
  /** `place` is a tab, or a mode of the console. Without one, it puts the cursor in the console. */
  revealSidebar(place?: string): void;
  isSidebarInSight(): boolean;
  /** The note that the user is in, if any. */
  activeNote(): string | null;
  /** What is selected in it, trimmed. */
  selection(): string;
  /** The files and folders that are being dragged from the app's own lists. */
  draggedPaths(): string[];
  /** Returns the unsubscriber. */
  onActiveNote(listener: () => void): () => void;
}

export interface Workbench {
  readonly razor: Razor;
  readonly words: Vocabulary;
  readonly shell: Shell;
  readonly features: readonly Feature[];
}

export const WorkbenchContext = createContext<Workbench | null>(null);

export function useWorkbench(): Workbench {
  const workbench = useContext(WorkbenchContext);
  if (!workbench) throw new Error("A component was rendered outside the workbench");
  return workbench;
}
