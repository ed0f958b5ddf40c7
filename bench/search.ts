// npm run bench search [quality | speed | plugin] [--built-in] [--passages N]
// The vault's search beside MiniSearch. `--built-in` downloads the embedding model, and adds its column.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import MiniSearch from "minisearch";
import { FEATURES } from "../src/app/product";
import { Razor } from "../src/core/engine/razor";
import { noteNameOf } from "../src/core/notes/names";
import { passagesOf } from "../src/core/search/passages";
import { WordTableBuilder } from "../src/core/search/word-table";
import { slicedRunner } from "../src/core/similarity/jobs";
import { openHost } from "../test/obsidian-double/driver";
import { nodeHost } from "../test/support/node-host";
import { hasPublicData } from "../test/support/public-data";
import { tasksDuring } from "./browser/longest-task";
import { scratchFolder, writeVault } from "./duplicates/open-index";
import { labelledSet, meanReciprocalRank, SETS, type SetNote } from "./search/labelled-sets";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { "built-in": { type: "boolean" }, passages: { type: "string", default: "40000" } },
});
const QUERIES = 40;
const LOT = 1500;

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

const pluginDirOf = (root: string) => join(root, ".obsidian/plugins/cognitive-razor");

async function open(root: string) {
  const host = nodeHost({ root, pluginDir: pluginDirOf(root) });
  const reads: string[] = [];
  const read = host.vault.read.bind(host.vault);
  host.vault.read = (path) => (reads.push(path), read(path));
  const worker = slicedRunner(host.clock);
  const hubUrl = process.env.HF_ENDPOINT;
  const options = { worker, hubUrl, language: "en", patienceMs: 0, keyFor: () => null } as const;
  const razor = new Razor(host, options, FEATURES);
  await razor.load();
  return { razor, reads };
}

function miniSearchOf(texts: readonly SetNote[]) {
  const index = new MiniSearch({ fields: ["title", "text"] });
  index.addAll(texts.map(({ path, text }, id) => ({ id, title: noteNameOf(path), text })));
  return index;
}

async function quality() {
  let models: string | undefined;
  const rows = {};
  for (const name of SETS) {
    const { notes, questions } = labelledSet(name);
    const root = writeVault(notes);
    const { razor } = await open(root);
    const score = async (find) => Number((await meanReciprocalRank(questions, find)).toFixed(3));
    const ours = async (question: string) =>
      (await razor.search.find(question, { limit: 10 })).map(({ path }) => path);
    const mini = miniSearchOf(notes);
    rows[name] = {
      MiniSearch: await score((question) => mini.search(question).map(({ id }) => notes[id].path)),
      "by words": await score(ours),
    };
    if (flags["built-in"]) {
      const own = join(pluginDirOf(root), "data/models");
      if (models) cpSync(models, own, { recursive: true });
      else await razor.embeddings.download({ signal: new AbortController().signal });
      models = own;
      rows[name]["with the built-in model"] = await score(ours);
    }
    await razor.close();
  }
  console.log("MRR@10");
  console.table(rows);
}

/** Processor time, which other programs disturb less than the clock's. */
async function timed<Result>(work: () => Result): Promise<[number, Awaited<Result>]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1000, result];
}

