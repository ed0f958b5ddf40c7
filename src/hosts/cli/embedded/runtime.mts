import { exec } from "node:child_process";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { messageOf, ProblemError } from "../../../core/ports/problem";
import { buildOnce, cacheFolder } from "./cache.mts";
import type { OnProgress } from "./progress.mts";
import type { Runtime } from "./runtime-api.mts";

export const RUNTIME_VERSION = "3.22.3";

/** The one prebuilt binary that each platform needs. The CUDA and Vulkan builds are 20 times larger. */
const BINARIES: Readonly<Record<string, string>> = {
  "darwin-arm64": "mac-arm64-metal",
  "darwin-x64": "mac-x64",
  "linux-arm": "linux-armv7l",
  "linux-arm64": "linux-arm64",
  "linux-riscv64": "linux-riscv64",
  "linux-x64": "linux-x64",
  "win32-arm64": "win-arm64",
  "win32-x64": "win-x64",
};

const PLATFORM = `${process.platform}-${process.arch}`;

/** The only binary for Apple silicon uses its graphics processor. */
export const GPU = PLATFORM === "darwin-arm64" ? "metal" : false;

/**
 * A fixed line, run by a shell because npm is a batch file on Windows. It names the folder and the
 * scope, since an `npm start` around this process hands down settings of its own.
 */
const INSTALL =
  "npm install --prefix . --global=false --omit=optional --ignore-scripts --no-audit --no-fund --loglevel=error";

/** Installs node-llama-cpp into the cache if it is not there. Returns its folder. */
export async function ensureRuntime(onProgress: OnProgress, signal?: AbortSignal): Promise<string> {
  const binary = BINARIES[PLATFORM];
  if (binary === undefined)
    throw new ProblemError({ code: "embedded-platform", platform: PLATFORM });
  const folder = join(cacheFolder(), "runtime", `${RUNTIME_VERSION}-${binary}`);
  await buildOnce(folder, async (staging) => {
    onProgress({ stage: "installing" });
    const project = join(staging, "project");
    // npm would trust a package that an interrupted run left half unpacked.
    await rm(project, { recursive: true, force: true });
    await mkdir(project);
    const dependencies = {
      "node-llama-cpp": RUNTIME_VERSION,
      [`@node-llama-cpp/${binary}`]: RUNTIME_VERSION,
    };
    await writeFile(join(project, "package.json"), JSON.stringify({ private: true, dependencies }));
    await promisify(exec)(INSTALL, { cwd: project, signal, windowsHide: true }).catch(
      (error: unknown) => {
        signal?.throwIfAborted();
        // The first line repeats the command.
        const detail = messageOf(error).trim().split(/\r?\n/).slice(1, 4).join(" ");
        throw new ProblemError({ code: "embedded-install", detail });
      },
    );
    return project;
  });
  return folder;
}

export async function importRuntime(folder: string): Promise<Runtime> {
  const entry = join(folder, "node_modules", "node-llama-cpp", "dist", "index.js");
  return (await import(pathToFileURL(entry).href)) as Runtime;
}
