import { describe, expect, test } from "vitest";
import { segmentFiles, storedIndex } from "../../core/search/harness";
import { hasBrowser, startPlugin } from "../../support/plugin";

describe.skipIf(!hasBrowser)("the search index in the plugin", () => {
  test("is built by the worker, follows edits, and is saved", async () => {
    const files = { "A.md": "Engines turn heat into work.", "B.md": "Елка стоит в лесу." };
    const { page, vault } = await startPlugin({ files, provider: false });
    const { found, jobs } = await page.evaluate(async () => {
      const jobs = [];
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request) {
        this.addEventListener("message", ({ data }) => {
          if (data.id === request.id && data.kind === "done") jobs.push(request.name);
        });
        postMessage.call(this, request);
      };
      const { app, plugin } = window.host;
      await plugin.started;
      const find = async (query) =>
        (await plugin.workbench.razor.search.find(query, { limit: 5 })).map(({ path }) => path);
      const found = [await find("engine"), await find("ёлками")];
      await app.vault.modify(app.vault.getFileByPath("A.md"), "Pumps move heat.");
      found.push(await find("pump"), await find("engine"));
      return { found, jobs };
    });
    expect(found).toEqual([["A.md"], ["B.md"], ["A.md"], []]);
    expect(jobs).toContain("buildSegment");
    expect(segmentFiles(vault)).toHaveLength(1);
  });

  test("loses a note as soon as a rule excludes it", async () => {
    const files = { "Open.md": "Heat.", "Diary/Secret.md": "Zebra." };
    const { page, vault } = await startPlugin({ files, provider: false });
    const stored = () => Object.values(storedIndex(vault)).join();
    await page.evaluate(async () => {
      await window.host.plugin.started;
      await window.host.plugin.workbench.razor.search.refresh();
    });
    expect(stored()).toContain("Secret");
    await page.evaluate(() =>
      window.host.plugin.workbench.razor.settings.update((all) => ({
        ...all,
        exclusions: { folders: ["Diary"] },
      })),
    );
    await expect.poll(stored, { timeout: 10_000 }).not.toContain("Secret");
    await expect.poll(stored, { timeout: 10_000 }).toContain("Open.md");
  });
});
