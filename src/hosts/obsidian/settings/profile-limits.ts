import {
  providerProfileSchema,
  type Capability,
  type ProviderProfile,
} from "../../../core/models/profile";
import { addRow, numberIn } from "./elements";
import { fill, type Form, type Input } from "./form";
import type { SettingsPage } from "./rows";

const SERVER_APIS = ["openai", "gemini", "ollama"] as const;
const LIMITS = ["contextTokens", "maxConcurrency", "requestsPerMinute", "timeoutSeconds"] as const;
const CAPABILITIES: readonly Capability[] = ["chat", "grounded_search", "embeddings"];

/** The parts of a profile that few need to change. */
export function addProfileLimits(
  panel: SettingsPage,
  form: Form,
  parent: HTMLElement,
  draft: ProviderProfile,
  model: Input,
): void {
  const { text } = panel;
  addRow(parent, text.api, (setting) => {
    setting.addDropdown((dropdown) =>
      dropdown
        .addOptions(text.apis)
        .setValue(draft.apiType)
        .onChange((chosen) => {
          draft.apiType = SERVER_APIS.find((api) => api === chosen) ?? draft.apiType;
        }),
    );
  });

  for (const key of LIMITS) {
    const schema = providerProfileSchema.shape[key];
    const isOptional = schema.safeParse(null).success;
    const { seconds, count, optionalCount } = text.expected;
    const expected = key === "timeoutSeconds" ? seconds : isOptional ? optionalCount : count;
    form.add(parent, text.limits[key], {
      value: String(draft[key] ?? ""),
      placeholder: isOptional ? text.noLimit : undefined,
      take(typed) {
        const { success, data } = schema.safeParse(typed.trim() === "" ? null : numberIn(typed));
        if (success) Object.assign(draft, { [key]: data });
        return success ? null : expected;
      },
    });
  }

  keepWithModel(addPrices(panel, form, parent, draft), model);
  for (const capability of CAPABILITIES) {
    addRow(parent, text.capabilities[capability], (setting) => {
      setting.addToggle((toggle) =>
        toggle.setValue(draft.capabilities.includes(capability)).onChange((has) => {
          const others = draft.capabilities.filter((other) => other !== capability);
          draft.capabilities = has ? [...others, capability] : others;
        }),
      );
    });
  }
  addRow(parent, text.excerptsOnly, (setting) => {
    setting.addToggle((toggle) =>
      toggle.setValue(draft.excerptsOnly === true).onChange((isOn) => {
        draft.excerptsOnly = isOn;
      }),
    );
  });
}

/** Prices show only under the name that they were given for. Those typed before any name go with any. */
function keepWithModel(prices: readonly Input[], model: Input): void {
  const byModel = new Map<string, string[]>();
  const remember = (): void => {
    byModel.delete("");
    byModel.set(
      model.value.trim(),
      prices.map(({ value }) => value),
    );
  };
  let isFilling = false;
  remember();
  for (const price of prices) price.addEventListener("input", () => isFilling || remember());
  model.addEventListener("input", () => {
    const texts = byModel.get(model.value.trim()) ?? byModel.get("");
    isFilling = true;
    prices.forEach((price, side) => fill(price, texts?.[side] ?? ""));
    isFilling = false;
  });
}

/** A profile has both prices or neither. */
function addPrices(
  { text }: SettingsPage,
  form: Form,
  parent: HTMLElement,
  draft: ProviderProfile,
): Input[] {
  const { prices: saved, modelName } = draft;
  const typed = { input: String(saved?.input ?? ""), output: String(saved?.output ?? "") };
  return (["input", "output"] as const).map((side) =>
    form.add(parent, text.prices[side], {
      value: typed[side],
      placeholder: text.unknown,
      take(price) {
        typed[side] = price.trim();
        const [input, output] = [numberIn(typed.input), numberIn(typed.output)];
        if (Number.isFinite(input + output)) {
          // The price of cached input has no field, and holds only beside the price it came with.
          const isSame = input === saved?.input && draft.modelName === modelName;
          draft.prices = { ...(isSame && saved), input, output };
        } else delete draft.prices;
        const isGood = Number.isFinite(numberIn(price)) || typed.input + typed.output === "";
        return isGood ? null : text.expected.prices;
      },
    }),
  );
}
