import { describe, expect, test } from "vitest";
import { eventually } from "../support/editor";
import { hasBrowser } from "../support/plugin";
import { nodeText } from "../support/temp-vault";
import { openSidebar } from "../ui/sidebar-harness";

/** Makes the estimate as slow as on a large vault: it ends when `window.finishEstimate` is called. */
const holdEstimates = (page) =>
  page.evaluate(() => {
    const { jobs } = window.host.plugin.workbench.razor;
    const preview = jobs.preview.bind(jobs);
    const finished = new Promise((resolve) => (window.finishEstimate = resolve));
    jobs.preview = (job) => finished.then(() => preview(job));
  });

describe.skipIf(!hasBrowser)("a job whose estimate is slow", () => {
  test.each(["revise", "check-consistency"])("%s starts once its cost is shown", async (id) => {
    const host = await openSidebar({
      files: { "Heat.md": `${nodeText({ nodeState: "Draft" })}Heat flows from hot to cold.\n` },
    });
    const { page, queued } = host;
    const dialog = page.getByRole("dialog");
    const confirm = dialog.locator("button.mod-cta");
    host.server.handle(() => new Promise(() => undefined));
    await holdEstimates(page);
    await host.openNote("Heat.md");
    await eventually(host.commands).toContain(id);
    await host.runCommand(id);

    await dialog.getByText("Working out the cost…").waitFor();
    await dialog.getByRole("textbox").first().fill("Tighten it");
    await page.keyboard.press("Enter");
    expect(await confirm.isDisabled()).toBe(true);
    await host.screenshot(`estimating-${id}`);

    await page.evaluate(() => window.finishEstimate());
    await dialog.getByText(/Goes to test-model/).waitFor();
    expect(await confirm.isEnabled()).toBe(true);
    expect(await queued()).toEqual([]);
    await page.keyboard.press("Enter");
    await eventually(queued).not.toEqual([]);
  });
});
