// The worker's side, which scripts/compile-worker.mjs bundles into one self-contained function.
import type { Clock } from "../../core/ports/clock";
import { messageOf } from "../../core/ports/problem";
import { slicedRunner, type JobInput, type JobName } from "../../core/similarity/jobs";

export { slicedRunner };

export type WorkerRequest = Readonly<{ id: number }> &
  Readonly<{ kind: "run"; name: JobName; input: JobInput<JobName> } | { kind: "cancel" }>;

export type WorkerReply = Readonly<{ id: number }> &
  Readonly<
    | { kind: "progress"; done: number }
    | { kind: "done"; result: unknown }
    | { kind: "failed"; detail: string }
  >;

const clock: Clock = {
  now: () => Date.now(),
  after(delayMs, action) {
    const timer = self.setTimeout(action, delayMs);
    return () => self.clearTimeout(timer);
  },
};

/** Slices let a quick question, or a cancellation, through in the middle of a long scan. */
const runner = slicedRunner(clock);
const running = new Map<number, AbortController>();
const reply = (message: WorkerReply): void => self.postMessage(message);

export async function answer({ data: request }: MessageEvent<WorkerRequest>): Promise<void> {
  const { id } = request;
  if (request.kind === "cancel") {
    running.get(id)?.abort();
    return;
  }
  const controller = new AbortController();
  running.set(id, controller);
  try {
    const result = await runner.run(request.name, request.input, {
      signal: controller.signal,
      onProgress: (done) => reply({ id, kind: "progress", done }),
    });
    reply({ id, kind: "done", result });
  } catch (error) {
    reply({ id, kind: "failed", detail: messageOf(error) });
  } finally {
    running.delete(id);
  }
}
