// Assembles the vector search's WebAssembly into a module, so that each bundle stays one file.
import { readFileSync, writeFileSync } from "node:fs";
import loadWabt from "wabt";

const SOURCE = new URL("../src/core/similarity/vectors/kernels.wat", import.meta.url);
const OUTPUT = new URL("../src/core/similarity/vectors/kernels.generated.js", import.meta.url);

const wabt = await loadWabt();
const module = wabt.parseWat("kernels.wat", readFileSync(SOURCE, "utf8"));
module.validate();
const { buffer } = module.toBinary({});

writeFileSync(OUTPUT, `export const wasmBytes = new Uint8Array([${buffer.join(",")}]);\n`);
