import { describe, expect, test } from "vitest";
import { eventually } from "../../support/editor";
import { sampleOf } from "../../support/model-server";
import { hasBrowser } from "../../support/plugin";
import { openSidebar } from "../../workbench/sidebar-harness";

const SAID = "Heat flows from a hot body to a cold one.";
const files = { "Lecture.md": `## Direction\n\n${SAID}\n`, "Diary.md": "The heat kept me awake." };
const NOTE = "Concepts/Entities/Heat.md";

async function typedHeat(options = {}) {
  const host = await openSidebar({ files, ...options });
  const sent = () => JSON.stringify(host.server.requests.map(({ prompt }) => prompt));
  await host.sidebar.getByRole("combobox", { name: "Type" }).selectOption("Entity");
  await host.input.fill("Heat");
  const create = async () => {
    await host.page.locator(".razor-confirm:enabled").click();
    await eventually(() => host.vault.read(NOTE)).toContain("nodeState: Draft");
  };
  return { ...host, sent, create };
}

describe.skipIf(!hasBrowser)("the console", () => {
  test("sends no note that is unticked, and the badge says how much is cited", async () => {
    const host = await typedHeat();
    const { sidebar, server, page } = host;
    const quotations = [{ mark: "q1", passage: 1, quote: SAID }];
    server.script({}, ({ schema }) => ({
      value: { ...sampleOf(schema), definition: "Heat always runs downhill.[^q1]", quotations },
    }));
    await host.button("Guidance (optional)").click();
    await sidebar.getByRole("textbox", { name: "Guidance" }).fill("For a child");
    await sidebar.getByText(/Goes to test-model/).click();
    await sidebar.getByRole("checkbox", { name: "Send Diary" }).uncheck();
    await page.locator(".razor-confirm:enabled").waitFor();
    await host.expectAccessible();
    await host.screenshot("related-notes", ".razor-sidebar");
    await host.create();
    expect(host.sent()).toContain("For a child");
    expect(host.sent()).not.toMatch(/Diary|awake/);

    await host.openNote(NOTE);
    await page
      .locator(".razor-badge")
      .getByText(/^1 of \d+ cited$/)
      .waitFor();
    await host.screenshot("cited-note");
  });

  test("can send none of the related notes", async () => {
    const host = await typedHeat();
    await host.sidebar.getByText(/Goes to test-model/).click();
    await host.sidebar.getByRole("checkbox", { name: "Send related notes" }).uncheck();
    await host.create();
    expect(host.sent()).not.toMatch(/Diary|Lecture/);
  });

  test("asks once in a vault that was promised names only", async () => {
    const host = await typedHeat();
    await host.page.evaluate(() => window.host.plugin.workbench.razor.context.choose("ask"));
    await host.sees("Until you choose, it gets only their names.");
    await host.screenshot("related-notes-question", ".razor-sidebar");
    await host.button("Send passages").click();
    await host.button("Send passages").waitFor({ state: "detached" });
    await host.create();
    expect(host.sent()).toContain(SAID);
  });
});
