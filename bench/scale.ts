// How the built command line, and a core that stays open as in Obsidian, grow from 10,000 notes to 100,000, with 50,000 tasks of history.
// npm run bench scale -- [--notes 100000] [--tasks 50000] [--profile DIR]
import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { idPrefix } from "../src/core/storage/ids";
import { Authoring } from "../src/features/authoring/authoring";
import { DuplicateFinder } from "../src/features/duplicates/duplicate-finder";
import { DuplicateResolver } from "../src/features/duplicates/duplicate-resolver";
import { cliWords } from "../src/hosts/cli/program.mts";
import { CliSession } from "../src/hosts/cli/session.mts";
import { MODEL_NAME, startModelServer } from "../test/support/model-server";
import { generateNotes } from "./duplicates/generated-vault";
import { writeVault } from "./duplicates/open-index";

const { values } = parseArgs({
  options: {
    notes: { type: "string", default: "100000" },
    tasks: { type: "string", default: "50000" },
    profile: { type: "string" },
  },
});
const server = await startModelServer();

async function seconds(root: string, ...args: string[]): Promise<number> {
  const flags = ["--vault", root, "--base-url", server.baseUrl, "--model", MODEL_NAME, "--yes"];
  const profiling = values.profile
    ? ["--cpu-prof", `--cpu-prof-dir=${values.profile}`, `--cpu-prof-name=${args[0]}.json`]
    : [];
  const start = performance.now();
  await promisify(execFile)(process.execPath, [...profiling, "dist/cli.js", ...flags, ...args], {
    maxBuffer: Infinity,
  });
  return (performance.now() - start) / 1000;
}

/** Copies of one real task, a few minutes apart, up to now. */
function addHistory(root: string, count: number): void {
  const folder = join(root, ".obsidian/plugins/cognitive-razor/data/history");
  const [day] = fs.readdirSync(folder);
  const name = fs.readdirSync(join(folder, day)).find((file) => file.startsWith("task-"));
  const text = fs.readFileSync(join(folder, day, name), "utf8");
  for (let age = 1; age <= count; age++) {
    const id = `${idPrefix("task", Date.now() - age * 300_000)}-0000`;
    fs.mkdirSync(join(folder, id.split("-")[1]), { recursive: true });
    fs.writeFileSync(
      join(folder, id.split("-")[1], `${id}.json`),
      text.replaceAll(name.replace(".json", ""), id),
    );
  }
}

async function whileOpen(vault: string, twin): Promise<Record<string, number>> {
  const options = { vault, baseUrl: server.baseUrl, model: MODEL_NAME };
  const session = new CliSession(options as never, cliWords("en"));
  const { razor } = session;
  await session.open();
  await razor.get(DuplicateFinder).scan();
  const timed = async (work: () => Promise<unknown>) => {
    const start = performance.now();
    await work();
    return (performance.now() - start) / 1000;
  };
  const finish = async (tasks) => {
    for (const { status, reason } of await razor.log.settle(await tasks))
      if (status !== "Completed") throw new Error(JSON.stringify(reason));
  };
  const run = (job) => timed(async () => finish(razor.jobs.start(await job())));
  const create = (name: string) =>
    run(() => razor.get(Authoring).create([{ name, nodeType: "Entity" }]));
  const times = {
    "open: first create": await create("Nebula"),
    "open: next create": await create("Glacier"),
    "open: merge": await run(() =>
      razor.get(DuplicateResolver).keep(twin.duplicateOf, [twin.path]),
    ),
    "open: undo": await timed(() => finish(razor.undo.last())),
    "open: scan after these": await timed(() => razor.get(DuplicateFinder).scan()),
  };
  await session.close();
  return times;
}

async function measure(count: number): Promise<Record<string, number>> {
  const notes = [...generateNotes(count)];
  const root = writeVault(notes);
  fs.mkdirSync(join(root, ".obsidian"));
  const create = (name: string) =>
    seconds(root, "create", name, "--type", "Entity", "--name", name, "--stub");
  const scan = await seconds(root, "duplicates");
  await create("Quartz");
  const withoutHistory = await seconds(root, "queue");
  addHistory(root, Number(values.tasks));
  const twin = notes.find(({ duplicateOf }) => duplicateOf);
  return {
    "start-up, no history": withoutHistory,
    "start-up": await seconds(root, "queue"),
    "first scan": scan,
    create: await create("Violin"),
    merge: await seconds(root, "keep", twin.duplicateOf, twin.path),
    undo: await seconds(root, "undo", "--last"),
    ...(await whileOpen(root, twin)),
  };
}

const most = Number(values.notes);
const [small, large] = [await measure(most / 10), await measure(most)];
const row = (name: string) => ({
  [`${most / 10} notes, s`]: +small[name].toFixed(2),
  [`${most} notes, s`]: +large[name].toFixed(2),
  growth: +(large[name] / small[name]).toFixed(1),
});
console.table(Object.fromEntries(Object.keys(small).map((name) => [name, row(name)])));
await server.close();
