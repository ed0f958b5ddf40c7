import { describe, expect, test } from "vitest";
import { placing } from "../../support/edit-replies";
import { accessibilityFaults, hasBrowser } from "../../support/plugin";
import { nodeText } from "../../support/temp-vault";
import { eventually, openSidebar } from "../../workbench/sidebar-harness";
import { LONG_ENTROPY, repeating } from "./harness";

const ENTROPY =
  "Entropy measures how many microscopic arrangements of a system fit its macroscopic state, and it never falls in an isolated system.";
const CLAUSIUS = "Clausius named the quantity in 1865, after the Greek word for transformation.";
const KEPT = "Physics/Entropy.md";
const OTHER = "Reading/Thermodynamic entropy.md";

const files = {
  [KEPT]: `${nodeText({ nodeState: "Draft", definition: "" })}\n${ENTROPY}\n`,
  [OTHER]: `---\naliases: [Entropy]\n---\n${ENTROPY}\n\n## Origin\n\n${CLAUSIUS}\n`,
  "Engines.md": "Engines waste heat; see [[Thermodynamic entropy#Origin]] and [[Entropy]].\n",
  "Time.md": "The arrow of time follows [[Entropy]] `= [[Thermodynamic entropy]].unit`.\n",
  "Bread.md": "Yeast turns sugar into gas, which lifts the dough while it rests.\n",
  "Tides.md": "The Moon pulls the oceans into two bulges that sweep around the planet.\n",
};

async function openCluster() {
  const host = await openSidebar({ files, scans: true });
  await host.runCommand("find-duplicates");
  await host.section("Likely").getByRole("button", { name: "Thermodynamic entropy" }).waitFor();
  return { ...host, before: host.vault.picture(), dialog: host.page.locator(".razor-dialog") };
}

describe.skipIf(!hasBrowser)("duplicates in the plugin", () => {
  test("a locked note leads to its cluster, and one undo takes back a keep", async () => {
    const { dialog, vault, before, ...host } = await openCluster();
    await host.expectAccessible();
    await host.openNote(KEPT);
    await eventually(host.commands).toContain("resolve-duplicate");
    expect(await host.commands()).not.toContain("revise");

    await host.runCommand("resolve-duplicate");
    await dialog.getByText("dataview: Thermodynamic entropy", { exact: false }).waitFor();
    expect(await dialog.getByRole("radio", { name: "Entropy", exact: true }).isChecked()).toBe(
      true,
    );
    expect(await accessibilityFaults(host.page, ".razor-dialog")).toEqual([]);
    await dialog.getByRole("button", { name: "Keep only this one" }).press("Enter");
    await dialog.waitFor({ state: "detached" });
    expect(vault.read("Engines.md")).toContain(
      "[[Thermodynamic entropy (archived)#Origin|Thermodynamic entropy > Origin]]",
    );
    await host.sees("No duplicates.");

    await host.runCommand("undo");
    await eventually(vault.picture).toEqual(before);
    await host.section("Likely").waitFor();
    expect(host.server.requests).toEqual([]);
  });

  test("a new body that repeats a note is held, and can be merged into it", async () => {
    const host = await openSidebar({ files: { [KEPT]: `${LONG_ENTROPY}\n` }, scans: true });
    const dialog = host.page.locator(".razor-dialog");
    host.server.handle(repeating(`${LONG_ENTROPY}\n\n${CLAUSIUS}`));
    await host.createEntities("Entropies");
    await host.sidebar.getByRole("button", { name: "Review" }).first().click();
    await dialog.getByText("New, and not yet written").waitFor();
    await dialog.getByText("Goes to").waitFor();
    expect(await accessibilityFaults(host.page, ".razor-dialog")).toEqual([]);
    await host.screenshot("held-duplicate");
    await dialog.getByRole("button", { name: "Merge into Entropy" }).click();
    await host.sidebar
      .locator("li.razor-task", { hasText: "The proposal" })
      .getByRole("button", { name: "Review" })
      .first()
      .click();
    await dialog.locator("button.mod-cta").click();
    await eventually(() => host.vault.read(KEPT)).toContain(CLAUSIUS);
    await host.sees("Idle");
    expect(Object.keys(host.vault.picture())).not.toContain("Concepts/Entities/Entropies.md");
  });

  test("the console offers a held body for review, and no second one", async () => {
    const host = await openSidebar({ files: { [KEPT]: `${LONG_ENTROPY}\n` }, scans: true });
    host.server.handle(repeating(`${LONG_ENTROPY}\n\n${CLAUSIUS}`));
    await host.createEntities("Entropies");
    await host.button("Review").first().waitFor();
    await host.sidebar.locator("textarea").fill("Entropies");
    const offer = host.sidebar.locator(".razor-known-note", { hasText: "Entropies" });
    await eventually(() => offer.getByRole("button").allInnerTexts()).toContain("Review");
    await host.screenshot("held-body-offer");
    await offer.getByRole("button", { name: "Review" }).click();
    await host.page.locator(".razor-dialog").getByRole("button", { name: "Write anyway" }).click();
    await eventually(() => host.vault.read("Concepts/Entities/Entropies.md")).toContain(CLAUSIUS);
    expect(host.server.requests.filter(({ schemaName }) => schemaName === "content")).toHaveLength(
      1,
    );
  });

  test("a merge is written only after its review", async () => {
    const { dialog, vault, before, ...host } = await openCluster();
    host.server.script(placing());
    await host.section("Likely").getByRole("button", { name: "Compare" }).click();
    await dialog.getByRole("button", { name: "Merge" }).click();
    await host.button("Review").click();
    await dialog.getByText("Clausius").first().waitFor();
    expect(vault.picture()).toEqual(before);

    await dialog.locator("button.mod-cta").click();
    await eventually(() => vault.picture()[OTHER]).toBeUndefined();
    expect(vault.read(KEPT)).toContain(`## Origin\n\n${CLAUSIUS}`);
  });

  test("a workflow on a folder names the locked note that it skips", async () => {
    const waves = "Physics/Waves.md";
    const host = await openSidebar({
      files: { ...files, [waves]: "A wave carries energy.\n" },
      scans: true,
    });
    await host.runCommand("find-duplicates");
    await host.section("Likely").waitFor();
    await host.runCommand("run-workflow-on-folder");
    for (const typed of ["Physics", "Summar"]) {
      await host.page.locator(".prompt-input").fill(typed);
      await host.page.locator(".suggestion-item", { hasText: typed }).first().click();
    }
    const dialog = host.page.locator(".razor-dialog");
    await dialog.getByText(/locked as likely duplicates:\s*Entropy$/).waitFor();
    expect(await accessibilityFaults(host.page, ".razor-dialog")).toEqual([]);
    await host.screenshot("skips-locked");
    await dialog.locator("button.mod-cta").click();
    await eventually(() => JSON.stringify(host.server.requests)).toContain("carries energy");
  });

  test("clusters are ruled distinct in bulk, and the ruling can be taken back", async () => {
    const { vault, before, ...host } = await openCluster();
    await host.sidebar.getByRole("checkbox", { name: "Likely: Select all" }).press("Space");
    await host.button("Mark 1 as distinct").press("Enter");
    await host.sees("No duplicates.");

    await host.sidebar.getByText("Marked as distinct").click();
    await host.button("Take back").click();
    await host.section("Likely").waitFor();
    expect(vault.picture()).toEqual(before);
  });
});
