import { ButtonComponent, Modal, TextAreaComponent, TextComponent, type Setting } from "obsidian";
import { addRow, areaBelow, showFault, StatusLine } from "./elements";
import type { RowWording, SettingsPage } from "./rows";

export type Input = HTMLInputElement | HTMLTextAreaElement;

export interface FormField {
  readonly value: string;
  readonly multiline?: boolean;
  readonly placeholder?: string;
  /** Takes the text into the draft, or says what to type instead. */
  readonly take: (typed: string) => string | null;
  readonly addControls?: (setting: Setting) => void;
}

/** The typed fields of a dialog, which fill a draft that is saved as a whole. */
export class Form {
  private readonly checks = new Map<Input, () => boolean>();

  add(parent: HTMLElement, wording: RowWording, field: FormField): Input {
    const holder = createDiv();
    const { inputEl: input } = field.multiline
      ? new TextAreaComponent(holder)
      : new TextComponent(holder);
    input.value = field.value;
    input.setAttrs({ placeholder: field.placeholder ?? null, spellcheck: "false" });
    addRow(parent, wording, (setting) => {
      setting.controlEl.append(input);
      field.addControls?.(setting);
      const status = new StatusLine(areaBelow(setting));
      const check = (): boolean => {
        const fault = field.take(input.value);
        showFault(input, status, fault);
        return fault === null;
      };
      this.checks.set(input, check);
      // A message appears only on `check`, so that no button moves away from under a click.
      input.addEventListener("input", () => {
        if (field.take(input.value) === null) showFault(input, status, null);
      });
    });
    return input;
  }

  /** Whether all the fields are good. If not, the cursor goes to the first that is at fault. */
  check(ignored?: Input): boolean {
    const [faulty] = [...this.checks].flatMap(([input, check]) =>
      input === ignored || check() ? [] : [input],
    );
    faulty?.closest("details")?.setAttr("open", "");
    faulty?.focus();
    return faulty === undefined;
  }
}

/** Changes a field's text as typing would. */
export function fill(input: Input, text: string): void {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A dialog of the settings. Its buttons go beneath whatever was drawn before the first of them. */
export class SettingsDialog extends Modal {
  private buttons: HTMLElement | undefined;

  constructor(
    protected readonly panel: SettingsPage,
    title: string,
  ) {
    super(panel.app);
    this.modalEl.addClass("razor-settings", "razor-settings-dialog");
    this.setTitle(title);
  }

  protected addButton(label: string): ButtonComponent {
    this.buttons ??= this.contentEl.createDiv("modal-button-container");
    return new ButtonComponent(this.buttons).setButtonText(label);
  }

  /** The dialog closes once `work` says that it succeeded. */
  protected addClosingButton(label: string, work: () => Promise<boolean>): ButtonComponent {
    return this.addButton(label).onClick(async () => {
      if (await work()) this.close();
    });
  }
}
