import { SecretComponent } from "obsidian";
import { mayHoldKey, parseAddress } from "../../../core/models/address";
import { vendorAt } from "../../../core/models/presets";
import {
  isAtLoopback,
  isLocal,
  withLocality,
  type ProviderProfile,
} from "../../../core/models/profile";
import { addDisclosure, addRow, StatusLine } from "./elements";
import { fill, Form, type Input } from "./form";
import { isNameTaken, placeOfProfile } from "./profile-draft";
import { addProfileLimits } from "./profile-limits";
import type { SettingsPage } from "./rows";

/** Edits a copy of one profile. It sends nothing until `test` or the list of models is asked for. */
export class ProfileForm {
  private readonly draft: ProviderProfile;
  private readonly form = new Form();
  private readonly status: StatusLine;
  private readonly model: Input;
  private call: AbortController | null = null;

  constructor(
    private readonly panel: SettingsPage,
    parent: HTMLElement,
    profile: ProviderProfile,
  ) {
    const { text } = panel;
    this.draft = { ...profile };
    const root = parent.createDiv();
    const basics = root.createDiv();
    const advanced = addDisclosure(root, text.advanced);
    this.status = new StatusLine(root);

    const place = vendorAt(profile.baseUrl) ? advanced : basics;
    this.addAddress(place);
    this.addKey(isAtLoopback(profile) && profile.secretName === null ? advanced : basics);
    this.model = this.addModel(basics);
    const showLocality = this.addLocality(place);
    if (!isNameTaken(panel, profile.providerId)) this.addName(advanced);
    addProfileLimits(panel, this.form, advanced, this.draft, this.model);
    // The switch's own events come before its value has changed.
    for (const type of ["input", "change"]) {
      root.addEventListener(type, ({ target }) => {
        if (!(target as Element).matches('[type="checkbox"]')) showLocality();
      });
    }
    root.addEventListener("input", () => this.cancel());
  }

  /** Whether the provider gave a valid reply. */
  async test(): Promise<boolean> {
    const { razor, text } = this.panel;
    if (!this.form.check()) return false;
    const { modelName } = this.draft;
    return this.ask(async (profile, signal) => {
      const { durationMs, provenPromptTokens, cost } = await razor.providers.test(profile, signal);
      signal.throwIfAborted();
      const { budget } = razor.words;
      const verdict = text.connected(modelName, durationMs, provenPromptTokens);
      this.status.show("success", `${verdict} ${budget.testCost(budget.cost(cost))}`);
    });
  }

  /** Gives what was saved, or null. */
  async save(): Promise<ProviderProfile | null> {
    if (!this.form.check()) return null;
    const profile = { ...this.draft };
    return (await this.attempt(this.panel.razor.providers.save(profile))) ? profile : null;
  }

  /** Whether the work succeeded. If not, the form shows why. */
  attempt(work: Promise<void>, signal?: AbortSignal): Promise<boolean> {
    return this.status.attempt(this.panel.words, work, signal);
  }

  /** Drops the call under way and the last result, which no longer describe the draft. */
  cancel(): void {
    this.call?.abort();
    this.call = null;
    this.status.clear();
  }

  /** One call at a time, so that a double click is not paid for twice. */
  private async ask(
    work: (profile: ProviderProfile, signal: AbortSignal) => Promise<void>,
  ): Promise<boolean> {
    if (this.call) return false;
    const call = (this.call = new AbortController());
    this.status.show("busy", this.panel.text.asking(placeOfProfile(this.panel, this.draft)));
    const succeeded = await this.attempt(work({ ...this.draft }, call.signal), call.signal);
    if (this.call === call) this.call = null;
    return succeeded;
  }

  private async pickModel(): Promise<void> {
    const { razor, shell, text } = this.panel;
    if (!this.form.check(this.model)) return;
    await this.ask(async (profile, signal) => {
      const models = await razor.providers.listModels(profile, signal);
      signal.throwIfAborted();
      if (models.length === 0) {
        this.status.show("info", text.noModels);
        return;
      }
      this.status.clear();
      void shell.pick({ prompt: text.pickModel, items: models, textOf: String }).then((model) => {
        if (model !== null && model !== this.model.value) fill(this.model, model);
      });
    });
  }

  private addAddress(parent: HTMLElement): void {
    const { text } = this.panel;
    this.form.add(parent, text.address, {
      value: this.draft.baseUrl,
      placeholder: "https://example.com/v1",
      take: (typed) => {
        if (!parseAddress(typed)) return text.expected.address;
        // Settings are synced and backed up, so no key may ride along in an address.
        if (mayHoldKey(typed)) return text.expected.bareAddress;
        this.draft.baseUrl = typed.trim();
        return null;
      },
    });
  }

  /** Returns what brings the switch up to date: another address or model may turn it off. */
  private addLocality(parent: HTMLElement): () => void {
    let show!: () => void;
    addRow(parent, this.panel.text.local, (setting) => {
      setting.addToggle((toggle) => {
        show = () => void toggle.setValue(isLocal(this.draft));
        show();
        toggle.onChange((isOn) => {
          if (isOn === isLocal(this.draft)) return;
          Object.assign(this.draft, withLocality(this.draft, isOn ? "local" : "remote"));
          show();
        });
      });
    });
    return show;
  }

  private addKey(parent: HTMLElement): void {
    const { app, text } = this.panel;
    addRow(parent, text.key, (setting) => {
      setting.addComponent((element) =>
        new SecretComponent(app, element).setValue(this.draft.secretName ?? "").onChange((name) => {
          this.draft.secretName = name === "" ? null : name;
          this.cancel();
        }),
      );
    });
  }

  private addModel(parent: HTMLElement): Input {
    const { text } = this.panel;
    return this.form.add(parent, text.model, {
      value: this.draft.modelName,
      take: (typed) => {
        this.draft.modelName = typed.trim();
        return this.draft.modelName === "" ? text.expected.model : null;
      },
      addControls: (setting) => {
        setting.addButton((button) =>
          button.setButtonText(text.listModels).onClick(() => this.pickModel()),
        );
      },
    });
  }

  private addName(parent: HTMLElement): void {
    const { text } = this.panel;
    this.form.add(parent, text.profileName, {
      value: this.draft.providerId,
      take: (typed) => {
        const name = typed.trim();
        if (name === "" || isNameTaken(this.panel, name)) return text.expected.freeName;
        this.draft.providerId = name;
        return null;
      },
    });
  }
}
