import {
  DropdownComponent,
  TextAreaComponent,
  TextComponent,
  ToggleComponent,
  type Setting,
} from "obsidian";
import { problemOf } from "../../../core/ports/problem";
import { flatSettings, withSetting } from "../../../core/settings/setting-keys";
import { attempt } from "../../../workbench/attempt";
import type { Work } from "../../../workbench/command-table";
import { areaBelow, numberIn, setChoices, showFault, StatusLine } from "./elements";
import type { Drawn, Row, RowWording, SettingsPage } from "./rows";

/** How one kind of value is shown and typed. */
export interface FieldEntry {
  readonly multiline?: boolean;
  readonly placeholder?: string;
  readonly format: (value: unknown) => string;
  readonly parse: (typed: string) => unknown;
  /** What to type instead, for a value that breaks no rule with words of its own. */
  readonly expected?: string;
}

export const TEXT: FieldEntry = { format: String, parse: (typed) => typed };

export const linesEntry = (placeholder: string): FieldEntry => ({
  multiline: true,
  placeholder,
  format: (value) => (Array.isArray(value) ? value.join("\n") : ""),
  parse: (typed) => typed.split("\n"),
});

/** With a placeholder to say what that means, an empty field is null. */
export const numberEntry = (expected: string, placeholder?: string): FieldEntry => ({
  expected,
  placeholder,
  format: (value) => (typeof value === "number" ? String(value) : ""),
  parse: (typed) => (placeholder !== undefined && typed.trim() === "" ? null : numberIn(typed)),
});

export const settingAt = ({ razor }: SettingsPage, key: string): unknown =>
  flatSettings(razor.settings).get(key);

export const saveSetting = ({ razor }: SettingsPage, key: string, value: unknown): Promise<void> =>
  razor.settings.update((settings) => withSetting(settings, key, value));

/** `write` rejects a value that breaks a rule. */
type Stored = Readonly<{ read: () => unknown; write: (value: unknown) => Promise<void> }>;

type DrawnField = Required<Drawn> & Readonly<{ input: HTMLInputElement | HTMLTextAreaElement }>;

/**
 * Saves when the user leaves the field, presses Enter or closes the tab, never at a keystroke: half
 * an exclusion would let notes out, and the "1" of "120" days would delete snapshots.
 */
export function drawStoredField(
  { words, text, shell }: SettingsPage,
  setting: Setting,
  entry: FieldEntry,
  { read, write }: Stored,
): DrawnField {
  const input = entry.multiline
    ? new TextAreaComponent(setting.controlEl).inputEl
    : new TextComponent(setting.controlEl).inputEl;
  input.setAttrs({ placeholder: entry.placeholder ?? null, spellcheck: "false" });
  const status = new StatusLine(areaBelow(setting));
  let saved = "";

  const refresh = (): void => {
    const isEdited = input.value !== saved;
    saved = entry.format(read());
    if (!isEdited) input.value = saved;
  };
  /** Gives the reason when the text was not saved. */
  const save = async (): Promise<string | null> => {
    const typed = input.value;
    if (typed === saved) return null;
    try {
      await write(entry.parse(typed));
      if (input.value === typed) input.value = saved = entry.format(read());
      return null;
    } catch (error) {
      const problem = problemOf(error);
      if (problem.code !== "invalid-setting") return words.problem(problem);
      const rules: Partial<Record<string, string>> = text.rules;
      return text.notSaved(rules[problem.detail] ?? entry.expected ?? problem.detail);
    }
  };
  input.addEventListener("change", () => {
    void save().then((fault) => showFault(input, status, fault));
  });
  const close = (): void => {
    void save().then((fault) => fault && shell.notify(`${setting.nameEl.getText()}: ${fault}`));
  };
  return { input, refresh, close };
}

export const drawField = (
  panel: SettingsPage,
  setting: Setting,
  key: string,
  entry: FieldEntry,
): DrawnField =>
  drawStoredField(panel, setting, entry, {
    read: () => settingAt(panel, key),
    write: (value) => saveSetting(panel, key, value),
  });

export const fieldRow = (
  panel: SettingsPage,
  wording: RowWording,
  key: string,
  entry: FieldEntry,
): Row => ({
  ...wording,
  key,
  draw: (setting) => drawField(panel, setting, key, entry),
});

export const switchRow = (panel: SettingsPage, wording: RowWording, key: string): Row => ({
  ...wording,
  key,
  draw(setting) {
    const isOn = (): boolean => settingAt(panel, key) === true;
    const toggle = new ToggleComponent(setting.controlEl);
    const refresh = (): void => void toggle.setValue(isOn());
    toggle.onChange((on) => {
      if (on !== isOn()) attempt(panel, () => saveSetting(panel, key, on).finally(refresh));
    });
    return { refresh };
  },
});

export interface Dropdown {
  readonly choices: () => (readonly [value: string, label: string])[];
  readonly chosen: () => string;
  readonly choose: (value: string) => Promise<void>;
}

/** A choice that could not be saved springs back. */
export function drawChoice(
  { words }: SettingsPage,
  setting: Setting,
  { choices, chosen, choose }: Dropdown,
): Pick<Required<Drawn>, "refresh"> {
  const dropdown = new DropdownComponent(setting.controlEl);
  const status = new StatusLine(areaBelow(setting));
  const refresh = (): void => setChoices(dropdown, choices(), chosen());
  dropdown.onChange(async (value) => {
    status.clear();
    if (!(await status.attempt(words, choose(value)))) refresh();
  });
  return { refresh };
}

export const choiceRow = (
  panel: SettingsPage,
  wording: RowWording,
  key: string,
  labels: Readonly<Record<string, string>>,
): Row => ({
  ...wording,
  key,
  draw: (setting) =>
    drawChoice(panel, setting, {
      choices: () => Object.entries(labels),
      chosen: () => String(settingAt(panel, key)),
      choose: (value) => saveSetting(panel, key, value),
    }),
});

export const buttonRow = (
  panel: SettingsPage,
  wording: RowWording,
  label: string,
  work: Work,
): Row => ({
  ...wording,
  draw(setting) {
    setting.addButton((button) => button.setButtonText(label).onClick(() => attempt(panel, work)));
    return {};
  },
});
