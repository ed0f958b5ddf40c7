import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { setTimeout as delay } from "node:timers/promises";

export const CONTEXT_TOKENS = 8_192;

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Serves a GGUF file with llama.cpp, from LLAMA_SERVER or the PATH. Resolves once it is loaded. */
export async function startLlamaServer(weights: string) {
  const port = await freePort();
  const options = {
    model: weights,
    host: "127.0.0.1",
    port,
    "ctx-size": CONTEXT_TOKENS,
    parallel: 1,
    seed: 1,
  };
  const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const child = spawn(process.env.LLAMA_SERVER || "llama-server", args, {
    stdio: ["ignore", "ignore", "pipe"],
  });
  await once(child, "spawn").catch((cause) => {
    throw new Error("Install llama.cpp, or set LLAMA_SERVER to its llama-server.", { cause });
  });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (chunk) => (log = (log + chunk).slice(-2_000)));

  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => null))?.ok) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`llama-server ended:\n${log}`);
    await delay(250);
  }
  return {
    baseUrl: `${origin}/v1`,
    async close() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
