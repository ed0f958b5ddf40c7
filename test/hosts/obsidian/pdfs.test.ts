import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PRINTED, printed } from "../../core/documents/printed";
import { HONEST, MELTS, QUESTION } from "../../features/search/harness";
import { openRazor, testServer } from "../../support/open-razor";
import { pdfOf } from "../../support/pdf";
import { accessibilityFaults, hasBrowser, startPlugin } from "../../support/plugin";
import { hasPublicData, publicData } from "../../support/public-data";
import { runBuiltCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

const PDF = pdfOf(["Owls hunt at night.", `# Heat\n\n${MELTS}`]);
const CHINESE = pdfOf(["孤立系统的熵永不减少。"], { needsCMaps: true });
const PAPERS = ["jose.00021", "jose.00032", "two-columns", "geometry-and-topology-de"];

describe.skipIf(!hasBrowser)("PDFs in the plugin", () => {
  test("both hosts give the same passages, in reading order", async () => {
    const { page, vault } = await startPlugin({ provider: false });
    const files = { "old Chinese": CHINESE };
    for (const [name, { body }] of Object.entries(PRINTED))
      files[name] = await printed(page.context().browser(), body);
    for (const name of hasPublicData ? PAPERS : [])
      files[name] = readFileSync(publicData(`reading/${name}.pdf`));
    const { documents } = await openRazor(tempVault());

    for (const [name, bytes] of Object.entries(files)) {
      vault.write(`${name}.pdf`, bytes);
      const text = await documents.textOfBytes(name, bytes);
      const inPlugin = (path) => window.host.plugin.workbench.razor.documents.textOf(path);
      expect(await page.evaluate(inPlugin, `${name}.pdf`)).toEqual(text);

      const { texts } = PRINTED[name] ?? {};
      if (!texts) continue;
      const main = text.passages.filter((one) => !one.text.startsWith("A remark"));
      const read = main.map((one) => one.text).join(" ");
      // A header is told by its repeats, so a single page keeps its own.
      const body = main.at(-1).page > 1 ? read : read.replace("Journal of Engines", "");
      const gap = /Chinese|Japanese/.test(name) ? "" : " ";
      expect.soft(body.replace(/\s+/g, gap).trim(), name).toBe(texts.join(gap));
    }
  });

  test("a hit and a citation open their page, and a scan is listed", async () => {
    const server = await testServer({ handler: () => HONEST });
    const files = { "metals.pdf": PDF, "scan.pdf": pdfOf([""]) };
    const { page, runCommand, screenshot } = await startPlugin({ files, server });
    const opened = async (within: string) => {
      await page.evaluate(() => (window.host.app.workspace.shownPdf = null));
      await page.locator(`${within} .razor-passage`).click();
      return (await page.waitForFunction(() => window.host.app.workspace.shownPdf)).jsonValue();
    };
    await runCommand("search-notes");
    await page.locator(".razor-search textarea").fill("tin melts");
    expect(await opened(".razor-search")).toBe("metals.pdf#page=2");
    await page.getByText("1 file could not be searched").click();
    await page.getByText("may be a scan").waitFor();
    expect(await accessibilityFaults(page, ".razor-search")).toEqual([]);
    await screenshot("pdf-search", ".mod-right-split");

    await runCommand("ask-notes");
    await page.locator(".razor-ask textarea").fill(QUESTION);
    await page
      .locator(".razor-ask .razor-found")
      .getByText("metals.pdf")
      .waitFor({ state: "attached" });
    await page.locator(".razor-ask .razor-confirm.mod-cta").click();
    expect(await opened(".razor-ask")).toBe("metals.pdf#page=2");
  });

  test("the console says how far the reading has come", async () => {
    const files = { "a.pdf": PDF, "b.pdf": CHINESE, "Tin.md": MELTS };
    const { page, runCommand, screenshot } = await startPlugin({ files, provider: false });
    let release;
    const held = new Promise((done) => (release = done));
    await page.route("**/pdf.min.mjs", (route) => held.then(() => route.continue()));
    await runCommand("search-notes");
    await page.locator(".razor-search textarea").fill("tin melts");
    await page.getByText("Reading your PDFs, once · 1 / 2").waitFor();
    await page.locator(".razor-passage").waitFor();
    await screenshot("pdf-progress", ".mod-right-split");
    release();
    await expect.poll(() => page.locator(".razor-passage").count()).toBe(2);
    await page.getByText("Reading your PDFs").waitFor({ state: "detached" });
  });
});

test("the built command line reads a PDF with its own character maps, and evaluates no code", async () => {
  const env = { NODE_OPTIONS: "--disallow-code-generation-from-strings" };
  const vault = tempVault({ "a.pdf": CHINESE });
  const { json, stderr } = await runBuiltCli(vault, ["search", "孤立系统", "--json"], { env });
  expect(json.hits).toMatchObject([{ page: 1, text: "孤立系统的熵永不减少。" }]);
  expect(stderr).not.toMatch(/warn/i);
});
