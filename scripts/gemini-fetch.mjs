// @google/generative-ai always calls the global `fetch`, which in Obsidian belongs to every plugin.
// These build plugins give that one module a `fetch` request option instead, so each call carries its own.
import { readFile } from "node:fs/promises";

const SDK_MODULE = /@google[\\/]generative-ai[\\/]dist[\\/]index\.mjs$/;

const EDITS = [
  ["const fetchOptions = {};", "const fetchOptions = { fetch: requestOptions.fetch };"],
  ["await fetchFn(url, fetchOptions)", "await fetchOptions.fetch(url, fetchOptions)"],
];

function addFetchOption(source) {
  return EDITS.reduce((text, [before, after]) => {
    if (text.split(before).length !== 2) {
      throw new Error(`@google/generative-ai has changed: expected exactly one "${before}".`);
    }
    return text.replace(before, after);
  }, source);
}

export const geminiFetchForEsbuild = {
  name: "gemini-fetch",
  setup(build) {
    build.onLoad({ filter: SDK_MODULE }, async ({ path }) => ({
      contents: addFetchOption(await readFile(path, "utf8")),
    }));
  },
};

export const geminiFetchForVite = {
  name: "gemini-fetch",
  transform: (source, id) => (SDK_MODULE.test(id.split("?")[0]) ? addFetchOption(source) : null),
};
