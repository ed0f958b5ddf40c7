import { describe, expect, test } from "vitest";
import { conceptReply } from "../../support/authoring-replies";
import { hasBrowser } from "../../support/plugin";
import { eventually, openSidebar } from "../../workbench/sidebar-harness";

const UNAUTHORISED = { status: 401, body: { error: { message: "Wrong key" } } };

describe.skipIf(!hasBrowser)("the console", () => {
  test("the keyboard alone creates a note, undoes it byte for byte and redoes it", async () => {
    const ui = await openSidebar({ files: { "Own.md": "\uFEFFMine\r\n" } });
    const { page, server, vault } = ui;
    const before = vault.picture();
    server.script(conceptReply("Tidal locking", "Mechanism"));

    await page.keyboard.type("why the moon shows one face");
    await ui.sees("Goes to test-model on this computer");
    await ui.input.dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await ui.input.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    expect(await ui.sidebar.getByText("Identifying").count()).toBe(0);
    expect(server.requests).toEqual([]);

    await page.keyboard.press("Enter");
    await ui.sees("Concepts/Mechanisms/Tidal locking.md");
    expect(vault.picture()).toEqual(before);
    await ui.expectAccessible();
    await page.keyboard.press("ArrowDown");
    await ui.sees("Concepts/Domains/Tidal locking.md");
    await page.keyboard.press("4");
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("End");
    await page.keyboard.type(" theory");
    await ui.confirm();

    const path = "Concepts/Theories/Tidal locking theory.md";
    await ui.section("Just finished").getByText("Draft").waitFor();
    const written = vault.picture();
    expect(written[path]).toContain("nodeState: Draft");
    expect(server.requests).toHaveLength(3);

    const undo = ui.button("Undo Tidal locking theory");
    for (let presses = 0; !(await undo.evaluate((it) => it.matches(":focus"))); presses++) {
      expect(presses).toBeLessThan(15);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await eventually(vault.picture).toEqual(before);
    await ui.sees("Idle");
    await ui.button("Redo Tidal locking theory").waitFor();
    await page.keyboard.press("Enter");
    await eventually(vault.picture).toEqual(written);
  });

  test("an existing note is offered before anything is spent, and a second one is warned of", async () => {
    const ui = await openSidebar({
      files: { "Physics/Thermodynamics/Entropy.md": "Mine", "Heat.md": "[[Entropy]]" },
    });
    await ui.input.fill("entr");
    await ui.sidebar.getByRole("region", { name: "Similar notes" }).getByText("Entropy").waitFor();
    await ui.input.fill("entropy");
    await ui.confirm();
    await ui.page.locator(".cm-content", { hasText: "Mine" }).waitFor();
    await ui.sees("Already in your vault");
    expect(ui.server.requests).toEqual([]);

    await ui.sidebar.getByRole("combobox", { name: "Type" }).selectOption("Entity");
    await ui.sees("Links in 1 note would lead to the new note");
    await ui.sidebar.getByLabel("Stub only").check();
    await ui.expectAccessible();
    await ui.button("Create anyway").click();
    await ui.section("Just finished").getByText("Stub", { exact: true }).waitFor();
    expect(ui.vault.read("Concepts/Entities/entropy.md")).toContain("nodeState: Stub");
    expect(ui.server.requests).toHaveLength(1);

    await ui.createEntities("Entropy");
    await ui.sees("A note is already at this path");
    expect(await ui.button("Create anyway").count()).toBe(0);
  });

  test("a concept's note can be adopted or extended, and a near name is only suggested", async () => {
    const ui = await openSidebar({
      files: {
        "notes/reinforcement-learning.md": "Agents learn from rewards.\n",
        "notes/deep-reinforcement-learning.md": "With networks.\n",
        "notes/q-learning.md": "Off policy.\n",
      },
    });
    const dialog = ui.page.locator(".razor-dialog");
    await ui.input.fill("Reinforcement learning");
    const offer = ui.sidebar.locator(".razor-callout", { hasText: "Already in your vault" });
    const similar = ui.sidebar.getByRole("region", { name: "Similar notes" });
    await similar.getByText("deep-reinforcement-learning").waitFor();
    await ui.expectAccessible();
    await ui.screenshot("console-existing-note");
    await offer.getByRole("button", { name: "Extend" }).click();
    expect(await dialog.getByRole("textbox").inputValue()).toContain("that this note lacks");
    await dialog.getByRole("button", { name: "Cancel" }).click();
    await offer.getByRole("button", { name: "Adopt" }).click();
    await dialog.getByRole("button", { name: "Adopt 1 note" }).waitFor();
    await dialog.getByRole("button", { name: "Cancel" }).click();
    expect(ui.server.requests).toEqual([]);

    ui.server.script(conceptReply("Q-learning algorithm", "Mechanism"));
    await ui.input.fill("Watkins's method");
    await ui.confirm();
    await ui.sees("Concepts/Mechanisms/Q-learning algorithm.md");
    await similar.getByText("q-learning").waitFor();
    await ui.screenshot("console-suggestion");
    expect(ui.server.requests).toHaveLength(1);
  });

  test("a list leaves out what exists, is written from a source, and is undone note by note", async () => {
    const ui = await openSidebar({ files: { "Moon.md": "", "Reading.md": "Tides, as I read." } });
    const { page, server, vault } = ui;
    server.handle(({ schema, prompt }) => {
      if (!schema?.properties?.kinds) return undefined;
      return conceptReply(
        prompt.includes("luna") ? "Moon" : prompt.includes("neap") ? "Neap" : "Ebb",
        "Entity",
      );
    });
    await ui.button("Write from a note").click();
    await page.locator(".suggestion-item", { hasText: "Reading" }).click();
    await ui.input.fill("- neap\r\n- ebb\r\n- moon\r\n- luna");
    await ui.sees("Left out, because they have a note");
    await ui.sidebar.locator("summary", { hasText: "Goes to" }).click();
    await ui.sidebar.locator("details").getByRole("button", { name: "Reading" }).waitFor();
    await ui.button("Create 3").click();

    await ui.button("Undo Ebb").waitFor();
    await ui.sees("Idle");
    await ui.sees("Already in your vault");
    expect(vault.read("Concepts/Entities/Neap.md")).toContain("[[Reading]]");
    await ui.button("Undo Ebb").click();
    const notes = () => Object.keys(vault.picture()).filter((path) => path.endsWith(".md"));
    await eventually(notes).toEqual(["Concepts/Entities/Neap.md", "Moon.md", "Reading.md"]);
  });

  test("an identification that fails, is abandoned or is cut off leaves nothing to resume", async () => {
    const ui = await openSidebar();
    ui.server.script(UNAUTHORISED);
    await ui.input.fill("tide");
    await ui.confirm();
    await ui.sidebar.locator(".razor-create").getByText("needs an API key").waitFor();
    expect(await ui.queued()).toEqual([]);

    const abandoned = ui.server.hold();
    await ui.confirm();
    await abandoned.arrived;
    await ui.input.press("Escape");
    await eventually(ui.queued).toEqual([]);
    await ui.button("Identify").waitFor();
    expect(await ui.input.inputValue()).toBe("tide");

    const cutOff = ui.server.hold();
    await ui.confirm();
    await cutOff.arrived;
    await ui.reloadPlugin();
    await ui.sees("Nothing in the queue");
    await eventually(ui.queued).toEqual([]);
  });

  test("with no provider it leads to the guide", async () => {
    const ui = await openSidebar({ provider: false });
    await ui.sees("Connect a model");
    await ui.expectAccessible();
    await ui.input.fill("tide");
    await ui.input.press("Enter");
    await ui.page.locator(".modal").waitFor();
    expect(await ui.queued()).toEqual([]);
  });
});

test.skipIf(!hasBrowser)(
  "the console says which language it will write, and takes another",
  async () => {
    const ui = await openSidebar();
    const { page, server, vault } = ui;
    const concept = conceptReply("Zeitdifferenzlernen", "Mechanism").value as object;
    server.script({ value: { ...concept, language: "de" } });

    await page.keyboard.type("Zeitdifferenzlernen");
    await ui.sees("Written in the language you typed, or else in English");
    await ui.sidebar.screenshot({ path: "test-output/language-composer.png" });
    await ui.confirm();
    await ui.sees("Written in German");
    await ui.expectAccessible();
    await ui.sidebar.screenshot({ path: "test-output/language-card.png" });
    await ui.sidebar.getByLabel("Language", { exact: true }).selectOption("Japanese");
    await ui.sees("Written in Japanese");
    await ui.button("Create").last().click();

    await ui.section("Just finished").getByText("Draft").waitFor();
    expect(vault.read("Concepts/Mechanisms/Zeitdifferenzlernen.md")).toContain("lang: ja\n");
    expect(vault.read("Concepts/Headings (ja).md")).toContain("razorHeadings: ja\n");
  },
);
