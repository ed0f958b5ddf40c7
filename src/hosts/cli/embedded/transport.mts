import PQueue from "p-queue";
import type { ChatTransport } from "../../../core/models/chat";
import { untilAborted } from "../../../core/ports/clock";
import { loadEngine, type Engine } from "./engine.mts";
import type { OnProgress } from "./progress.mts";
import { ensureRuntime } from "./runtime.mts";
import { ensureWeights } from "./weights.mts";

export interface EmbeddedModel {
  /** Answers one call at a time, in order. The first call downloads and loads the model. */
  readonly transport: ChatTransport;
  /** Cancels whatever is under way, and frees the model's memory. */
  close(): Promise<void>;
}

/** A model that runs in this process. `model` is a GGUF file's path, or a name on the hub. */
export function embeddedTransport(
  options: Readonly<{ model: string; onProgress: OnProgress }>,
): EmbeddedModel {
  const { model, onProgress } = options;
  const turns = new PQueue({ concurrency: 1 });
  const closing = new AbortController();
  let engine: Engine | undefined;

  async function ready(signal: AbortSignal): Promise<Engine> {
    signal.throwIfAborted();
    if (engine) return engine;
    // Weights first: a mistaken name should fail before anything is installed.
    const weights = await ensureWeights(model, onProgress, signal);
    const runtime = await ensureRuntime(onProgress, signal);
    engine = await loadEngine({ runtime, weights }, onProgress, signal);
    return engine;
  }

  return {
    transport(request) {
      const signal = AbortSignal.any([request.signal, closing.signal]);
      // Given the signal, the queue would start the next call while this one still held the model.
      const turn = turns.add(async () => (await ready(signal)).reply({ ...request, signal }));
      return untilAborted(turn, signal);
    },
    async close() {
      closing.abort();
      await turns.add(async () => {
        await engine?.dispose();
        engine = undefined;
      });
    },
  };
}