async function memoryInUse(): Promise<number> {
  collect();
  // Buffers are freed a moment later.
  await sleep(200);
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** The textbook's notes, over and over until they have this many passages. */
function corpusOf(size: number) {
  const { notes: book, questions } = labelledSet("textbook");
  const cut = book.map(({ path, text }) => passagesOf(path, text));
  const [notes, passages]: SetNote[][] = [[], []];
  while (passages.length < size) {
    const at = notes.length % book.length;
    notes.push({ path: `${notes.length}-${book[at].path}`, text: book[at].text });
    passages.push(...cut[at]);
  }
  const step = Math.floor(questions.length / QUERIES);
  const queries = Array.from({ length: QUERIES }, (_, at) => questions[at * step].question);
  return { notes, passages, queries };
}

async function measure<Index>(
  build: () => Index,
  queries: readonly string[],
  find: (index: Awaited<Index>, query: string) => unknown,
) {
  const before = await memoryInUse();
  const [buildMs, index] = await timed(build);
  const megabytes = (await memoryInUse()) - before;
  for (const query of queries.slice(0, QUERIES / 4)) await find(index, query);
  const [queriesMs] = await timed(async () => {
    for (const query of queries) await find(index, query);
  });
  return { "build, ms": buildMs, "query, ms": queriesMs / queries.length, "memory, MB": megabytes };
}

async function indexed(root: string) {
  const opened = await open(root);
  await opened.razor.search.refresh();
  return opened;
}

/** What MiniSearch is timed on: passages that are cut and in memory. In lots, as the index takes them. */
function tablesOf(passages: readonly SetNote[]) {
  return Array.from({ length: Math.ceil(passages.length / LOT) }, (_, lot) => {
    const table = new WordTableBuilder();
    for (const { path, text } of passages.slice(lot * LOT, (lot + 1) * LOT))
      table.add({ names: [noteNameOf(path)], about: "", passages: [text] });
    return table.finish();
  });
}

async function speed(size: number) {
  const { notes, passages, queries } = corpusOf(size);
  const root = writeVault(notes);
  const tenth = writeVault(notes.slice(0, Math.round(notes.length / 10)));
  const ours = await measure(
    () => indexed(root),
    queries,
    ({ razor }, query) => razor.search.find(query, { limit: 10 }),
  );
  const [tenthMs] = await timed(() => indexed(tenth));
  const [reopenMs, { razor, reads }] = await timed(() => indexed(root));
  const reread = reads.length;
  writeFileSync(join(root, notes[0].path), `${notes[0].text}\n\nOne more line.`);
  const [editMs] = await timed(() => razor.search.refresh());
  const [tablesMs] = await timed(() => tablesOf(passages));
  const mini = await measure(
    () => miniSearchOf(passages),
    queries,
    (index, query) => index.search(query).slice(0, 10),
  );

  const round = (value: number) => Number(value.toFixed(1));
  const folder = join(pluginDirOf(root), "data/search");
  const stored = readdirSync(folder).reduce((sum, at) => sum + statSync(join(folder, at)).size, 0);
  const characters = notes.reduce((sum, { text }) => sum + text.length, 0);
  console.log(`${passages.length} passages, ${notes.length} notes, ${round(characters / 1e6)} MB`);
  console.table(
    Object.fromEntries(
      Object.keys(ours).map((key) => [
        key,
        {
          MiniSearch: round(mini[key]),
          ours: round(ours[key]),
          ratio: round(mini[key] / ours[key]),
        },
      ]),
    ),
  );
  console.log(
    `Ours also reads, cuts and saves. From the same passages it builds in ${round(tablesMs)} ms, ` +
      `a ratio of ${round(mini["build, ms"] / tablesMs)}.`,
  );
  console.log(`Ten times the notes take ${round(ours["build, ms"] / tenthMs)} times as long.`);
  console.log(`Reopening ${round(stored / 1e6)} MB: ${round(reopenMs)} ms, ${reread} notes read.`);
  console.log(`Taking in one edit: ${round(editMs)} ms.`);
}

/** The built plugin, in the test host. */
async function plugin(size: number) {
  const { notes, queries } = corpusOf(size);
  const pluginDir = scratchFolder();
  cpSync("manifest.json", join(pluginDir, "manifest.json"));
  execFileSync(process.execPath, ["esbuild.config.mjs", pluginDir]);
  const vaultDir = writeVault(notes);
  for (const step of ["the first search", "a search after reopening"]) {
    const { page, close } = await openHost({ vaultDir, pluginDir });
    await page.evaluate(() => window.host.plugin.started.then(() => null));
    await page.evaluate(() => window.host.serviceWith("poke")?.stop());
    const { cpuMs } = await tasksDuring(page, () =>
      page.evaluate(
        (query) => window.host.plugin.workbench.razor.search.find(query, { limit: 10 }),
        queries[0],
      ),
    );
    console.log(`Longest main-thread task in ${step}: ${cpuMs.toFixed(0)} ms.`);
    await close();
  }
}

if (!hasPublicData) console.log("The public data sets are absent. Set RAZOR_TEST_DATA.");
else {
  for (const [name, run] of Object.entries({ speed, quality, plugin }))
    if (positionals.length === 0 || positionals.includes(name)) await run(Number(flags.passages));
}
