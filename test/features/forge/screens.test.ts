import { describe, expect, test } from "vitest";
import { select } from "../../support/editor";
import { accessibilityFaults, hasBrowser } from "../../support/plugin";
import { eventually, openSidebar } from "../../workbench/sidebar-harness";
import { blueprint, designer } from "./designer";
import { example } from "./drafts";

describe.runIf(hasBrowser)("the forge in the plugin", () => {
  test("a job in words becomes a palette command, which runs on a selection through review", async () => {
    const host = await openSidebar({
      files: { "Tides.md": "The Moon raises tides.\n\nUnselected.\n" },
    });
    const { page, vault, server, sidebar, button, sees, runCommand, screenshot, expectAccessible } =
      host;
    const dialog = page.locator(".razor-dialog");
    const play = designer(blueprint("Ramble", 0), blueprint("Ramble"), blueprint("One sentence"));
    let goOn;
    const paused = new Promise((resolve) => (goOn = resolve));
    server.handle(
      async (request) => (request.schemaName === "forgeLearn" && (await paused), play(request)),
    );
    await page.evaluate(() => window.host.plugin.workbench.shell.openNote("Tides.md"));
    await page.waitForFunction(() => window.host.app.workspace.activeEditor);

    await runCommand("forge");
    await dialog.getByRole("textbox").fill("Summarise each note in one sentence");
    await dialog.getByText(/about [\d,]+ tokens/).waitFor();
    expect(await accessibilityFaults(page, ".razor-dialog")).toEqual([]);
    await screenshot("forge-dialog");
    await dialog.getByRole("button", { name: "Forge", exact: true }).click();
    await sidebar.locator("[aria-current=step]", { hasText: "Learn" }).waitFor();
    await sees("Version 2, on Tides: It missed a criterion. “It is short” It runs on for a page.");
    await sidebar.getByRole("img", { name: /check → write check\.ok = false ×1/ }).waitFor();
    await expectAccessible();
    await screenshot("forge-progress");
    goOn();
    await sees("The rehearsal met the quality, cost and safety thresholds.");

    await eventually(host.commands).toContain("workflow-Summarise");
    await page.locator(".cm-content").click();
    await select(host, "The Moon raises tides.");
    await runCommand("workflow-Summarise");
    await dialog.getByText("On the selection in Tides.").waitFor();
    await screenshot("forge-run");
    await dialog.getByRole("button", { name: "Run", exact: true }).click();
    await sees("Runs under way");
    await button("Review").waitFor();
    await screenshot("forge-waiting");
    await button("Review").click();
    expect(server.requests.at(-1).prompt).not.toContain("Unselected");
    await dialog.getByRole("button", { name: /^Apply/ }).click();
    await eventually(() => vault.read("Tides.md")).toContain("## Sample heading");
    await sidebar.getByRole("button", { name: "Tides: Succeeded" }).click();
    await sees("write → check");
    await screenshot("forge-done");

    await page.evaluate(() => window.host.plugin.workbench.razor.undo.all());
    await eventually(host.commands).not.toContain("workflow-Summarise");
  });

  test("the dialog warns of a long note and of a workflow that never passed, and raises the budget", async () => {
    // The budget of a run was raised by hand, and those of its steps were not.
    const workflow = { ...example(), budgets: { ...example().budgets, tokens: 200_000 } };
    const block = `\`\`\`json\n${JSON.stringify(workflow)}\n\`\`\`\n`;
    const host = await openSidebar({
      files: {
        "Long.md": "The Moon raises tides. ".repeat(800),
        "Concepts/Workflows/Weak.md": `---\nstop_reason: no_progress\n---\n\n${block}`,
      },
    });
    const { page, sidebar, sees, showTab, screenshot } = host;
    const dialog = page.locator(".razor-dialog");
    await page.evaluate(() => window.host.plugin.workbench.shell.openNote("Long.md"));
    await page.waitForFunction(() => window.host.app.workspace.activeEditor);
    await showTab("Workflows");
    await sees("This workflow never passed its rehearsals.");
    await sidebar.getByRole("button", { name: "Run workflow: Weak" }).click();
    await dialog.getByText("This workflow never passed its rehearsals.").waitFor();
    const warning = dialog.getByText("1 note may be too long for the budget: Long.");
    await warning.waitFor();
    expect(await accessibilityFaults(page, ".razor-dialog")).toEqual([]);
    await screenshot("forge-budget");
    await dialog.getByRole("button", { name: "Raise it to 200,000" }).click();
    await warning.waitFor({ state: "detached" });
    await dialog.getByRole("spinbutton").fill("100");
    await dialog.getByText(/need [\d,]+ tokens before they read a note/).waitFor();
    await dialog.getByRole("spinbutton").fill("25000");
    await dialog.getByRole("button", { name: /^Raise it to/ }).click();
    await warning.waitFor({ state: "detached" });
    await dialog.getByRole("button", { name: "Run", exact: true }).click();
    await sees("Long: Succeeded");
  });

  test("a forge that is cancelled says so in its panel", async () => {
    const { page, server, sees, runCommand, screenshot } = await openSidebar();
    const play = designer(blueprint("One sentence"));
    server.handle((request) =>
      request.schemaName === "workflowStep" ? new Promise(() => {}) : play(request),
    );
    await runCommand("forge");
    const dialog = page.locator(".razor-dialog");
    await dialog.getByRole("textbox").fill("Summarise each note");
    await dialog.getByRole("button", { name: "Forge", exact: true }).click();
    await page.locator("[aria-current=step]", { hasText: "Rehearse" }).waitFor();
    await page.evaluate(() => {
      const { queue } = window.host.plugin.workbench.razor;
      return queue.cancel(queue.view().tasks.map(({ taskId }) => taskId));
    });
    await sees("This forge was cancelled before it finished. No workflow was saved.");
    await screenshot("forge-cancelled");
  });
});
