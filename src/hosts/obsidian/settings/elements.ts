import { setIcon, Setting, type DropdownComponent } from "obsidian";
import { problemOf } from "../../../core/ports/problem";
import type { Vocabulary } from "../../../core/words/vocabulary";
import type { RowWording } from "./rows";

/** Ties a row's name and description to its input, which Obsidian does not. */
export function labelInput({ nameEl, descEl, controlEl }: Setting): void {
  const input = controlEl.querySelector("input, textarea, select");
  if (!input) return;
  const id = `razor-${crypto.randomUUID()}`;
  descEl.id = `${id}-desc`;
  input.setAttrs({ id, "aria-describedby": descEl.id });
  const name = Array.from(nameEl.childNodes);
  nameEl.createEl("label", { attr: { for: id } }).append(...name);
}

export function addRow(
  parent: HTMLElement,
  { name, desc = "" }: RowWording,
  draw: (setting: Setting) => void,
): void {
  const setting = new Setting(parent).setName(name).setDesc(desc);
  draw(setting);
  labelInput(setting);
}

/** Room for more beneath a row's name and controls. */
export function areaBelow(setting: Setting): HTMLElement {
  return setting.setClass("razor-setting-wrap").settingEl.createDiv("razor-setting-below");
}

/** A section that starts closed. */
export function addDisclosure(parent: HTMLElement, title: string): HTMLDetailsElement {
  const details = parent.createEl("details", "razor-disclosure");
  details.createEl("summary", { text: title });
  return details;
}

/** Leaves the list alone while it is current, since refilling it would close it. */
export function setChoices(
  dropdown: DropdownComponent,
  choices: readonly (readonly [value: string, label: string])[],
  chosen: string,
): void {
  const shown = Array.from(dropdown.selectEl.options, ({ value, text }) => [value, text]);
  if (JSON.stringify(shown) !== JSON.stringify(choices)) {
    dropdown.selectEl.empty();
    for (const [value, label] of choices) dropdown.addOption(value, label);
  }
  dropdown.setValue(chosen);
}

const ICONS = {
  busy: "loader",
  info: "info",
  success: "check",
  warning: "alert-triangle",
  error: "alert-circle",
};

/** A message in place, which screen readers announce. */
export class StatusLine {
  private readonly element: HTMLElement;

  constructor(parent: HTMLElement) {
    this.element = parent.createDiv({ cls: "razor-status-line", attr: { role: "status" } });
  }

  show(tone: keyof typeof ICONS, text: string): void {
    this.clear();
    const callout = this.element.createDiv({ cls: "razor-callout", attr: { "data-tone": tone } });
    const cls = tone === "busy" ? "razor-icon is-spinning" : "razor-icon";
    setIcon(callout.createSpan({ cls, attr: { "aria-hidden": "true" } }), ICONS[tone]);
    callout.createDiv({ text });
  }

  /** Whether the work succeeded. If not, and unless it was aborted, the line says why. */
  async attempt(words: Vocabulary, work: Promise<unknown>, signal?: AbortSignal): Promise<boolean> {
    try {
      await work;
      return true;
    } catch (error) {
      if (!signal?.aborted) this.show("error", words.problem(problemOf(error)));
      return false;
    }
  }

  clear(): void {
    this.element.empty();
  }
}

/** Shows why an input's text was not taken, or with null that it was. */
export function showFault(input: HTMLElement, status: StatusLine, fault: string | null): void {
  input.setAttr("aria-invalid", String(fault !== null));
  if (fault === null) status.clear();
  else status.show("error", fault);
}

/** A number as typed, also in full-width digits or with a decimal comma; NaN for anything else. */
export function numberIn(typed: string): number {
  const text = typed.normalize("NFKC").trim();
  if (/^[1-9]\d{0,2}(?:,\d{3})+$/.test(text)) return Number(text.replaceAll(",", ""));
  return /^\d*[.,]?\d+$/.test(text) ? Number(text.replace(",", ".")) : NaN;
}
