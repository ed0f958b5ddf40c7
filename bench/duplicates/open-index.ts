import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Embedder } from "../../src/core/ports/embedder";
import { slicedRunner } from "../../src/core/similarity/jobs";
import { inProcess } from "../../src/core/similarity/note-embedder";
import { SimilarityIndex } from "../../src/core/similarity/similarity-index";
import { JsonStore } from "../../src/core/storage/json-store";
import { nodeClock } from "../../src/hosts/cli/node-clock.mts";
import { NodeDataFiles } from "../../src/hosts/cli/node-data-files.mts";
import { NodeVault } from "../../src/hosts/cli/node-vault.mts";

/** A folder that lasts until the process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "razor-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeVault(notes: Iterable<{ path: string; text: string }>): string {
  const root = scratchFolder();
  for (const { path, text } of notes) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

/** An index of every note under `root`, which keeps its files in `dataFolder`. */
export function openIndex(
  root: string,
  dataFolder: string,
  embedder: Embedder | null = null,
): SimilarityIndex {
  return new SimilarityIndex({
    vault: new NodeVault(root),
    store: new JsonStore(new NodeDataFiles(dataFolder), nodeClock),
    clock: nodeClock,
    worker: slicedRunner(nodeClock),
    includes: () => true,
    embedding: () => embedder && inProcess(embedder),
    withVaultLock: (work) => work(),
  });
}
