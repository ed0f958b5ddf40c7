import type { App, Setting } from "obsidian";
import type { Workbench } from "../../../workbench/workbench";
import { hostWords } from "../words";

/** What every part of the settings and the guide works with. */
export interface SettingsPage extends Workbench {
  readonly app: App;
  readonly text: ReturnType<typeof hostWords>;
}

export const panelOf = (app: App, workbench: Workbench): SettingsPage => ({
  ...workbench,
  app,
  text: hostWords(workbench.words),
});

export type RowWording = Readonly<{ name: string; desc?: string }>;

/** A row that has been drawn. */
export interface Drawn {
  /** Shows the settings as they are now. Called once at first, then on every change. */
  readonly refresh?: () => void;
  readonly close?: () => void;
}

/** The rows are the same whatever the settings hold, so the tab is never redrawn under the cursor. */
export interface Row extends RowWording {
  /** The setting that it edits, as `config` names it. */
  readonly key?: string;
  readonly draw: (setting: Setting) => Drawn;
}

export type Group = Readonly<{ heading: string; rows: readonly Row[] }>;
