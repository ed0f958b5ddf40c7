import { describe, expect, test } from "vitest";
import { fromPalette } from "../../support/editor";
import { testServer } from "../../support/open-razor";
import { pdfOf } from "../../support/pdf";
import { accessibilityFaults, hasBrowser } from "../../support/plugin";
import { eventually, openSidebar } from "../../workbench/sidebar-harness";
import { FUMAROLE, GEYSER, reader, SINTER } from "./harness";

const MUDPOT = "Mudpot: an acidic pool in which microbes turn the rock to bubbling clay.";
const FILES = {
  "Hot ground.pdf": pdfOf([GEYSER, `${FUMAROLE}\n\n${MUDPOT}`, SINTER]),
  "Geyser.md": "I saw Old Faithful in 2019.\n",
  "Sinter.md": `${SINTER}\n`,
};

async function chooseThePdf(ui, title: string, file: string) {
  await fromPalette(ui, "read", title);
  await ui.page.getByRole("button", { name: file }).click();
  await ui.page.locator(".suggestion-item", { hasText: "Hot ground.pdf" }).click();
  return ui.page.locator(".modal");
}

describe.skipIf(!hasBrowser)("reading in the plugin", { timeout: 240_000 }, () => {
  test("see the cost, read, tick, rename, retype and write", async () => {
    const server = await testServer({ handler: reader });
    const ui = await openSidebar({ files: FILES, server });
    const dialog = await chooseThePdf(
      ui,
      "Read a paper or web page into the vault",
      "Choose a file…",
    );
    await dialog.getByText(/test-model.*tokens/).waitFor();
    expect([await dialog.textContent(), server.requests]).toEqual([
      expect.stringContaining("3 pages"),
      [],
    ]);
    await ui.screenshot("read-cost-en");
    await dialog.getByRole("button", { name: "Read", exact: true }).click();

    await dialog.getByRole("button", { name: "Write 2 notes, add to 1 note" }).waitFor();
    expect(await dialog.locator(".razor-plan-action").allInnerTexts()).toEqual(
      ["Add to Geyser", "New note", "New note", "Said already in Sinter"].map((one) =>
        expect.stringMatching(one.replaceAll(" ", "\\s+")),
      ),
    );
    await dialog.getByRole("checkbox", { name: "Mudpot" }).uncheck();
    await dialog.getByLabel("Name for Fumarole").fill("Steam vent");
    await dialog.getByLabel("Type of Steam vent").selectOption("Mechanism");
    const write = dialog.getByRole("button", { name: "Write 1 note, add to 1 note" });
    await eventually(() => write.isEnabled()).toBe(true);
    expect(await accessibilityFaults(ui.page, ".modal")).toEqual([]);
    await ui.screenshot("read-plan-en");
    expect(Object.keys(ui.vault.picture()).sort()).toEqual(Object.keys(FILES).sort());
    await write.click();

    await eventually(() => ui.vault.picture()["Concepts/Mechanisms/Steam vent.md"]).toMatch(
      /\[\[Hot ground\.pdf#page=2/,
    );
    await ui.page.locator(".notice").getByRole("button", { name: "Review" }).click();
    await dialog.getByText("It is a spring").waitFor();
    await ui.screenshot("read-review-en");
    expect(Object.keys(ui.vault.picture()).join()).not.toContain("Mudpot");
    expect(ui.vault.read("Geyser.md")).toBe(FILES["Geyser.md"]);
  });

  test("a reading goes on behind a closed dialog, and a notice leads to its plan, in Chinese", async () => {
    const server = await testServer({ handler: reader });
    const held = server.hold();
    const ui = await openSidebar({ files: FILES, server, language: "zh" });
    const dialog = await chooseThePdf(ui, "把论文或网页读入仓库", "选择文件…");
    await dialog.getByText(/test-model/).waitFor();
    await dialog.getByRole("button", { name: "阅读", exact: true }).click();
    const request = await held.arrived;
    await dialog.getByRole("progressbar", { name: "正在阅读…" }).waitFor();
    await dialog.getByRole("button", { name: "在后台继续" }).click();
    held.release(reader(request));

    await ui.page.locator(".notice").getByRole("button", { name: "选择其中的概念…" }).click();
    await dialog.getByText("Hot ground 中的 4 个概念").waitFor();
    await dialog.getByText(/test-model/).waitFor();
    await ui.screenshot("read-plan-zh");
    expect(server.requests).toHaveLength(2);
  });
});
