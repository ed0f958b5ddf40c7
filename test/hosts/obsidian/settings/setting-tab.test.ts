import { describe, expect, test } from "vitest";
import { hasBrowser } from "../../../support/plugin";
import { startWithSettings } from "./harness";

async function openTab(options = {}) {
  const rig = await startWithSettings(options);
  await rig.openSettings();
  return rig;
}

describe.skipIf(!hasBrowser).each(["1.13.8", "1.11.4"])("in Obsidian %s", (appVersion) => {
  test("typed values are saved on leaving the field or the tab, and not before", async () => {
    const { page, vault, field, enter, saved, sees } = await openTab({ appVersion });
    const before = vault.stored("data.json");
    await field("Naming template").fill("{{type}} - {{name}}");
    await sees("Example: Entity - Entropy.md");
    expect(vault.stored("data.json")).toEqual(before);
    await page.keyboard.press("Enter");

    await enter("Or a tag: pt-BR", "Deutsch");
    await sees("Use a language tag such as de");
    await enter("Or a tag: pt-BR", "pt-br");
    await expect.poll(() => field("Language of new notes").inputValue()).toBe("pt-BR");
    await page.screenshot({ path: "test-output/language-setting.png" });
    await field("Language of new notes").selectOption("zh");
    await sees("Example: 实体 - 熵.md");
    await enter("Entity notes", "\\Things\\Small/ ");
    await enter("Excluded tags", "#private, secret\n\n#私密");
    await enter("Excluded properties", "visibility: private");
    await enter("Folders for local models only", "Work/");
    await enter("Days to keep snapshots", "");
    await field("Excluded folders").fill("Journal\nHealth, money");
    await page.keyboard.press("Escape");
    await saved().toMatchObject({
      namingTemplate: "{{type}} - {{name}}",
      noteLanguage: "zh",
      folders: { Entity: "Things/Small" },
      exclusions: {
        folders: ["Journal", "Health, money"],
        tags: ["private", "secret", "私密"],
        properties: ["visibility: private"],
      },
      localOnlyFolders: ["Work"],
      snapshotRetentionDays: null,
    });
  });

  test("a bad value stays in its field with the reason, and the saved one is kept", async () => {
    const { page, field, enter, saved, sees, ...rig } = await openTab({ appVersion });
    await enter("Naming template", "{{title}}");
    await sees("Not saved. It must contain {{name}}");
    await enter("Days to keep snapshots", "soon");
    await sees("Not saved. Enter a whole number above 0, or leave it empty.");
    await enter("Theory notes", "../Outside");
    await sees("Not saved. Use a folder inside the vault");
    await enter("Archive", "Concepts");
    await sees("Not saved. The archive needs a folder of its own");
    await enter("Excluded folders", "Jurnal");
    await sees("This vault has no folder “Jurnal”");
    await saved().toMatchObject({
      exclusions: { folders: ["Jurnal"] },
      namingTemplate: "{{name}}",
      snapshotRetentionDays: 90,
      archiveFolder: "Concepts/Archive",
    });
    expect(await field("Naming template").inputValue()).toBe("{{title}}");
    expect(await rig.faultsIn(".vertical-tab-content")).toEqual([]);

    await enter("Days to keep snapshots", "３０");
    await saved().toMatchObject({ snapshotRetentionDays: 30 });
    await page.getByText("Enter a whole number").waitFor({ state: "detached" });
  });
});

describe.skipIf(!hasBrowser)("the settings tab", () => {
  test("shows a change from another device without touching what is being typed", async () => {
    const { page, vault, field } = await openTab();
    await field("Archive").fill("Half ty");
    vault.edit(".obsidian/plugins/cognitive-razor/data.json", (text) =>
      text.replace("Concepts/Trees", "Maps"),
    );
    await page.evaluate(() => window.host.plugin.workbench.razor.load());
    expect(await field("Concept trees").inputValue()).toBe("Maps");
    expect(await field("Archive").inputValue()).toBe("Half ty");
  });

  test("a prompt stores only its changed parts, and can be reset", async () => {
    const { vault, field, button, saved, sees, ...rig } = await openTab();
    await button("Edit prompt").click();
    await field("Instruction").fill("Write for a child.");
    await rig.openAdvanced();
    await field("Examples").fill("[oops");
    await button("Save").click();
    await sees("Enter a JSON list");
    expect(await rig.faultsIn(".razor-settings-dialog")).toEqual([]);
    await field("Examples").fill("");
    await button("Save").click();
    await rig.dialogCloses();
    await saved().toHaveProperty("prompts", { content: { instruction: "Write for a child." } });
    expect(await field("What the model is told").innerText()).toContain("Write a body (edited)");

    await button("Edit prompt").click();
    await button("Reset to default").click();
    await rig.dialogCloses();
    expect(JSON.stringify(vault.stored())).not.toContain("for a child");
  });
});
