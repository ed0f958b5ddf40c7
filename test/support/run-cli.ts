import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { MODEL_NAME, type ModelServer } from "./model-server";
import type { TempVault } from "./temp-vault";

const CLI = join(import.meta.dirname, "../../dist/cli.js");

interface CliOptions {
  /** Adds the flags that send every model call to it. */
  server?: ModelServer;
  env?: Record<string, string>;
}

/** Starts the built command line in a vault, with no terminal and none of the user's environment. */
export function startCli(vault: TempVault, args: string[], { server, env }: CliOptions = {}) {
  const flags = server ? ["--base-url", server.baseUrl, "--model", MODEL_NAME] : [];
  const child = spawn(process.execPath, [CLI, ...flags, ...args], {
    cwd: vault.root,
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      LANG: "en_US.UTF-8",
      // Windows opens no socket without it.
      SystemRoot: process.env.SystemRoot,
      // No cache can be made inside a file, so a test that falls back on a download fails at once.
      RAZOR_CACHE_DIR: join(CLI, "cache"),
      ...env,
    },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]).then(
    ([stdout, stderr, [code]]) => ({
      code,
      stdout,
      stderr,
      /** Only with `--json`. Throws unless stdout is exactly one document. */
      json: args.includes("--json") ? JSON.parse(stdout || "null") : undefined,
    }),
  );
  return { child, ended };
}

export const runCli = (...given: Parameters<typeof startCli>) => startCli(...given).ended;
