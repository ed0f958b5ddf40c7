import { describe, expect, test } from "vitest";
import { conceptReply } from "../../../support/authoring-replies";
import { MODEL_NAME } from "../../../support/model-server";
import { hasBrowser } from "../../../support/plugin";
import { startWithSettings } from "./harness";

describe.skipIf(!hasBrowser)("the first-run guide", () => {
  test.each(["1.13.8", "1.11.4"])("leads to a note by keyboard in %s", async (appVersion) => {
    const rig = await startWithSettings({ provider: false, appVersion });
    const { page, server, vault, field, sees } = rig;
    const { keyboard } = page;
    const press = async (...keys: string[]) => {
      for (const key of keys) await keyboard.press(key);
    };
    await rig.runCommand("open-guide");
    await press("ArrowDown", "ArrowDown", "Tab");
    await keyboard.insertText(server.origin);
    // Nothing may be sent while the field still holds Ollama's own port.
    expect(await field("Address").inputValue()).toBe(server.origin);
    await press("Tab", "Tab", "Enter");
    await page.locator(".suggestion-item", { hasText: MODEL_NAME }).waitFor();
    server.script({ status: 404, body: { error: `model '${MODEL_NAME}' not found` } });
    await press("Enter", "Tab", "Tab", "Tab", "Enter");
    await sees("has no model named");
    expect(vault.stored("data.json")).toEqual({});
    expect(await rig.faultsIn(".razor-settings-dialog")).toEqual([]);

    await press("Enter");
    await page.locator(".razor-create textarea:focus").waitFor();
    await rig.chosen().toMatchObject({ providerId: "ollama" });
    server.script(conceptReply("Entropy", "Entity"));
    await keyboard.insertText("entropy");
    await page.locator(".razor-confirm:enabled").waitFor();
    await press("Enter");
    await page.locator(".razor-create [type=radio]:focus").waitFor();
    await page.locator(".razor-confirm:enabled").waitFor();
    await press("Enter");
    await expect
      .poll(() => vault.picture()["Concepts/Entities/Entropy.md"])
      .toContain("nodeState: Draft");
  });
});
