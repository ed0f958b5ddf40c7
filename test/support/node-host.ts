import { tmpdir } from "node:os";
import { join } from "node:path";
import { nodeClock } from "../../src/hosts/cli/node-clock.mts";
import { NodeDataFiles } from "../../src/hosts/cli/node-data-files.mts";
import { nodeDevice, nodeMemory } from "../../src/hosts/cli/node-device.mts";
import { nodeHtml } from "../../src/hosts/cli/node-html.mts";
import { nodeHttp } from "../../src/hosts/cli/node-http.mts";
import { nodePdfJs } from "../../src/hosts/cli/node-pdf-js.mts";
import { NodeVault } from "../../src/hosts/cli/node-vault.mts";
import type { Host } from "../../src/core/ports/host";

/** The command line's adapters, on real files. */
export const nodeHost = ({ root, pluginDir }: { root: string; pluginDir: string }): Host => ({
  vault: new NodeVault(root),
  data: new NodeDataFiles(pluginDir),
  config: new NodeDataFiles(join(pluginDir, "../..")),
  http: nodeHttp,
  pdfJs: nodePdfJs,
  html: nodeHtml,
  clock: nodeClock,
  device: nodeDevice(),
  // The benchmarks come here without the suites' set-up.
  memory: nodeMemory(root, pluginDir, {
    RAZOR_STATE_DIR: join(tmpdir(), "razor-state"),
    ...process.env,
  }),
});
