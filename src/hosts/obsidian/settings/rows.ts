import type { App, Setting } from "obsidian";
import { settings as english } from "../words/en";
import { settings as chinese } from "../words/zh";
import type { Workbench } from "../../../workbench/workbench";

/** What every part of the settings and the guide works with. */
export interface Panel extends Workbench {
  readonly app: App;
  readonly text: typeof english;
}

export const panelOf = (app: App, workbench: Workbench): Panel => ({
  ...workbench,
  app,
  text: { en: english, zh: chinese }[workbench.words.language],
});

export type Wording = Readonly<{ name: string; desc?: string }>;

/** A row that has been drawn. */
export interface Drawn {
  /** Shows the settings as they are now. Called once at first, then on every change. */
  readonly refresh?: () => void;
  readonly close?: () => void;
}

/** The rows are the same whatever the settings hold, so the tab is never redrawn under the cursor. */
export interface Row extends Wording {
  readonly draw: (setting: Setting) => Drawn;
}

export type Group = Readonly<{ heading: string; rows: readonly Row[] }>;
