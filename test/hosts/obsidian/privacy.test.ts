import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasBrowser } from "../../support/plugin";
import { tempVault } from "../../support/temp-vault";
import { startWithSettings } from "./settings/harness";

describe.skipIf(!hasBrowser)("privacy in Obsidian", () => {
  test("rules show what they cover, follow a rename, and see through a link", async () => {
    const vault = tempVault({
      ".obsidian/app.json": JSON.stringify({ userIgnoreFilters: ["Old/"] }),
      "Life/Diary/Monday.md": "Zorb.",
      "Life/Diary/Tuesday.md": "Zorb. ==#private==",
      "Old/Draft.md": "",
    });
    const rig = await startWithSettings({ vault });
    const { page, enter, sees, saved } = rig;
    await rig.openSettings();
    await enter("Excluded folders", "./Life/Diary/**");
    await enter("Excluded tags", "#private");
    await enter("Folders for local models only", "Wrok");
    for (const text of [
      "Life/Diary: 2 notes",
      "private: 1 note",
      "Old/: 1 note",
      "no folder “Wrok”",
    ])
      await sees(text);
    await rig.screenshot("privacy-settings");
    await enter("Folders for local models only", "");

    await page.evaluate(() => {
      const { vault: files } = window.host.app;
      return files.rename(files.getFolderByPath("Life"), "Me");
    });
    await saved().toMatchObject({ exclusions: { folders: ["Me/Diary"] }, localOnlyFolders: [] });

    if (process.platform === "win32") return;
    symlinkSync(join(vault.root, "Me/Diary/Monday.md"), join(vault.root, "Shortcut.md"));
    const refusal = await page.evaluate(async () => {
      const { razor } = window.host.plugin.workbench;
      const job = await window.host.jobOf("create", { concepts: ["Ebb"], from: ["Shortcut.md"] });
      return razor.jobs.start(job).catch((error) => error.problem);
    });
    expect(refusal).toEqual({ code: "note-excluded", path: "Shortcut.md" });
  });
});
