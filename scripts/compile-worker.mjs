// Bundles the similarity worker into one function, since a plugin ships as one script. Run it after the kernels.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const SOURCE = new URL("../src/hosts/obsidian/similarity-worker-thread.ts", import.meta.url);
const OUTPUT = new URL("../src/hosts/obsidian/similarity-worker.generated.js", import.meta.url);

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(SOURCE)],
  bundle: true,
  write: false,
  format: "iife",
  globalName: "thread",
  target: "es2022",
  logLevel: "warning",
});

writeFileSync(OUTPUT, `export function loadThread() {\n${outputFiles[0].text}return thread;\n}\n`);
