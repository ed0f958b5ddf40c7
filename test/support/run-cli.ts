import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, type Readable, type Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { run } from "../../src/hosts/cli/program.mts";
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

/** Node and the built-in model read these from the real process. */
const NEEDS_PROCESS = /^(NODE_|TZ$|HOME$|HF_TOKEN$|RAZOR_CACHE_DIR$)/;

/** None of the user's environment. */
const invocation = (vault: TempVault, args: string[], { server, cwd = "", env }: CliOptions) => ({
  argv: [
    ...(server ? ["--base-url", server.baseUrl, "--model", MODEL_NAME, "--local"] : []),
    ...args,
  ],
  cwd: realpathSync.native(join(vault.root, cwd)),
  env: {
    LANG: "en_US.UTF-8",
    // Windows opens no socket without it.
    SystemRoot: process.env.SystemRoot,
    // No cache can be made inside a file, so a test that falls back on a download fails at once.
    RAZOR_CACHE_DIR: join(CLI, "cache"),
    RAZOR_STATE_DIR: process.env.RAZOR_STATE_DIR,
    ...env,
  },
});

/** Types the answers, and gathers what a run prints until it has its exit code. */
async function attend(
  streams: { stdin: Writable; stdout: Readable; stderr: Readable },
  exited: Promise<number>,
  args: string[],
  answers: string[] | undefined,
) {
  let stderr = "";
  const untyped = [...(answers ?? [])];
  streams.stderr.setEncoding("utf8").on("data", (chunk) => {
    stderr += chunk;
    if (!answers || !stderr.endsWith("] ")) return;
    // In process, the question is printed before anything listens for its answer.
    setImmediate(() =>
      untyped.length > 0 ? streams.stdin.write(`${untyped.shift()}\n`) : streams.stdin.end(),
    );
  });
  const [stdout, code] = await Promise.all([
    text(streams.stdout),
    exited,
    once(streams.stderr, "end"),
  ]);
  return {
    code,
    stdout,
    stderr,
    /** Only with `--json`. Throws unless stdout is exactly one document. */
    json: args.includes("--json") ? JSON.parse(stdout || "null") : undefined,
  };
}

/** Runs the command line in a vault, in this process. */
export function runCli(vault: TempVault, args: string[], options: CliOptions = {}) {
  const unheard = Object.keys(options.env ?? {}).find((name) => NEEDS_PROCESS.test(name));
  if (unheard) throw new Error(`Only a process of its own obeys ${unheard}. Use runBuiltCli.`);
  const { argv, cwd, env } = invocation(vault, args, options);
  const streams = {
    stdin: Object.assign(new PassThrough(), { isTTY: options.answers !== undefined }),
    stdout: new PassThrough(),
    stderr: new PassThrough(),
  };
  const exited = new Promise<number>((exit, fail) => {
    const caller = Object.assign(new EventEmitter(), streams, { env, cwd: () => cwd, exit });
    run(argv, caller).then(exit, fail);
  }).finally(() => [streams.stdout, streams.stderr].forEach((stream) => stream.end()));
  return attend(streams, exited, args, options.answers);
}

/** Starts the built file as a process of its own: for signals, kills and limits. */
export function startCli(vault: TempVault, args: string[], options: CliOptions = {}) {
  const { answers } = options;
  const { argv, cwd, env } = invocation(vault, args, options);
  const child = spawn(process.execPath, [...(answers ? [AS_TERMINAL] : []), CLI, ...argv], {
    cwd,
    env,
    stdio: [answers ? "pipe" : "ignore", "pipe", "pipe"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "close").then(([code]) => code);
  return { child, ended: attend(child, exited, args, answers) };
}

export const runBuiltCli = (...given: Parameters<typeof startCli>) => startCli(...given).ended;
