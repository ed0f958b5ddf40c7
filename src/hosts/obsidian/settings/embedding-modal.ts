import { ButtonComponent, Modal } from "obsidian";
import { DEFAULT_DAILY_TOKENS, type EmbeddingModel } from "../../../core/engine/embeddings";
import { defaultEmbeddingModel, embeddingProfile } from "../../../core/models/presets";
import type { ProviderProfile } from "../../../core/models/profile";
import { problemOf } from "../../../core/ports/problem";
import { addRow, numberIn, setChoices, StatusLine } from "./elements";
import { fill, Form } from "./form";
import { placeOfProfile } from "./profile-draft";
import type { SettingsPage } from "./rows";

/** Asks for the standing consent to a provider's embeddings. It can be given only below its cost. */
export class EmbeddingModal extends Modal {
  private readonly status: StatusLine;
  private readonly buttons: HTMLElement;

  constructor(private readonly panel: SettingsPage) {
    super(panel.app);
    const { razor, text } = panel;
    const { embeddings, providers } = razor;
    this.modalEl.addClass("razor-settings", "razor-settings-dialog");
    this.setTitle(text.embeddings.name);
    const fields = this.contentEl.createDiv();
    this.status = new StatusLine(this.contentEl);
    this.buttons = this.contentEl.createDiv("modal-button-container");
    if (embeddings.choice) {
      new ButtonComponent(this.buttons)
        .setButtonText(text.switchOff)
        .setClass("razor-apart")
        .onClick(() => this.attempt(() => embeddings.switchOff().then(() => this.close())));
    }

    const able = providers.profiles.filter((each) => each.capabilities.includes("embeddings"));
    const first = able.find((each) => each.providerId === embeddings.choice?.providerId) ?? able[0];
    if (first) this.addForm(fields, able, first);
    else this.status.show("info", text.noEmbedder);
  }

  private addForm(parent: HTMLElement, able: ProviderProfile[], first: ProviderProfile): void {
    const { razor, text } = this.panel;
    const { choice } = razor.embeddings;
    const draft = { profile: first, modelName: "", dailyTokens: 0 };
    const form = new Form();
    addRow(parent, text.embeddingProvider, (setting) => {
      setting.addDropdown((dropdown) => {
        const choices = able.map(({ providerId }) => [providerId, providerId] as const);
        setChoices(dropdown, choices, first.providerId);
        dropdown.onChange((id) => {
          draft.profile = able.find(({ providerId }) => providerId === id) ?? first;
          fill(model, defaultEmbeddingModel(draft.profile));
        });
      });
    });
    const agreedModel = choice?.providerId === first.providerId ? choice.modelName : "";
    const model = form.add(parent, text.embeddingModel, {
      value: agreedModel || defaultEmbeddingModel(first),
      take(typed) {
        draft.modelName = typed.trim();
        return draft.modelName === "" ? text.embeddingModelNeeded : null;
      },
    });
    form.add(parent, text.dailyCap, {
      value: String(choice?.dailyTokens ?? DEFAULT_DAILY_TOKENS),
      take(typed) {
        const tokens = (draft.dailyTokens = numberIn(typed));
        return Number.isSafeInteger(tokens) && tokens > 0 ? null : text.expected.count;
      },
    });

    const button = new ButtonComponent(this.buttons).setButtonText(text.showCost).setCta();
    /** The model that is being priced, or whose cost is on show. */
    let quote: { model: EmbeddingModel; isShown: boolean } | null = null;
    const dropQuote = (): void => {
      quote = null;
      button.setButtonText(text.showCost);
      this.status.clear();
    };
    model.addEventListener("input", dropQuote);
    this.onClose = razor.subscribe((change) => {
      if (change !== "settings") return;
      const { providerId } = draft.profile;
      draft.profile =
        razor.providers.profiles.find((each) => each.providerId === providerId) ?? draft.profile;
      dropQuote();
    });
    // A held Enter would ask for the cost, and then agree to it.
    button.buttonEl.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
    const showCost = async (): Promise<void> => {
      const asked = { model: { ...draft }, isShown: false };
      quote = asked;
      this.status.show("busy", text.counting);
      const { profile, modelName } = asked.model;
      const target = await razor.providers.detect(embeddingProfile(profile, modelName));
      const cost = await razor.embeddings.estimate(asked.model);
      if (quote !== asked) return;
      asked.isShown = true;
      this.status.show("info", text.cost(cost, placeOfProfile(this.panel, target)));
      button.setButtonText(text.switchOn);
    };
    button.onClick((event) =>
      this.attempt(async () => {
        // The second half of a double click is no consent to a cost that has only just appeared.
        if (!form.check() || event.detail > 1) return;
        if (!quote?.isShown) return showCost();
        await razor.embeddings.switchOn(quote.model, draft.dailyTokens);
        this.close();
      }),
    );
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.status.show("error", this.panel.words.problem(problemOf(error)));
    }
  }
}
