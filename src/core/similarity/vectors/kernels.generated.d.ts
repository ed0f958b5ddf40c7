// Types for the module that `npm run generate` assembles from kernels.wat.
export const wasmBytes: Uint8Array<ArrayBuffer>;
