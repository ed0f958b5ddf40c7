import { nodeClock } from "../../../src/hosts/cli/node-clock.mts";
import { NodeVault } from "../../../src/hosts/cli/node-vault.mts";
import { slicedRunner } from "../../../src/core/similarity/jobs";
import { openRazor } from "../../support/open-razor";
import type { TempVault } from "../../support/temp-vault";

/** A new process. Its clock is a minute ahead, so that no file counts as just written. */
export async function openSearch(vault: TempVault, host = {}) {
  const files = new NodeVault(vault.root);
  const reads: string[] = [];
  const read = files.read.bind(files);
  files.read = (path) => (reads.push(path), read(path));
  const clock = { ...nodeClock, now: () => Date.now() + 60_000 };
  const indexed: string[] = [];
  const worker = {
    run(name, input, control) {
      if (name === "buildSegment") indexed.push(...input.added.map(({ path }) => path));
      return slicedRunner(clock).run(name, input, control);
    },
  };
  const razor = await openRazor(vault, { worker, host: { vault: files, clock, ...host } });
  const find = (query: string, options = {}) => razor.search.find(query, { limit: 10, ...options });
  const paths = async (query: string, options = {}) =>
    (await find(query, options)).map(({ path }) => path);
  const configure = (changes) => razor.settings.update((all) => ({ ...all, ...changes }));
  return { razor, files, reads, indexed, find, paths, configure };
}

export const storedIndex = (vault: TempVault) => vault.stored("data/search/");

export const segmentFiles = (vault: TempVault) =>
  Object.keys(storedIndex(vault)).filter((path) => /\/[\da-f]+\.json$/.test(path));
