import { createContext, type ComponentChild } from "preact";
import { useContext } from "preact/hooks";
import type { Razor } from "../core/engine/razor";
import type { Vocabulary } from "../core/words/vocabulary";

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

export type SidebarTab =
  "queue" | "history" | "duplicates" | "facts" | "lessons" | "forge" | "status";

/** What the components ask of the app around them. */
export interface Shell {
  /** Also opens a Canvas. */
  openNote(path: string): void;
  /** A Lucide icon, by name. */
  drawIcon(element: HTMLElement, name: string): void;
  notify(text: string): void;
  /** Opens beneath `anchor`, so that it works from the keyboard too. */
  showMenu(anchor: HTMLElement, entries: readonly MenuEntry[]): void;
  openDialog(dialog: Dialog): void;
  /** Null when the user backs out. */
  pickNote(): Promise<string | null>;
  openSettings(): void;
  /** Where in the vault a file of the plugin's own folder lies. */
  dataPath(path: string): string;
  /** The first-run guide. */
  openGuide(): void;
  /** Without a tab, it puts the cursor in the console. */
  revealSidebar(tab?: SidebarTab): void;
  /** The note that the user is in, if any. */
  activeNote(): string | null;
  /** Returns the unsubscriber. */
  onActiveNote(listener: () => void): () => void;
}

export interface Workbench {
  readonly razor: Razor;
  readonly words: Vocabulary;
  readonly shell: Shell;
}

export const WorkbenchContext = createContext<Workbench | null>(null);

export function useWorkbench(): Workbench {
  const workbench = useContext(WorkbenchContext);
  if (!workbench) throw new Error("A component was rendered outside the workbench");
  return workbench;
}
