import { ButtonComponent, DropdownComponent, Modal } from "obsidian";
import {
  promptTemplateSchema,
  type Prompt,
  type PromptTemplate,
} from "../../../core/models/prompt";
import { problemOf } from "../../../core/ports/problem";
import { parseJson } from "../../../core/storage/json-store";
import { addDisclosure, setChoices, StatusLine } from "./elements";
import { Form } from "./form";
import type { Group, SettingsPage } from "./rows";

class PromptModal extends Modal {
  private readonly status: StatusLine;

  constructor(
    private readonly panel: SettingsPage,
    prompt: Prompt,
  ) {
    super(panel.app);
    const { text } = panel;
    const { prompts } = panel.razor;
    const { contentEl } = this;
    this.modalEl.addClass("razor-settings", "razor-settings-dialog", "razor-prompt-dialog");
    this.setTitle(panel.words.prompt(prompt));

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

    this.status = new StatusLine(contentEl);
    const buttons = contentEl.createDiv("modal-button-container");
    if (prompts.isOverridden(prompt)) {
      new ButtonComponent(buttons)
        .setButtonText(text.resetPrompt)
        .setClass("razor-apart")
        .onClick(() => this.closeAfter(prompts.reset(prompt)));
    }
    new ButtonComponent(buttons)
      .setButtonText(text.save)
      .setCta()
      .onClick(async () => {
        if (form.check()) await this.closeAfter(this.save(prompt, draft));
      });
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

  private async closeAfter(saving: Promise<void>): Promise<void> {
    try {
      await saving;
      this.close();
    } catch (error) {
      this.status.show("error", this.panel.words.problem(problemOf(error)));
    }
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
