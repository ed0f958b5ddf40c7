import { describe, expect, test } from "vitest";
import { rewriting } from "../../support/edit-replies";
import { accessibilityFaults, hasBrowser } from "../../support/plugin";
import { eventually, openSidebar } from "../../workbench/sidebar-harness";
import { ASSESSED, comment, FOLDER, lessonNote, replyWith, verdict } from "./harness";

describe.runIf(hasBrowser)("lessons in the plugin", () => {
  test("a correction becomes a lesson, guides related work alone, and is replaced and restored", async () => {
    const host = await openSidebar({
      files: { "Enzyme.md": "## Summary\n\nCatalase splits peroxide.\n" },
    });
    const {
      page,
      vault,
      server,
      sidebar,
      button,
      sees,
      showTab,
      createEntities,
      screenshot,
      expectAccessible,
    } = host;
    const dialog = page.locator(".razor-dialog");
    const press = (name: string) => dialog.getByRole("button", { name, exact: true }).click();
    const idle = () => eventually(host.queued).toEqual([]);
    const promptFor = async (name: string) => {
      const count = server.requests.length;
      await createEntities(`${name} one`, `${name} two`);
      await eventually(() => server.requests.length).toBe(count + 4);
      await idle();
      return server.requests.at(-1).prompt;
    };

    server.script(rewriting({ Summary: "By a heme mechanism, catalase splits peroxide." }));
    await page.evaluate(async () => {
      const { razor } = window.host.plugin.workbench;
      await razor.jobs.start(
        await window.host.jobOf("revise", { note: "Enzyme.md", instruction: "Improve it" }),
      );
    });
    await button("Review").click();
    await dialog
      .getByRole("button", { name: /^Reject/ })
      .last()
      .click();
    const why = sidebar.getByRole("textbox", { name: "Why did you reject that change to Enzyme?" });
    await why.fill("Readers look for the substrate first");
    await screenshot("lessons-why");
    await why.press("Enter");

    await showTab("Lessons");
    await sidebar
      .getByRole("checkbox", { name: "Select: Reject a proposed change to Enzyme" })
      .check();
    await expectAccessible();
    await screenshot("lessons-inbox");
    server.script(
      ASSESSED,
      replyWith({
        tag: "style",
        title: "Substrate first",
        whenToLoad: "Writing about enzymes",
        fix: "Name the substrate first.",
      }),
    );
    await button("Deposit 1").click();
    await press("Draft the plan");
    await dialog.getByRole("textbox", { name: "Symptom" }).fill("The subject comes late.");
    await press("Later");
    server.script({ status: 400, body: "no" });
    await host.runCommand("remember");
    await dialog.getByRole("textbox").fill("A draft that fails");
    await dialog.locator(".razor-job").waitFor();
    await page.keyboard.press("Enter");
    await eventually(host.queued).toMatchObject([{ status: "Failed" }]);
    await button("Open the plan").waitFor();
    await screenshot("lessons-waiting");
    await page.evaluate(() => {
      const { queue } = window.host.plugin.workbench.razor;
      return queue.cancel(queue.view().tasks.map(({ taskId }) => taskId));
    });
    await button("Open the plan").click();
    await press("Confirm");
    await dialog.getByText("Added style-Substrate first").waitFor();
    await press("Done");
    expect(vault.read(`${FOLDER}/style-Substrate first.md`)).toContain("The subject comes late.");

    expect(await promptFor("Enzyme")).toContain("Name the substrate first.");
    expect(await promptFor("Glacier")).not.toContain("substrate");
    await page.evaluate(() => window.host.plugin.workbench.shell.openNote("Enzyme.md"));
    await showTab("Lessons");
    await sees("Name the substrate first.");

    const before = vault.picture();
    server.script(
      ASSESSED,
      replyWith({ tag: "style", title: "Mechanism first", whenToLoad: "Writing about enzymes" }),
      verdict("contradicts"),
    );
    await host.runCommand("remember");
    await dialog.getByRole("textbox").fill("For enzymes, begin with the mechanism");
    await dialog.locator(".razor-job").waitFor();
    await page.keyboard.press("Enter");
    await dialog.getByRole("button", { name: "Contradicts style-Substrate first" }).waitFor();
    expect(await accessibilityFaults(page, ".razor-dialog")).toEqual([]);
    await screenshot("lessons-plan");
    expect(vault.picture()).toEqual(before);
    await press("Confirm");
    await dialog.getByText("Deprecated style-Substrate first").waitFor();
    await press("Undo");
    await eventually(vault.picture).toEqual(before);
  });

  test("a narrow lesson is offered more words, which wait for a review", async () => {
    const path = `${FOLDER}/Doses.md`;
    const { page, vault, server, button, showTab, screenshot } = await openSidebar({
      files: {
        [path]: lessonNote("When writing about medicines", "Say for whom."),
        [`${FOLDER}/Drugs.md`]: lessonNote("When writing about drugs", "Give the generic name."),
      },
    });
    const dialog = page.locator(".razor-dialog");
    server.handle(() => ({ value: { words: ["antibiotic", "analgesic"] } }));
    await showTab("Lessons");
    await button("Widen lessons with synonyms").waitFor();
    await screenshot("lessons-narrow");
    await button("Widen lessons with synonyms").click();
    await dialog.locator("button.mod-cta").click();
    await showTab("Queue");
    await button("Review").click();
    await dialog.locator(".razor-hunk", { hasText: "antibiotic" }).first().waitFor();
    await screenshot("lessons-widen");
    expect(vault.read(path)).not.toContain("antibiotic");
    await dialog.locator("button.mod-cta").click();
    await eventually(() => vault.read(path)).toContain("antibiotic, analgesic");
  });

  test("the template's comment is captured as it is typed, in Chinese", async () => {
    const { page, vault, runCommand, showTab, sees, screenshot } = await openSidebar({
      language: "zh",
      files: { "A.md": "文字", "B.md": "<!-- EXP-CANDIDATE {" },
    });
    await page.evaluate(() => window.host.plugin.workbench.shell.openNote("A.md"));
    await page.waitForFunction(() => window.host.app.workspace.activeEditor);
    await runCommand("insert-lesson-candidate");
    await eventually(() => vault.read("A.md")).toMatch(
      /^文字\n\n<!-- EXP-CANDIDATE \{\n {2}"stage": "work"/,
    );
    await page.evaluate(
      (text) => window.host.app.workspace.activeEditor.editor.setValue(text),
      comment({ decision: "先说底物" }),
    );
    await eventually(() => vault.stored()["data/pending-compounding-candidates.json"]).toContain(
      "先说底物",
    );
    await showTab("经验");
    await sees("B.md 第 1 行");
    await screenshot("lessons-zh");
  });
});
