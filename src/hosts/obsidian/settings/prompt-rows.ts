import { ButtonComponent, DropdownComponent, Modal } from "obsidian";
import { PROMPT_NAMES, type PromptName } from "../../../core/providers/prompts";
import { promptTemplateSchema, type PromptTemplate } from "../../../core/models/prompt";
import { problemOf } from "../../../core/ports/problem";
import { parseJson } from "../../../core/storage/json-store";
import { addDisclosure, setChoices, StatusLine } from "./elements";
import { Form } from "./form";
import type { Group, Panel } from "./rows";

class PromptModal extends Modal {
  private readonly status: StatusLine;

  constructor(
    private readonly panel: Panel,
    name: PromptName,
  ) {
    super(panel.app);
    const { text } = panel;
    const { prompts } = panel.razor;
    const { contentEl } = this;
    this.modalEl.addClass("razor-settings", "razor-settings-dialog", "razor-prompt-dialog");
    this.setTitle(text.promptNames[name]);

    const draft = prompts.get(name);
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
    if (prompts.isOverridden(name)) {
      new ButtonComponent(buttons)
        .setButtonText(text.resetPrompt)
        .setClass("razor-apart")
        .onClick(() => this.closeAfter(prompts.reset(name)));
    }
    new ButtonComponent(buttons)
      .setButtonText(text.save)
      .setCta()
      .onClick(async () => {
        if (form.check()) await this.closeAfter(this.save(name, draft));
      });
  }

  /** Stores only the parts that were changed, so that the rest follow later releases. */
  private async save(name: PromptName, draft: PromptTemplate): Promise<void> {
    const { prompts, settings } = this.panel.razor;
    const current: Readonly<Record<string, unknown>> = prompts.get(name);
    const changed = Object.entries(draft).filter(
      ([part, value]) => JSON.stringify(value) !== JSON.stringify(current[part]),
    );
    if (changed.length === 0) return;
    const earlier = settings.current.prompts[name];
    await prompts.override(name, { ...earlier, ...Object.fromEntries(changed) });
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

export function promptGroup(panel: Panel): Group {
  const { razor, text } = panel;
  const labelOf = (name: PromptName): string =>
    razor.prompts.isOverridden(name) ? text.edited(text.promptNames[name]) : text.promptNames[name];
  return {
    heading: text.headings.prompts,
    rows: [
      {
        ...text.prompt,
        draw(setting) {
          const dropdown = new DropdownComponent(setting.setClass("razor-setting-wrap").controlEl);
          const chosen = (): PromptName =>
            PROMPT_NAMES.find((name) => name === dropdown.getValue()) ?? "content";
          setting.addButton((button) =>
            button
              .setButtonText(text.editPrompt)
              .onClick(() => new PromptModal(panel, chosen()).open()),
          );
          const choices = (): [string, string][] =>
            PROMPT_NAMES.map((name) => [name, labelOf(name)]);
          return { refresh: () => setChoices(dropdown, choices(), chosen()) };
        },
      },
    ],
  };
}
