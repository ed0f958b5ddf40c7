import { createRequire } from "node:module";
import { afterAll, expect, inject, onTestFinished } from "vitest";
import { launchBrowser, openHost, type HostOptions } from "../obsidian-double/driver";
import type { ModelServer } from "./model-server";
import { openRazor, testServer } from "./open-razor";
import { tempVault, type TempVault } from "./temp-vault";

export { hasBrowser } from "../obsidian-double/driver";

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

// The tests of one file share a browser.
let launched;
afterAll(async () => (await launched)?.close());

export interface PluginOptions extends Omit<HostOptions, "vaultDir" | "pluginDir" | "browser"> {
  files?: Record<string, string | Buffer>;
  /** A vault that the test has prepared, instead of one with `files`. */
  vault?: TempVault;
  server?: ModelServer;
  /** False leaves the vault with no provider, as on a first run. */
  provider?: boolean;
  /** True leaves the automatic scan on. Scripted notes are all alike, so it would lock them at some moment. */
  scans?: boolean;
}

export type RunningPlugin = Awaited<ReturnType<typeof startPlugin>>;

/**
 * The built plugin in the test host, with a loopback model server as its provider, until the test
 * ends. An error in the page fails the test. In the page, the core is `host.plugin.workbench.razor`.
 */
export async function startPlugin({
  files,
  provider = true,
  scans = false,
  ...options
}: PluginOptions = {}) {
  const { vault = tempVault(files), server = await testServer(), ...hostOptions } = options;
  if (provider) {
    // A phone makes up its own name, which the page is told to have remembered.
    const phone = { name: "mobile-test", processId: null, hasEnded: () => false };
    const razor = await openRazor(vault, { host: options.mobile ? { device: phone } : {} });
    await razor.providers.save(server.profile());
    await razor.close();
  }
  const browser = await (launched ??= launchBrowser());
  const host = await openHost({
    storage: { "cognitive-razor-device": "mobile-test" },
    ...hostOptions,
    vaultDir: vault.root,
    pluginDir: inject("builtDir"),
    browser,
  });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await host.screenshot(`failed-${task.name.slice(0, 40)}`);
    const errors = [...host.errors];
    await host.close();
    expect(errors).toEqual([]);
  });
  if (!scans) await host.page.evaluate(() => window.host.serviceWith("poke")?.stop());
  return { ...host, vault, server };
}

/** What axe-core finds serious or critical within `selector`, one line for each element. */
export async function accessibilityFaults(page, selector: string): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.addScriptTag({ path: AXE });
  const { violations } = await page.evaluate((within) => window.axe.run(within), selector);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
