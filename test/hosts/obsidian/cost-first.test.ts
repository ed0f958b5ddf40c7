import { describe, expect, test } from "vitest";
import { conceptReply } from "../../support/authoring-replies";
import { eventually } from "../../support/editor";
import { hasBrowser } from "../../support/plugin";
import { nodeText } from "../../support/temp-vault";
import { openSidebar } from "../../workbench/sidebar-harness";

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

  test("the console takes no early Enter, nor a corrected name's old aliases", async () => {
    const host = await openSidebar();
    const { page, server, vault, sidebar, input, button, sees, confirm } = host;
    server.script(conceptReply("Mercury (planet)", "Entity", ["Hermes"]));
    await input.fill("venus");
    await sees("Goes to test-model");
    await holdEstimates(page);
    await input.fill("mercury");
    await input.press("Enter");
    expect(await button("Identify").isDisabled()).toBe(true);
    await page.evaluate(() => window.finishEstimate());
    await sees("Goes to test-model");
    expect(await button("Identify").isEnabled()).toBe(true);
    expect(server.requests).toEqual([]);

    await confirm();
    const aliases = sidebar.getByRole("textbox", { name: "Aliases" });
    expect(await aliases.inputValue()).toBe("Hermes");
    await aliases.fill("Hermes; Hg");
    await sees("Goes to test-model");
    await host.screenshot("concept-card", ".razor-sidebar");
    await sidebar.getByRole("textbox", { name: "Name" }).fill("Mercury (element)");
    expect(await aliases.inputValue()).toBe("Hg");
    expect(await sidebar.getByRole("radio", { checked: true }).count()).toBe(0);
    await sees("Goes to test-model");
    await host.expectAccessible();
    await host.screenshot("concept-renamed", ".razor-sidebar");
    await sidebar.getByRole("radio", { name: "Entity" }).check();
    await sees("Goes to test-model");

    await holdEstimates(page);
    const setCap = (tokens) =>
      page.evaluate((cap) => window.host.plugin.workbench.razor.spending.setCap("day", cap), {
        usd: null,
        tokens,
      });
    await setCap(9_000);
    expect(await button("Create").isDisabled()).toBe(true);
    await page.evaluate(() => window.finishEstimate());
    await sees(/room for up to [\d,]+ tokens/);
    await host.screenshot("cap-warning", ".razor-sidebar");
    await setCap(null);
    await confirm();
    const note = () => vault.picture()["Concepts/Entities/Mercury (element).md"];
    await eventually(note).toContain("Hg");
    expect(note() + server.requests.at(-1).prompt).not.toMatch(/Hermes|planet/);
  });

  test("a merge or keep waits for the new survivor, and for losses that arose unseen", async () => {
    const files = { "A.md": "Lions hunt.\n", "B.md": "---\naliases: [A]\n---\nLions hunt.\n" };
    const { page, vault, ...host } = await openSidebar({ files, scans: true });
    await host.runCommand("find-duplicates");
    await host.button("Compare").first().click();
    const dialog = page.getByRole("dialog");
    const [merge, keep] = ["Merge", "Keep only this one"].map((name) =>
      dialog.getByRole("button", { name, exact: true }),
    );
    await dialog.getByText(/Goes to test-model/).waitFor();
    await holdEstimates(page);
    await dialog.getByRole("radio", { checked: false }).click();
    expect([await merge.isDisabled(), await keep.isDisabled()]).toEqual([true, true]);
    expect(await dialog.getByText("stays, and the rest").count()).toBe(0);
    await page.evaluate(() => window.finishEstimate());
    await dialog.getByText("stays, and the rest").waitFor();

    await page.evaluate(async () => {
      for (const name of ["A", "B"])
        await window.host.app.vault.process(
          window.host.app.vault.getFileByPath(`${name}.md`),
          (text) => `${text}\n${name === "A" ? "Zebras graze all day" : "Hyenas follow them"}.\n`,
        );
      [...document.querySelectorAll("button")]
        .find((it) => it.textContent === "Keep only this one")
        .click();
    });
    await dialog.getByText("so nothing was done").waitFor();
    await dialog.getByText("1 sentence would be only in the archive").waitFor();
    await host.screenshot("keep-changed");
    expect(Object.keys(vault.picture())).toEqual(["A.md", "B.md"]);
  });
});
