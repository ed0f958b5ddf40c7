import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import { ProblemError } from "../../../core/ports/problem";
import { nodeDevice } from "../node-device.mts";

/** Stands in a staging folder's name, in place of a process id, once its owner has given up. */
const NO_OWNER = 0;

/** An environment variable, where an empty one counts as unset. */
export function setting(name: string): string | undefined {
  const value = process.env[name]?.trim();
  return value === "" ? undefined : value;
}

export const cacheFolder = (): string =>
  resolve(setting("RAZOR_CACHE_DIR") ?? envPaths("cognitive-razor", { suffix: "" }).cache);

export const isSystemError = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && "syscall" in error;

/**
 * Makes `target`, unless it exists, so that it appears whole or not at all. `build` works in a
 * folder that no other run touches, and returns the path of its product there. The folder holds
 * what an interrupted run left behind, if there was one.
 */
export async function buildOnce(
  target: string,
  build: (staging: string) => Promise<string>,
): Promise<void> {
  if (existsSync(target)) return;
  const staging = stagingPath(target, process.pid);
  try {
    await mkdir(dirname(target), { recursive: true });
    await adoptAbandoned(target, staging);
    await mkdir(staging, { recursive: true });
    const product = await build(staging);
    await rename(product, target).catch((error: unknown) => {
      const anotherRunWon = existsSync(target);
      if (!anotherRunWon) throw error;
    });
    await rm(staging, { recursive: true, force: true });
  } catch (error) {
    await moved(staging, stagingPath(target, NO_OWNER));
    if (!isSystemError(error)) throw error;
    throw new ProblemError({
      code: "embedded-cache",
      folder: cacheFolder(),
      detail: error.message,
    });
  }
}

const stagingPath = (target: string, owner: number): string =>
  `${target}.partial-${owner}-${randomUUID().slice(0, 8)}`;

async function adoptAbandoned(target: string, staging: string): Promise<void> {
  const prefix = `${basename(target)}.partial-`;
  for (const name of await readdir(dirname(target))) {
    if (!name.startsWith(prefix) || !isAbandoned(parseInt(name.slice(prefix.length), 10))) continue;
    // Of two runs that want the same folder, only one can rename it.
    if (await moved(join(dirname(target), name), staging)) return;
  }
}

const moved = (from: string, to: string): Promise<boolean> =>
  rename(from, to).then(
    () => true,
    () => false,
  );

const isAbandoned = (owner: number): boolean => owner === NO_OWNER || nodeDevice().hasEnded(owner);
