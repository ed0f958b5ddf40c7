// How long the built plugin and command line take to start. `npm run bench loading FOLDER` takes turns
// with another built checkout, so that both meet the same machine, and fails if ours is much slower.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser, openHost } from "../test/obsidian-double/driver";

const ROUNDS = 21;
const NOTES = 10_000;
const MOST_RATIO = 1.2;

/** Added to a copy of main.js, to time the part of the start that waits for the layout. */
const STOPWATCH = `
const Untimed = module.exports.default;
module.exports = { default: class extends Untimed {
  constructor(app, manifest) {
    let readyAt;
    app.workspace.onLayoutReady(() => (readyAt = performance.now()));
    super(app, manifest);
    window.startMs = this.started.then(() => performance.now() - readyAt);
  }
} };`;

const scratch = fs.mkdtempSync(join(tmpdir(), "razor-bench-"));
const newFolder = () => fs.mkdtempSync(join(scratch, "folder-"));

function timedCopy(checkout: string) {
  const pluginDir = newFolder();
  for (const name of ["main.js", "manifest.json", "styles.css"])
    fs.copyFileSync(join(checkout, name), join(pluginDir, name));
  fs.appendFileSync(join(pluginDir, "main.js"), STOPWATCH);
  return { checkout, pluginDir };
}

type Build = ReturnType<typeof timedCopy>;
type Figures = Record<string, number>;

/** In a new page, so that no compiled code is reused. */
async function startPlugin({ pluginDir }: Build, vaultDir: string): Promise<Figures> {
  const { page, close } = await openHost({ vaultDir, pluginDir, browser });
  const [load, start] = await page.evaluate(async () => [window.host.loadMs, await window.startMs]);
  await close();
  return { "evaluation and onload": load, "with the rest of the start": load + start };
}

async function startCommandLine({ checkout }: Build): Promise<Figures> {
  const began = performance.now();
  execFileSync(process.execPath, [join(checkout, "dist/cli.js"), "--version"]);
  return { "--version": performance.now() - began };
}

async function compare(title: string, measure: (build: Build) => Promise<Figures>) {
  const samples = new Map<Build, Figures[]>(builds.map((build) => [build, []]));
  for (let round = 0; round < ROUNDS; round++)
    for (const build of round % 2 ? builds.toReversed() : builds)
      samples.get(build).push(await measure(build));
  for (const name of Object.keys(samples.get(builds[0])[0])) {
    const [ours, theirs] = [...samples.values()].map((figures) => {
      const times = figures.map((figure) => figure[name]).sort((a, b) => a - b);
      const median = times[ROUNDS >> 1];
      return { median, text: `${median.toFixed(0)} ms (fastest ${times[0].toFixed(0)})` };
    });
    const ratio = theirs ? ours.median / theirs.median : 1;
    const verdict = ratio <= MOST_RATIO ? "ok" : "OVER";
    const against = theirs ? `, against ${theirs.text}: ${ratio.toFixed(2)} times, ${verdict}` : "";
    console.log(`${title}, ${name}: ${ours.text}${against}`);
    if (ratio > MOST_RATIO) process.exitCode = 1;
  }
}

execFileSync(process.execPath, ["esbuild.config.mjs"]);
const builds = [".", ...process.argv.slice(2, 3)].map(timedCopy);
const browser = await launchBrowser();
try {
  const sizes = builds.map(({ checkout }) => fs.statSync(join(checkout, "main.js")).size / 1000);
  console.log(`main.js: ${sizes.map((size) => `${size.toFixed(0)} kB`).join(", against ")}`);
  const vault = newFolder();
  await compare("No notes", (build) => startPlugin(build, vault));
  for (let note = 0; note < NOTES; note++)
    fs.writeFileSync(join(vault, `Note ${note}.md`), "Some text.\n");
  await compare(`${NOTES} notes`, (build) => startPlugin(build, vault));
  await compare("Command line", startCommandLine);
} finally {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
}
