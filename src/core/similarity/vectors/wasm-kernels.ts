import type { KernelMaker, Loops } from "./kernels";
import { wasmBytes } from "./kernels.generated";

const PAGE_BYTES = 65_536;

/** Null where WebAssembly is absent or forbidden, or lacks SIMD, as on iOS before 16.4. */
export function wasmEngine(): KernelMaker | null {
  let module: WebAssembly.Module;
  try {
    // Browsers compile synchronously on the main thread up to 4 kB.
    module = new WebAssembly.Module(wasmBytes);
  } catch {
    return null;
  }
  return (bytes) => {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
    const { exports } = new WebAssembly.Instance(module, { host: { memory } });
    return { ...(exports as unknown as Loops), memory: memory.buffer };
  };
}
