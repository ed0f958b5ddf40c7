import { describe, expect, test } from "vitest";
import { pdfOf } from "../../../support/pdf";
import { hasBrowser, startPlugin } from "../../../support/plugin";
import { runCli } from "../../../support/run-cli";
import { webServer } from "../../../support/web-server";
import { eventually, openSidebar } from "../../../workbench/sidebar-harness";
import { ARTICLE, CASES, pageOfCase, pageWith } from "./pages";

const PDF = pdfOf(["Entropy never falls in a closed system."]);
const FILES = { "In/paper.pdf": PDF, "In/talk.txt": "Heat flows.", "picture.png": "x" };

/** Waits for the dialog to show a text, and closes it. */
async function offers({ page }, text: string) {
  await page.getByRole("dialog").getByText(text).first().waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

describe.skipIf(!hasBrowser)("sources in the plugin", { timeout: 240_000 }, () => {
  test("a page gives the passages that it gives on the command line, and loads nothing", async () => {
    const files = Object.fromEntries(
      Object.values(CASES).map(([html], at) => [`Pages/${at}.html`, pageOfCase(html)]),
    );
    const host = await startPlugin({ files });
    const flags = { source: "Pages", extract: "true", json: "true" };
    const inApp = JSON.parse(await host.runCli("cognitive-razor:read", flags));
    const { json } = await runCli(host.vault, ["read", "Pages", "--extract", "--json"]);
    expect(json.sources).toHaveLength(Object.keys(CASES).length);
    expect(inApp.passages).toEqual(json.passages);
  });

  test("an address in the console is fetched only once it is confirmed, and is no concept", async () => {
    const web = await webServer(() => ({
      headers: { "content-type": "text/html" },
      body: pageWith(ARTICLE),
    }));
    const ui = await openSidebar({ files: FILES });
    await ui.input.fill(`${web.origin}/entropy`);
    await ui.sees(/^Read 127.*entropy…$/);
    await ui.expectAccessible();
    await ui.screenshot("console-address", ".razor-sidebar");
    expect(web.requests).toEqual([]);
    await ui.input.press("Enter");
    await offers(ui, "to be saved as Sources/Entropy.md");
    expect([web.requests.length, await ui.input.inputValue(), await ui.queued()]).toEqual([
      1,
      "",
      [],
    ]);

    await ui.input.fill("![[talk.txt]]");
    await ui.button("Read talk.txt…").click();
    await offers(ui, "to be saved as Sources/talk.md");
    await ui.input.fill(`${web.origin} and more`);
    await eventually(() => ui.sidebar.locator(".razor-typed-offer").count()).toBe(0);
    expect(ui.server.requests).toEqual([]);
  });

  test("a file is dropped from the desktop or the file list, or chosen by its menu", async () => {
    const ui = await openSidebar({ files: FILES });
    const { page, vault } = ui;
    const before = vault.picture();
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const dragged = new DataTransfer();
        dragged.items.add(new File([new Uint8Array(bytes)], "dropped.pdf"));
        return dragged;
      },
      [...pdfOf(["Work is force times distance."])],
    );
    await ui.input.dispatchEvent("dragover", { dataTransfer });
    await ui.sees("Drop to read into the vault");
    await ui.screenshot("console-drop", ".razor-sidebar");
    await ui.input.dispatchEvent("drop", { dataTransfer });
    await offers(ui, "to be saved as Sources/dropped.pdf");

    await page.locator('[data-path="In/talk.txt"]').dragTo(ui.input);
    await offers(ui, "to be saved as Sources/talk.md");
    expect(await ui.input.inputValue()).toBe("");

    const entry = page.locator(".menu-item", { hasText: "Read into the vault" });
    for (const path of ["In/paper.pdf", "In"]) {
      await page.locator(`[data-path="${path}"]`).click({ button: "right" });
      await entry.click();
      await offers(ui, "1 page");
    }
    await page.locator('[data-path="picture.png"]').click({ button: "right" });
    expect([await entry.count(), vault.picture()]).toEqual([0, before]);
  });
});
