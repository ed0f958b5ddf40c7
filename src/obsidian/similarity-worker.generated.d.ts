/** similarity-worker-thread.ts, bundled by scripts/compile-worker.mjs. */
export const workerSource: string;
