import { onTestFinished } from "vitest";
import { FEATURES } from "../../src/app/product";
import { Razor, type RazorOptions } from "../../src/core/engine/razor";
import type { Host } from "../../src/core/ports/host";
import { slicedRunner } from "../../src/core/similarity/jobs";
import { startModelServer, type ModelServer } from "./model-server";
import { nodeHost } from "./node-host";
import type { TempVault } from "./temp-vault";

/** A model server that lasts until the test ends. */
export async function testServer(...options: Parameters<typeof startModelServer>) {
  const server = await startModelServer(...options);
  onTestFinished(() => server.close());
  return server;
}

interface OpenOptions extends Partial<RazorOptions> {
  /** Answers every model call. */
  server?: ModelServer;
  /** Replaces some of the real adapters. */
  host?: Partial<Host>;
  /** False leaves `load` to the test. */
  loads?: boolean;
}

/** The whole core on real files, loaded, until the test ends. Open it again to play a restart. */
export async function openRazor(
  vault: TempVault,
  { server, host, loads = true, ...options }: OpenOptions = {},
) {
  const adapters = { ...nodeHost(vault), ...host };
  const razor = new Razor(
    adapters,
    {
      worker: slicedRunner(adapters.clock),
      language: "en",
      patienceMs: 0,
      keyFor: () => null,
      forcedProfile: () => server?.profile() ?? null,
      ...options,
    },
    FEATURES,
  );
  onTestFinished(() => razor.close());
  if (loads) await razor.load();
  return razor;
}
