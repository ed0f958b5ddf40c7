import { expect } from "vitest";
import { accessibilityFaults, startPlugin, type PluginOptions } from "../../../support/plugin";

/** The running plugin, with ways to work its settings as a user does. */
export async function startWithSettings(options: PluginOptions = {}) {
  const plugin = await startPlugin(options);
  const { page, vault } = plugin;
  const stored = (prefix: string) => JSON.parse(Object.values(vault.stored(prefix))[0] ?? "{}");
  const field = (name: string) => page.getByLabel(name, { exact: true });
  return {
    ...plugin,
    field,
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    async enter(name: string, text: string) {
      await field(name).fill(text);
      await field(name).blur();
    },
    /** `data.json` and this device's choices, as they are on disk. */
    saved: () => expect.poll(() => stored("data.json")),
    chosen: () => expect.poll(() => stored("data/devices/")),
    sees: (text: string | RegExp) => page.getByText(text).waitFor(),
    /** The colours of the main button are the theme's, and not ours to change. */
    faultsIn: async (selector: string) =>
      (await accessibilityFaults(page, selector)).filter(
        (fault) => !fault.startsWith('color-contrast: <button class="mod-cta">'),
      ),
    openAdvanced: () => page.locator(".razor-settings-dialog summary").click(),
    dialogCloses: () => page.locator(".razor-settings-dialog").waitFor({ state: "detached" }),
  };
}
