import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterEach, describe, expect, test } from "vitest";
import { generateNotes } from "../../../bench/duplicates/generated-vault";
import { sourceOf } from "../../../src/core/similarity/note-source";
import { hasBrowser, openHost } from "../../obsidian-double/driver";
import { tempFolder } from "../../core/ports/temp-folder";

const PLUGIN = `
import { Plugin } from "obsidian";
import { obsidianClock } from "./src/hosts/obsidian/obsidian-clock";
import { SimilarityWorker } from "./src/hosts/obsidian/similarity-worker";
import { packNotes } from "./src/core/similarity/corpus";
import { slicedRunner } from "./src/core/similarity/jobs";
import { packVectors } from "./src/core/similarity/meaning";

export default class extends Plugin {
  sliced = slicedRunner(obsidianClock);
  newWorker = () => new SimilarityWorker(obsidianClock);
  async links(runner, texts) {
    const digests = await runner.run("digestNotes", texts, {});
    const vectors = digests.map(({ numbers }) => new Int8Array(numbers.slice(-16).buffer));
    const input = { notes: packNotes(digests), vectors: packVectors(vectors) };
    return runner.run("findLinks", { ...input, askers: [...digests.keys()] }, {});
  }
}`;

const texts = [...generateNotes(300)].map(({ path, text }) => ({
  path,
  source: sourceOf(path, text),
  hash: "",
}));

describe.skipIf(!hasBrowser)("the similarity worker", () => {
  let host;
  afterEach(() => host.close());

  async function open() {
    const pluginDir = tempFolder();
    copyFileSync("manifest.json", join(pluginDir, "manifest.json"));
    const stdin = { contents: PLUGIN, resolveDir: process.cwd() };
    await build({
      stdin,
      bundle: true,
      format: "cjs",
      external: ["obsidian"],
      outfile: join(pluginDir, "main.js"),
    });
    host = await openHost({ vaultDir: tempFolder(), pluginDir });
    return host.page;
  }

  test("finds the same links as the main thread, which takes over when workers fail", async () => {
    const page = await open();
    const found = await page.evaluate(async (notes) => {
      const { plugin } = window.host;
      const [RealWorker, replies] = [window.Worker, []];
      const withWorker = (standIn) => (
        (window.Worker = standIn),
        plugin.links(plugin.newWorker(), notes)
      );
      const results = [
        await plugin.links(plugin.sliced, notes),
        await withWorker(function (url) {
          const worker = new RealWorker(url);
          worker.addEventListener("message", ({ data }) => replies.push(data.kind));
          return worker;
        }),
        await withWorker(undefined),
        await withWorker(function () {
          return new RealWorker(URL.createObjectURL(new Blob(["throw new Error('broken')"])));
        }),
      ];
      return {
        results: results.map((links) => JSON.stringify(links)),
        jobsInWorker: replies.filter((kind) => kind === "done").length,
      };
    }, texts);
    const [sliced, ...others] = found.results;
    expect(JSON.parse(sliced).length).toBeGreaterThanOrEqual(6);
    expect(others).toEqual([sliced, sliced, sliced]);
    expect(found.jobsInWorker).toBe(2);
  });

  test("cancels one job and finishes another, and aborts all when closed", async () => {
    const page = await open();
    const outcomes = await page.evaluate(async (notes) => {
      const worker = window.host.plugin.newWorker();
      const run = (control) =>
        worker.run("digestNotes", notes, control).then(
          (digests) => digests.length,
          (error) => error.name,
        );
      const controller = new AbortController();
      const both = Promise.all([run({ signal: controller.signal }), run({})]);
      controller.abort();
      const finished = await both;
      const unfinished = run({});
      worker.close();
      return [...finished, await unfinished];
    }, texts);
    expect(outcomes).toEqual(["AbortError", 300, "AbortError"]);
    expect(host.errors).toEqual([]);
  });
});
