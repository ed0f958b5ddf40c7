import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { hasBrowser, startPlugin } from "../support/plugin";

const bundle = readFileSync(join(inject("builtDir"), "main.js"));

test("the plugin is under 3 MB", () => {
  expect(bundle.length).toBeLessThan(3_000_000);
});

test("the plugin has no means to evaluate code", () => {
  expect(String(bundle).match(/\b(?:eval|Function)\(|=Function\b(?!\.)/g)).toBeNull();
});

// A worker that fails is replaced without a word, so no other test of the bundle would notice.
describe.skipIf(!hasBrowser)("after minification", () => {
  test("a scan still runs in the worker", async () => {
    const { page } = await startPlugin({ provider: false, files: { "Tide.md": "The sea rises." } });
    const outcomes = await page.evaluate(async () => {
      const seen = new Set();
      window.Worker = class extends Worker {
        constructor(url) {
          super(url);
          this.addEventListener("message", ({ data }) => seen.add(data.kind));
          this.addEventListener("error", ({ message }) => seen.add(message));
        }
      };
      await window.host.plugin.workbench.razor.duplicates.scan();
      return [...seen].filter((kind) => kind !== "progress");
    });
    expect(outcomes).toEqual(["done"]);
  });
});
