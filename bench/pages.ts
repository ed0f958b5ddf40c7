// The built plugin in the test host: the longest main-thread task while a dropped web page is extracted.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pageWith } from "../test/features/reading/intake/pages";
import { openHost } from "../test/obsidian-double/driver";
import { tasksDuring } from "./browser/longest-task";

const LIMIT_MS = 50;

const section = (at: number): string =>
  `<h2>Part ${at}</h2>${`<p>Heat number ${at} is <a href="/m">measured</a> in the <em>laboratory</em>, and the result, which students repeat each year, agrees with the theory. ${"It does so for gases, and for most liquids too. ".repeat(4)}</p>`.repeat(
    5,
  )}<ul><li>Air<li>Water</ul><table><tr><th>Gas<th>Heat<tr><td>Air<td>${at}</table>`;

const scratch = fs.mkdtempSync(join(tmpdir(), "razor-bench-"));
const [pluginDir, vaultDir] = ["plugin", "vault"].map((name) => join(scratch, name));
fs.mkdirSync(vaultDir);
execFileSync(process.execPath, ["esbuild.config.mjs", pluginDir]);
fs.copyFileSync("manifest.json", join(pluginDir, "manifest.json"));
const host = await openHost({ vaultDir, pluginDir });
try {
  const { page } = host;
  await host.runCommand("open-sidebar");
  for (const sections of [10, 50, 500]) {
    const html = pageWith(Array.from({ length: sections }, (_, at) => section(at)).join(""));
    const dataTransfer = await page.evaluateHandle((text) => {
      const dragged = new DataTransfer();
      dragged.items.add(new File([text], "page.html"));
      return dragged;
    }, html);
    const start = performance.now();
    const { cpuMs } = await tasksDuring(page, async () => {
      await page.dispatchEvent(".razor-console", "drop", { dataTransfer });
      // With no provider, the dialog ends at a button that leads to one.
      await page.waitForSelector(".modal-content button", { timeout: 300_000 });
    });
    const seconds = (performance.now() - start) / 1000;
    console.log(
      `${Math.round(html.length / 1000)} kB: ${seconds.toFixed(1)} s, longest task ${cpuMs.toFixed(0)} ms of CPU (limit ${LIMIT_MS})`,
    );
    if (cpuMs > LIMIT_MS) process.exitCode = 1;
    await page.keyboard.press("Escape");
  }
} finally {
  await host.close();
  fs.rmSync(scratch, { recursive: true });
}
