import { describe, expect, test } from "vitest";
import { openRazor } from "../../support/open-razor";
import { hasBrowser, startPlugin } from "../../support/plugin";
import { PLUGIN_DIR } from "../../support/temp-vault";

const SETTINGS = `${PLUGIN_DIR}/data.json`;

describe.skipIf(!hasBrowser)("damaged settings", () => {
  test.each([false, true])("are restored or reset from a notice (phone: %s)", async (mobile) => {
    const { page, vault } = await startPlugin({ mobile });
    const notice = page.locator(".notice", { hasText: "Nothing is sent" });
    const lookAgain = () => page.evaluate(() => window.host.plugin.onExternalSettingsChange());
    await page.evaluate(() =>
      window.host.plugin.workbench.razor.settings.update((all) => ({
        ...all,
        localOnlyFolders: ["Diary"],
      })),
    );
    vault.write(SETTINGS, "");
    await lookAgain();
    await notice.getByRole("button", { name: "Restore" }).click();
    await expect.poll(() => vault.stored()["data.json"]).toContain("Diary");

    // Only the device's memory is left, which a computer shares with the command line.
    await page.getByText("data.json was restored").waitFor();
    vault.remove(SETTINGS);
    vault.remove(`${PLUGIN_DIR}/data`);
    expect(await (await openRazor(vault)).repairs.list()).toHaveLength(mobile ? 0 : 1);
    await lookAgain();
    await notice.getByRole("button", { name: "Reset" }).click();
    const dialog = page.locator(".modal", { hasText: "1 privacy rule" });
    await dialog.getByRole("button", { name: "Reset" }).click();
    await expect.poll(() => vault.stored()["data.json"]).toContain('"localOnlyFolders": []');
  });
});
