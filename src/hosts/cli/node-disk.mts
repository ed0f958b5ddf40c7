import { setImmediate as nextTurn } from "node:timers/promises";
import { asFileError } from "../../core/ports/vault";

const SLICE_MS = 5;
let lastTurn = 0;

/**
 * Runs synchronous file calls, and reports the disk's refusals as `file-error`. Synchronous calls
 * spare a trip to the thread pool each, and nothing can come between a comparison and its write.
 * Yielding now and then keeps timers and Ctrl+C alive during a long scan.
 */
export async function onDisk<T>(path: string, action: () => T): Promise<T> {
  if (performance.now() - lastTurn > SLICE_MS) {
    await nextTurn();
    lastTurn = performance.now();
  }
  return asFileError(path, action);
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof Error && "code" in error && codes.includes(String(error.code));

/** Null when the file or one of its folders does not exist. */
export function unlessAbsent<T>(action: () => T): T | null {
  try {
    return action();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return null;
    throw error;
  }
}
