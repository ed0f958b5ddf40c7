import { describe, expect, test } from "vitest";
import { fromPalette } from "../../support/editor";
import { testServer } from "../../support/open-razor";
import { accessibilityFaults, hasBrowser } from "../../support/plugin";
import { RECIPE } from "../../support/type-notes";
import { eventually, openSidebar } from "../../workbench/sidebar-harness";

const choicesIn = (ui) =>
  ui.sidebar.getByRole("combobox", { name: "Type" }).locator("option").allTextContents();
const dialogButton = ({ page }, name) =>
  page.locator(".modal").getByRole("button", { name, exact: true });

describe.skipIf(!hasBrowser)("note types", { timeout: 120_000 }, () => {
  test("add a shipped type in one click, confirm one's own, and write a note of it", async () => {
    const server = await testServer();
    const faulty = RECIPE.replace("Recipe", "Menu").replace("Mechanism", "Course");
    const ui = await openSidebar({ files: { "Recipe.md": RECIPE, "Menu.md": faulty }, server });
    expect(await choicesIn(ui)).not.toContain("Recipe");

    await fromPalette(ui, "manage-types", "Manage note types");
    await dialogButton(ui, "Add: Method").click();
    await dialogButton(ui, "Edit: Method").waitFor();
    expect(await accessibilityFaults(ui.page, ".modal")).toEqual([]);
    await ui.screenshot("types-en");
    await dialogButton(ui, "Review: Recipe").click();
    await ui.page.getByText("Each with its quantity.").waitFor();
    await ui.screenshot("types-confirm-en");
    await dialogButton(ui, "Use this type").click();
    await dialogButton(ui, "Edit: Recipe").click();
    await eventually(async () => (await choicesIn(ui)).slice(-2)).toEqual(["Method", "Recipe"]);
    expect(server.requests).toEqual([]);

    await ui.sidebar.getByRole("combobox", { name: "Type" }).selectOption("Recipe");
    await ui.input.first().fill("Risotto");
    await ui.confirm();
    await eventually(() => ui.vault.picture()["Kitchen/Risotto.md"] ?? "").toContain(
      "## Ingredients",
    );
  });

  test("a type note's badge follows its text, and says where it is at fault", async () => {
    const ui = await openSidebar({ server: await testServer() });
    await fromPalette(ui, "manage-types", "Manage note types");
    await dialogButton(ui, "Customize: Mechanism").click();
    const badge = ui.page.locator(".razor-badge");
    await badge.getByText("Mechanism, with 10 sections").waitFor();
    await ui.screenshot("type-note-en");
    ui.vault.edit("Concepts/Types/Mechanism (type).md", (text) => `${text}\n## Inputs\n`);
    await badge.getByText(/line \d+: "Inputs" is the same section/).waitFor();
    await ui.screenshot("type-note-faulty-en");
    expect(await choicesIn(ui)).not.toContain("Mechanism");
  });
});
