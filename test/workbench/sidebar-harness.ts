import { expect } from "vitest";
import { accessibilityFaults, startPlugin, type PluginOptions } from "../support/plugin";

/** The plugin with its sidebar open and the cursor in the console. */
export async function openSidebar(options: PluginOptions = {}) {
  const host = await startPlugin(options);
  const { page } = host;
  await host.runCommand("open-sidebar");
  await page.locator(".razor-sidebar textarea:focus").waitFor();
  const sidebar = page.locator(".razor-sidebar");
  const button = (name: string) => sidebar.getByRole("button", { name, exact: true });
  const section = (title: string) =>
    sidebar.locator("section", { has: page.getByRole("heading", { name: title }) });
  /** Presses Enter once the console has shown what that will do. */
  const confirm = async () => {
    await page.locator(".razor-confirm:enabled").last().waitFor();
    await page.keyboard.press("Enter");
  };
  return {
    confirm,
    ...host,
    sidebar,
    button,
    section,
    input: sidebar.locator("textarea"),
    sees: (text: string | RegExp) => sidebar.getByText(text).first().waitFor(),
    showTab: (name: string) => sidebar.getByRole("tab", { name }).click(),
    /** Chooses from the menu of a task or a group. */
    async order(label: string, entry: string) {
      await button(`Actions for ${label}`).click();
      await page.locator(".menu-item", { hasText: entry }).click();
    },
    queued: () => page.evaluate(() => window.host.plugin.workbench.razor.queue.view().tasks),
    expectAccessible: async () =>
      expect(await accessibilityFaults(page, ".razor-sidebar")).toEqual([]),
    /** Gives name and type, so that the model is asked for neither. */
    async createEntities(...names: string[]) {
      await sidebar.getByRole("combobox", { name: "Type" }).selectOption("Entity");
      await sidebar.locator("textarea").fill(names.join("\n"));
      await confirm();
    },
  };
}

export const eventually = (read: () => unknown) => expect.poll(read);
