import { describe, expect, test } from "vitest";
import { select } from "../../support/editor";
import { accessibilityFaults, hasBrowser } from "../../support/plugin";
import { eventually, openSidebar } from "../../workbench/sidebar-harness";
import { blueprint, designer } from "./designer";

describe.runIf(hasBrowser)("the forge in the plugin", () => {
  test("a job in words becomes a palette command, which runs on a selection through review", async () => {
    const host = await openSidebar({
      files: { "Tides.md": "The Moon raises tides.\n\nUnselected.\n" },
    });
    const {
      page,
      vault,
      server,
      sidebar,
      button,
      sees,
      showTab,
      runCommand,
      screenshot,
      expectAccessible,
    } = host;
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
    await sees("v2 · Tides · result:criterion-1");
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
    await showTab("Queue");
    await button("Review").click();
    expect(server.requests.at(-1).prompt).not.toContain("Unselected");
    await dialog.getByRole("button", { name: /^Apply/ }).click();
    await eventually(() => vault.read("Tides.md")).toContain("## Sample heading");
    await showTab("Workflows");
    await sidebar.getByRole("button", { name: "Tides: Succeeded" }).click();
    await sees("write → check");
    await screenshot("forge-done");

    await page.evaluate(() => window.host.plugin.workbench.razor.undo.all());
    await eventually(host.commands).not.toContain("workflow-Summarise");
  });
});
