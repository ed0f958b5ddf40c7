// The built plugin in the test host: the sidebar under a long queue and history.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FEATURES } from "../src/app/product";
import { Razor } from "../src/core/engine/razor";
import { History } from "../src/core/queue/history";
import { slicedRunner } from "../src/core/similarity/jobs";
import { idMaker } from "../src/core/storage/ids";
import { JsonStore } from "../src/core/storage/json-store";
import { Authoring } from "../src/features/authoring/authoring";
import { launchBrowser, openHost } from "../test/obsidian-double/driver";
import { startModelServer } from "../test/support/model-server";
import { nodeHost } from "../test/support/node-host";
import { tasksDuring } from "./browser/longest-task";

const QUEUED = 1_000;
const FINISHED = 10_000;

const scratch = fs.mkdtempSync(join(tmpdir(), "razor-bench-"));
const folder = (name: string) => (fs.mkdirSync(join(scratch, name)), join(scratch, name));
const pluginDir = folder("plugin");
const [browser, server] = [await launchBrowser(), await startModelServer({ delayMs: 200 })];

function report(what: string, value: number, limit: number, unit: string, more = ""): void {
  const verdict = value <= limit ? "ok" : "OVER";
  console.log(
    `${what.padEnd(44)}${value.toFixed(0).padStart(5)} ${unit} (limit ${limit}) ${verdict} ${more}`,
  );
  if (value > limit) process.exitCode = 1;
}

type Host = Awaited<ReturnType<typeof openHost>>;

async function busyVault(): Promise<string> {
  const root = folder("busy");
  const host = nodeHost({ root, pluginDir: join(root, ".obsidian/plugins/cognitive-razor") });
  const razor = new Razor(
    host,
    {
      language: "en",
      worker: slicedRunner(host.clock),
      patienceMs: 0,
      keyFor: () => null,
    },
    FEATURES,
  );
  await razor.load();
  await razor.providers.save(server.profile());
  await razor.queue.pauseAll();
  const notes = Array.from({ length: QUEUED }, (_, at) => ({
    name: `Concept ${at}`,
    nodeType: "Entity" as const,
  }));
  const [sample] = await razor.jobs.start(razor.get(Authoring).create(notes));
  await razor.close();

  const history = new History(new JsonStore(host.data, host.clock));
  const newId = idMaker("task", { ...host.clock, now: () => Date.now() - 86_400_000 });
  for (let at = 0; at < FINISHED; at++) {
    const fields = { taskId: newId(), label: `Finished ${at}`, parentTaskId: null };
    await history.save({
      record: { ...sample, ...fields, status: "Completed" },
      result: null,
      trace: [],
    });
  }
  return root;
}

async function measureSidebar(): Promise<void> {
  const host = await openHost({ vaultDir: await busyVault(), pluginDir, browser });
  const { page } = host;
  await page.evaluate(() => window.host.plugin.started);
  // Plain selectors: finding by role or text would itself be a long task in the page.
  const see = (selector: string) => page.waitForSelector(selector, { timeout: 300_000 });
  const showTab = (tab: string) => page.click(`.razor-tab[id$=${tab}]`);
  const togglePause = () => page.click(".razor-toolbar > button");
  const steps: Record<string, () => Promise<unknown>> = {
    "open the queue": () => host.runCommand("open-sidebar").then(() => see(".razor-task")),
    "move a task": async () => {
      await page.press(".razor-task button", "Alt+ArrowDown");
      await see('.razor-task:first-child [title="Concept 1"]');
    },
    "run for five seconds": async () => {
      await togglePause();
      await see("[data-status=Running]");
      await page.waitForTimeout(5_000);
      await togglePause();
      await page.waitForSelector("[data-status=Running]", { state: "detached" });
    },
    "open the history": () => showTab("history").then(() => see(".razor-fold")),
    "search all of the history": async () => {
      await page.fill("[type=search]", "no such task");
      await see(".razor-empty-panel");
    },
    "open the status": () => showTab("status").then(() => see(".razor-chart")),
  };
  for (const [name, step] of Object.entries(steps)) {
    const { cpuMs, wallMs } = await tasksDuring(page, step);
    report(`Longest task: ${name}`, cpuMs, 50, "ms", `CPU; ${wallMs.toFixed(0)} by the clock`);
  }

  await showTab("queue");
  await see(".razor-task");
  await page.waitForTimeout(1_000);
  report(
    "Redraws while idle",
    await redrawsDuring(host, () => page.waitForTimeout(2_000)),
    0,
    "  ",
  );
  await page.evaluate(() => (document.querySelector(".razor-sidebar").parentElement.hidden = true));
  await page.waitForSelector(".razor-panel", { state: "detached" });
  const work = async () => {
    await page.evaluate(() =>
      window.host.plugin.workbench.razor.queue.resumeAll().then(() => null),
    );
    await page.waitForTimeout(2_000);
  };
  report("Redraws while hidden, with tasks running", await redrawsDuring(host, work), 0, "  ");
  if (host.errors.length > 0) throw new Error(host.errors.join("\n"));
  await host.close();
}

async function redrawsDuring({ page }: Host, work: () => Promise<unknown>): Promise<number> {
  const seen = await page.evaluateHandle(() => {
    const tally = { count: 0 };
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => tally.count++).observe(
      document.querySelector(".razor-sidebar"),
      everything,
    );
    return tally;
  });
  await work();
  return seen.evaluate(({ count }) => count);
}

try {
  fs.copyFileSync("manifest.json", join(pluginDir, "manifest.json"));
  execFileSync(process.execPath, ["esbuild.config.mjs", pluginDir]);
  console.log(`With ${QUEUED} tasks queued and ${FINISHED} in the history:`);
  await measureSidebar();
} finally {
  await browser.close();
  await server.close();
  fs.rmSync(scratch, { recursive: true });
}
