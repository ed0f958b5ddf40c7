import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { MODEL_NAME, type ModelServer } from "./model-server";
import type { TempVault } from "./temp-vault";

const CLI = join(import.meta.dirname, "../../dist/cli.js");

interface CliOptions {
  /** Adds the flags that send every model call to it, as to a local server. */
  server?: ModelServer;
  /** The working folder, from the vault's root. */
  cwd?: string;
  env?: Record<string, string>;
  /** Typed in turn at its questions, as at a terminal. After the last, the input ends. */
  answers?: string[];
}

const AS_TERMINAL = "--import=data:text/javascript,process.stdin.isTTY=true";

/** Starts the built command line in a vault, with none of the user's environment. */
export function startCli(vault: TempVault, args: string[], options: CliOptions = {}) {
  const { server, env, answers } = options;
  const flags = server ? ["--base-url", server.baseUrl, "--model", MODEL_NAME, "--local"] : [];
  const child = spawn(
    process.execPath,
    [...(answers ? [AS_TERMINAL] : []), CLI, ...flags, ...args],
    {
      cwd: join(vault.root, options.cwd ?? ""),
      stdio: [answers ? "pipe" : "ignore", "pipe", "pipe"],
      env: {
        LANG: "en_US.UTF-8",
        // Windows opens no socket without it.
        SystemRoot: process.env.SystemRoot,
        // No cache can be made inside a file, so a test that falls back on a download fails at once.
        RAZOR_CACHE_DIR: join(CLI, "cache"),
        RAZOR_STATE_DIR: process.env.RAZOR_STATE_DIR,
        ...env,
      },
    },
  );
  onTestFinished(() => void child.kill("SIGKILL"));
  let stderr = "";
  const untyped = [...(answers ?? [])];
  child.stderr.setEncoding("utf8").on("data", (chunk) => {
    stderr += chunk;
    if (!answers || !stderr.endsWith("] ")) return;
    if (untyped.length > 0) child.stdin.write(`${untyped.shift()}\n`);
    else child.stdin.end();
  });
  const ended = Promise.all([text(child.stdout), once(child, "close")]).then(
    ([stdout, [code]]) => ({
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
