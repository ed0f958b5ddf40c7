import { describe, expect, test } from "vitest";
import { PRESETS } from "../../../../src/core/models/presets";
import { MODEL_NAME } from "../../../support/model-server";
import { hasBrowser } from "../../../support/plugin";
import { startWithSettings } from "./harness";

const KEY = "sk-test-0123456789";

/** The dialog of a new provider, with the preset's address replaced before anything can be sent. */
async function adding(preset: string, options = {}) {
  const rig = await startWithSettings({ provider: false, ...options });
  await rig.openSettings();
  await rig.button("Add provider").click();
  await rig.field("Provider").selectOption({ label: preset });
  await rig.openAdvanced();
  await rig.field("Address").fill(rig.server.baseUrl);
  return rig;
}

describe.skipIf(!hasBrowser)("providers", () => {
  test.each(["1.13.8", "1.11.4"])("add, test, edit and remove in %s", async (appVersion) => {
    const rig = await adding("OpenAI", { appVersion });
    const { page, server, vault, field, button, sees } = rig;
    await button("Link…").click();
    await page.getByPlaceholder("Secret name").fill("my-key");
    await page.getByPlaceholder("Secret value").fill(KEY);
    await button("Save").last().click();
    await button("List models").click();
    await page.locator(".suggestion-item", { hasText: MODEL_NAME }).click();
    expect(server.requests).toEqual([]);

    server.script({ status: 401, body: { error: { message: `Bad key ${KEY}` } } });
    await button("Test connection").click();
    await sees("rejected the API key");
    expect(await page.locator("body").innerText()).not.toContain(KEY);
    await button("Test connection").click();
    await sees(`It works: ${MODEL_NAME} gave a valid reply`);
    await sees("The test took");
    expect(server.requests[1].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(await rig.faultsIn(".razor-settings-dialog")).toEqual([]);
    await button("Save").click();
    await rig.chosen().toMatchObject({ providerId: "openai" });
    await rig
      .saved()
      .toMatchObject({ profiles: [{ secretName: "my-key", modelName: MODEL_NAME }] });
    await rig.saved().not.toHaveProperty("profiles.0.prices");

    await page.getByText("Exceptions by task").click();
    await field("Revise").selectOption("openai");
    await rig.chosen().toMatchObject({ taskProviders: { Revision: "openai" } });
    await button("Edit openai").click();
    await field("Model").fill("other-model");
    await rig.openAdvanced();
    await field("Runs on this computer").click();
    await button("Save").click();
    await sees("other-model · this computer");
    expect(JSON.stringify(vault.picture()) + JSON.stringify(vault.stored())).not.toContain(KEY);

    await button("Edit openai").click();
    await button("Remove").click();
    await rig.chosen().toMatchObject({ providerId: null });
    await rig.saved().toMatchObject({ profiles: [] });
    expect(await field("Revise").locator(":checked").textContent()).toBe("openai (removed)");
  });

  test("every preset connects, and a local one is saved without a key", async () => {
    const { server, field, button, sees, ...rig } = await adding("OpenAI");
    for (const [index, { profile }] of Object.values(PRESETS).entries()) {
      await field("Provider").selectOption({ index });
      await rig.page.locator(".razor-settings-dialog details").evaluate((it) => (it.open = true));
      await field("Address").fill(server.baseUrl);
      await field("Model").fill(MODEL_NAME);
      await button("Test connection").click();
      await sees("It works");
      expect(server.requests.at(-1).api).toBe(profile.apiType);
    }
    await button("Save").click();
    await rig.saved().toMatchObject({ profiles: [{ providerId: "custom", secretName: null }] });
  });

  test("bad values are named in place, and nothing is sent or saved", async () => {
    const { server, vault, field, button, sees, saved } = await adding("Ollama");
    await field("Address").fill(`${server.baseUrl}?key=${KEY}`);
    await field("Context size").fill("lots");
    await field("Input price").fill("0,5");
    await button("Test connection").click();
    await button("Save").click();
    for (const message of ["A key belongs under", "Type a model's name", "Enter both prices"])
      await sees(message);
    await sees("Enter a whole number above 0.");
    expect([server.requests, vault.stored("data.json")]).toEqual([[], {}]);

    await field("Address").fill(server.baseUrl);
    await field("Model").fill(MODEL_NAME);
    await field("Context size").fill("32,768");
    await field("Input price").fill("0,125");
    await field("Output price").fill("2");
    await field("Model").fill(`${MODEL_NAME}-pro`);
    expect(await field("Input price").inputValue()).toBe("");
    await field("Model").fill(MODEL_NAME);
    await field("Can make embeddings").click();
    await field("Too small to compose").click();
    await button("Save").click();
    const prices = { input: 0.125, output: 2 };
    await saved().toMatchObject({
      profiles: [{ contextTokens: 32_768, prices, capabilities: ["chat"], excerptsOnly: true }],
    });
  });

  test("a double click is one test, and its result is dropped once the draft changes", async () => {
    const { page, server, field, button, sees } = await adding("LM Studio");
    await field("Model").fill(MODEL_NAME);
    const { arrived, release } = server.hold();
    await button("Test connection").evaluate((it) => (it.click(), it.click()));
    await arrived;
    await field("Model").fill("another");
    release({ status: 404, body: { error: { message: "model not found" } } });
    await button("Test connection").click();
    await sees("It works: another");
    expect(server.requests.filter(({ body }) => body.model === MODEL_NAME)).toHaveLength(1);
    expect(await page.locator('[data-tone="error"]').count()).toBe(0);
  });
});
