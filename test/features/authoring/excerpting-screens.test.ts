import { expect, test } from "vitest";
import { hasBrowser, startPlugin } from "../../support/plugin";

test.runIf(hasBrowser)(
  "the plugin says that a small model's note was chosen from its source",
  async () => {
    const host = await startPlugin({ files: { "Book.md": "Heat is a flow of energy.\n" } });
    const { page, vault, server } = host;
    await page.evaluate(
      (profile) => window.host.plugin.workbench.razor.providers.save(profile),
      server.profile("openai", { excerptsOnly: true }),
    );
    await host.openNote("Book.md");
    await expect.poll(host.commands).toContain("create-from-note");
    await host.runCommand("create-from-note");
    const dialog = page.getByRole("dialog");
    await dialog.getByRole("combobox", { name: "Type" }).selectOption("Entity");
    await dialog.locator("textarea").first().fill("Heat");
    await page.locator(".razor-confirm:enabled").last().click();
    await page.locator(".notice", { hasText: "could not compose" }).waitFor();
    expect(vault.read("Concepts/Entities/Heat.md")).toContain("Heat is a flow of energy.[^1]");
  },
);
