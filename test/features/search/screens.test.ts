import { describe, expect, test } from "vitest";
import { fromPalette } from "../../support/editor";
import { testServer } from "../../support/open-razor";
import { hasBrowser } from "../../support/plugin";
import { eventually, openSidebar } from "../../workbench/sidebar-harness";
import { answering, FILES, LEAD_MELTS, MELTS, QUESTION, SILENT } from "./harness";

const SAVED = "Concepts/Answers/At what temperature does tin melt.md";

const lineAtCursor = ({ page }) =>
  page.evaluate(() => {
    const { editor, file } = window.host.app.workspace.getLeavesOfType("markdown")[0]?.view ?? {};
    return editor && `${file.path}: ${editor.getLine(editor.getCursor().line)}`;
  });

describe.skipIf(!hasBrowser)("the console's Search and Ask", { timeout: 240_000 }, () => {
  test("search as you type, keep to a folder, and open a hit at its passage", async () => {
    const server = await testServer();
    const ui = await openSidebar({ files: FILES, server });
    const hits = ui.sidebar.locator(".razor-passage-name");
    await ui.input.fill("Half a concept");

    await fromPalette(ui, "search-notes", "Search your notes by passage");
    await ui.page.locator(".razor-search textarea:focus").waitFor();
    await ui.page.keyboard.type("when tin melts at night");
    await eventually(() => hits.count()).toBe(3);
    await ui.expectAccessible();
    await ui.screenshot("search-en");

    await ui.button("Look in one folder").click();
    await ui.page.locator(".suggestion-item", { hasText: "Metals" }).click();
    await eventually(() => hits.allTextContents()).toEqual(["Tin", "Lead"]);
    await hits.first().click();
    await eventually(() => lineAtCursor(ui)).toContain(`Metals/Tin.md: ${MELTS}`);

    ui.vault.write("Metals/Zinc.md", "Zinc melts too.\n");
    await eventually(() => hits.allTextContents()).toContain("Zinc");

    await ui.sidebar.getByRole("tab", { name: "Search" }).press("ArrowRight");
    expect(await ui.page.locator(".razor-mode:focus").textContent()).toBe("Create");
    expect(await ui.input.locator("visible=true").inputValue()).toBe("Half a concept");
    expect(server.requests).toEqual([]);
  });

  test("ask, follow a citation, save, undo, make a concept and find it in the history", async () => {
    const server = await testServer();
    const statements = [
      "Tin melts at 232 °C <img src=x>.[^q1]",
      "Lead melts later, at 327 °C.[^q2][^q1]",
    ];
    server.script(answering(statements, [MELTS, LEAD_MELTS]), SILENT);
    const ui = await openSidebar({ files: FILES, server });

    await fromPalette(ui, "ask-notes", "Ask your notes");
    const box = ui.page.locator(".razor-ask textarea");
    await box.fill(QUESTION);
    await ui.sidebar
      .locator(".razor-ask")
      .getByText(/test-model.*2 notes/)
      .waitFor();
    expect(server.requests).toEqual([]);
    await ui.confirm();
    await ui.sees("Tin melts at 232 °C <img src=x>.");
    await box.press("Enter");
    expect(await ui.sidebar.locator("img").count()).toBe(0);
    await ui.expectAccessible();
    await ui.screenshot("ask-en");

    await ui.button("Source 2: Lead").click();
    await eventually(() => lineAtCursor(ui)).toContain("Metals/Lead.md");
    await ui.button("Source 1: Tin").first().click();
    await eventually(() => lineAtCursor(ui)).toContain(`Metals/Tin.md: ${MELTS}`);

    await ui.button("Save as a note").click();
    await ui.button("Open the saved note").waitFor();
    expect(ui.vault.read(SAVED)).toContain(`[^2]: “${LEAD_MELTS}”`);
    await ui.screenshot("ask-saved-en");
    await ui.button("Undo saving").click();
    await ui.button("Save as a note").waitFor();
    expect(ui.vault.picture()).not.toHaveProperty([SAVED]);

    await ui.button("Make a concept…").click();
    const dialog = ui.page.getByRole("dialog");
    expect(await dialog.locator("textarea").inputValue()).toBe("Melting point");
    expect(await dialog.locator(".razor-pill").allTextContents()).toEqual(["Tin", "Lead"]);
    await ui.page.keyboard.press("Escape");
    expect(server.requests).toHaveLength(1);

    await box.fill("Who first mined tin?");
    await ui.confirm();
    await ui.sees("Your notes do not say.");
    await ui.section("The closest passages").locator(".razor-passage").first().waitFor();
    await ui.screenshot("ask-silent-en");

    await ui.showTab("History");
    await ui.sidebar.locator(".razor-fold", { hasText: /tin melt.*Answer a question/ }).click();
    await ui.sidebar.locator(".razor-panel").getByText("Lead melts later").waitFor();
  });

  test("with no model, a question shows the passages, in Chinese", async () => {
    const files = { "锡.md": "## 熔点\n\n锡在 232 摄氏度熔化。\n" };
    const ui = await openSidebar({ files, provider: false, language: "zh", theme: "dark" });
    await ui.showTab("提问");
    await ui.page.locator(".razor-ask textarea:focus").fill("锡的熔点是多少？");
    await ui.sees("锡在 232 摄氏度熔化。");
    await ui.sees("回答需要模型");
    await ui.expectAccessible();
    await ui.screenshot("ask-no-model-zh");
  });
});
