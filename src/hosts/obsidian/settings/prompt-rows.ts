import { DropdownComponent } from "obsidian";
import {
  promptTemplateSchema,
  type Prompt,
  type PromptTemplate,
} from "../../../core/models/prompt";
import { parseJson } from "../../../core/storage/json-store";
import { addDisclosure, setChoices, StatusLine } from "./elements";
import { Form, SettingsDialog } from "./form";
import type { Group, SettingsPage } from "./rows";

class PromptModal extends SettingsDialog {
  constructor(panel: SettingsPage, prompt: Prompt) {
    const {
      razor: { prompts },
      text,
      words,
    } = panel;
    super(panel, words.prompt(prompt));
    const { contentEl } = this;
    this.modalEl.addClass("razor-prompt-dialog");

    const draft = prompts.get(prompt);
    const form = new Form();
    const addPart = (parent: HTMLElement, part: "instruction" | "context" | "schema"): void => {
      form.add(parent, text.promptParts[part], {
        value: draft[part],
        multiline: true,
        take(typed) {
          draft[part] = typed;
          return null;
        },
      });
    };
    addPart(contentEl, "instruction");
    addPart(contentEl, "context");
    const advanced = addDisclosure(contentEl, text.advanced);
    addPart(advanced, "schema");
    form.add(advanced, text.promptParts.examples, {
      value: JSON.stringify(draft.examples, null, 2),
      multiline: true,
      take(typed) {
        const { data } = promptTemplateSchema.shape.examples.safeParse(
          parseJson(typed.trim() || "[]"),
        );
        draft.examples = data ?? draft.examples;
        return data ? null : text.expected.examples;
      },
    });

    const status = new StatusLine(contentEl);
    if (prompts.isOverridden(prompt)) {
      const reset = (): Promise<boolean> => status.attempt(words, prompts.reset(prompt));
      this.addClosingButton(text.resetPrompt, reset).setClass("razor-apart");
    }
    const save = async (): Promise<boolean> =>
      form.check() && status.attempt(words, this.save(prompt, draft));
    this.addClosingButton(text.save, save).setCta();
  }

  /** Stores only the parts that were changed, so that the rest follow later releases. */
  private async save(prompt: Prompt, draft: PromptTemplate): Promise<void> {
    const { prompts, settings } = this.panel.razor;
    const current: Readonly<Record<string, unknown>> = prompts.get(prompt);
    const changed = Object.entries(draft).filter(
      ([part, value]) => JSON.stringify(value) !== JSON.stringify(current[part]),
    );
    if (changed.length === 0) return;
    const earlier = settings.current.prompts[prompt.name];
    await prompts.override(prompt, { ...earlier, ...Object.fromEntries(changed) });
  }
}

export function promptGroup(panel: SettingsPage): Group {
  const { razor, words, text } = panel;
  const { all } = razor.prompts;
  const labelOf = (prompt: Prompt): string =>
    razor.prompts.isOverridden(prompt) ? text.edited(words.prompt(prompt)) : words.prompt(prompt);
  return {
    heading: text.headings.prompts,
    rows: [
      {
        ...text.prompt,
        draw(setting) {
          const dropdown = new DropdownComponent(setting.setClass("razor-setting-wrap").controlEl);
          const chosen = (): Prompt | undefined =>
            all.find(({ name }) => name === (dropdown.getValue() || "content")) ?? all[0];
          setting.addButton((button) =>
            button.setButtonText(text.editPrompt).onClick(() => {
              const prompt = chosen();
              if (prompt) new PromptModal(panel, prompt).open();
            }),
          );
          const choices = (): [string, string][] =>
            all.map((prompt) => [prompt.name, labelOf(prompt)]);
          return { refresh: () => setChoices(dropdown, choices(), chosen()?.name ?? "") };
        },
      },
    ],
  };
}
