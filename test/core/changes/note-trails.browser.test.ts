import { expect, test } from "vitest";
import { hasBrowser, startPlugin } from "../../support/plugin";
import { FIXED, heldRevision } from "./held-notes";

test.skipIf(!hasBrowser)(
  "a note without an id is followed by the plugin, from a review that the command line began",
  async () => {
    const { vault, server, task } = await heldRevision();
    const { page } = await startPlugin({ vault, server });
    await page.evaluate(async (record) => {
      const { app, workbench } = window.host.plugin;
      await app.vault.rename(app.vault.getFileByPath("A.md"), "B.md");
      await workbench.razor.reviews.accept(record.taskId);
      await workbench.razor.log.settle([record]);
    }, task);
    expect(vault.picture()).toEqual({ "B.md": FIXED });
  },
);
