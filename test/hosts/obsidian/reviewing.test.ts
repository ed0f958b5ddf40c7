import { describe, expect, test } from "vitest";
import { edits, placing } from "../../support/edit-replies";
import { eventually } from "../../support/editor";
import { accessibilityFaults, hasBrowser, startPlugin } from "../../support/plugin";

const QUERY = "```dataview\nLIST FROM #teh\n```";
const NOTE = `# Aspirin\n\nTeh drug thins blood.\n\nNever give it to children.\n\n${QUERY}\n\nThe dose is 500 mg.\n`;

/** Opens the dialog for a note's whole new body, with no provider. */
async function givingText(path: string, note: string) {
  const host = await startPlugin({ provider: false, files: { [path]: note } });
  const dialog = host.page.getByRole("dialog");
  await host.openNote(path);
  await eventually(host.commands).toContain("revise");
  await host.runCommand("revise");
  await dialog.getByRole("button", { name: "Use text that I have instead" }).click();
  const body = dialog.getByLabel("whole new body");
  await eventually(() => body.inputValue()).toBe(note);
  return { host, dialog, body };
}

describe.skipIf(!hasBrowser)("reviewing in the plugin", () => {
  test("a pasted body needs no provider, and its losses and changes to code start unticked", async () => {
    const { host, dialog, body } = await givingText("Aspirin.md", NOTE);
    const { page, vault } = host;
    await body.fill(
      NOTE.replace("Teh", "The").replace("Never give", "Give").replace("#teh", "#the"),
    );
    await host.screenshot("given-text");
    await dialog.getByRole("button", { name: "Propose changes" }).click();
    await page.locator(".razor-badge").getByRole("button", { name: "Review" }).click();

    await dialog.getByText("1 of 3 accepted").waitFor();
    expect(await dialog.getByRole("checkbox", { name: /Loses some/ }).isChecked()).toBe(false);
    expect(await dialog.getByRole("checkbox", { name: /Changes code/ }).isChecked()).toBe(false);
    expect(await accessibilityFaults(page, ".razor-dialog")).toEqual([]);
    await host.screenshot("review-flags");
    vault.write("Aspirin.md", NOTE.replace("Teh drug", "My drug"));
    await dialog.getByRole("button", { name: "Apply 1 change" }).click();

    await page.getByText("Choose which text to keep").waitFor();
    await host.runCommand("review-next");
    await eventually(() => dialog.locator("mark").allTextContents()).toEqual(["My", "The"]);
    await host.screenshot("overlap");
    await dialog.getByRole("button", { name: /Use the task's text/ }).click();
    await eventually(() => vault.read("Aspirin.md")).toBe(NOTE.replace("Teh", "The"));
  });

  test("a change to two sections names each", async () => {
    const note = "## Parts\n\n- A disc\n\n## Examples\n\n- The KP-3\n";
    const { host, dialog, body } = await givingText("Pump.md", note);
    await body.fill(
      `${note.replace("disc", "disc\n- A nozzle[^1]")}- Dosing[^1]\n\n[^1]: A leaflet.\n`,
    );
    await dialog.getByRole("button", { name: "Propose changes" }).click();
    await host.page.locator(".razor-badge").getByRole("button", { name: "Review" }).click();
    await eventually(() => dialog.locator(".razor-hunk").textContent()).toMatch(
      /Parts.*A nozzle.*Examples.*Dosing/,
    );
    await host.screenshot("review-sections");
  });

  test("a revision with no edits says that nothing was changed, and why", async () => {
    const host = await startPlugin({ files: { "Aspirin.md": NOTE } });
    host.server.script(edits({ whyNone: "It is <b>tidy</b>." }));
    await host.openNote("Aspirin.md");
    await eventually(host.commands).toContain("revise");
    await host.runCommand("revise");
    await host.page.getByRole("dialog").locator("textarea").first().fill("Tidy it");
    await host.page.getByRole("button", { name: "Propose changes" }).click();
    const hasText = "Nothing was changed in Aspirin. The model says: “It is <b>tidy</b>.”";
    await host.page.locator(".notice", { hasText }).getByRole("button", { name: "Show" }).click();
    await host.page.locator('.razor-clip[title*="Aspirin"]').first().click();
    await host.page.locator(".razor-muted", { hasText }).waitFor();
    await host.screenshot("revision-declined");
  });

  test("Arabic runs from the right, in what is typed and in the review", async () => {
    const note =
      "# الإنتروبيا\n\nتقيس الإنتروبيا (Entropy) فوضى النظام، وقد عرّفها كلاوزيوس سنة ١٨٦٥.\n\nلا تتناقص في نظام معزول!\n\nIt is written S.\n";
    const { host, dialog, body } = await givingText("الإنتروبيا.md", note);
    await body.fill(note.replace("١٨٦٥", "١٨٥٠").replace("لا ت", "ت").replace("It is", "It’s"));
    await host.screenshot("arabic-typed");
    await dialog.getByRole("button", { name: "Propose changes" }).click();
    await host.page.locator(".razor-badge").getByRole("button", { name: "Review" }).click();
    await dialog.getByText("1 of 3 accepted").waitFor();
    await host.screenshot("arabic-review");

    const sides = await dialog.locator('[data-side="removed"] > div').evaluateAll((all) =>
      all.map((side) => {
        const words = document.createRange();
        words.selectNodeContents(side);
        const gap = side.getBoundingClientRect().right - words.getBoundingClientRect().right;
        return gap < 1 ? "right" : "left";
      }),
    );
    expect(sides).toEqual(["right", "right", "left"]);
  });

  test("mentions are linked through the review, with no provider", async () => {
    const note = "Aspirin thins blood.\n\nIbuprofen does less so.\n";
    const files = { "Aspirin.md": NOTE, "Ibuprofen.md": "A drug.", "Mine.md": note };
    const host = await startPlugin({ provider: false, files });
    const dialog = host.page.getByRole("dialog");
    await host.openNote("Mine.md");
    await eventually(host.commands).toContain("link-mentions");
    await host.runCommand("link-mentions");
    await dialog.getByText("2 of 2 accepted").waitFor();
    await dialog.locator(".razor-hunk", { hasText: "Ibuprofen" }).getByRole("checkbox").uncheck();
    await host.screenshot("link-mentions");
    await dialog.getByRole("button", { name: "Apply 1 change" }).click();
    await eventually(() => host.vault.read("Mine.md")).toBe(note.replace("Aspirin", "[[Aspirin]]"));
  });

  test("a merge shows each sentence that it leaves out beside its cover", async () => {
    const other = "The dose is 75 mg.\n\nThe drug thins blood.\n\nIt was made in 1897.\n";
    const host = await startPlugin({ files: { "Aspirin.md": NOTE, "ASA.md": other } });
    const dialog = host.page.getByRole("dialog");
    host.server.script(placing([6, "covered", 5], [7, "covered", 2], [8, "add", 2]));
    await host.page.evaluate(async () => {
      const { razor } = window.host.plugin.workbench;
      await razor.log.settle(
        await razor.jobs.start(
          await window.host.jobOf("merge", { keep: "Aspirin.md", others: ["ASA.md"] }),
        ),
      );
    });
    await eventually(host.commands).toContain("review-next");
    await host.runCommand("review-next");
    await eventually(() =>
      dialog.locator(".razor-hunk", { hasText: "They differ" }).textContent(),
    ).toMatch(/differ in a number.*Left outThe dose is 75 mg.*Covered byThe dose is 500 mg/);
    expect(await accessibilityFaults(host.page, ".razor-dialog")).toEqual([]);
    await host.screenshot("merge-losses");
  });
});
