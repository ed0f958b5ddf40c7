import type { Clock } from "../../core/ports/clock";
import type {
  JobControl,
  JobInput,
  JobName,
  JobResult,
  JobRunner,
} from "../../core/similarity/jobs";
import type { WorkerReply, WorkerRequest } from "./similarity-worker-thread";
import { loadThread } from "./similarity-worker.generated";

/** Null tells that the worker is gone. */
type Listener = (reply: WorkerReply | null) => void;

/**
 * Runs the index's jobs in a worker, started on first use. Where workers are missing or forbidden, or
 * once it has failed, they run on this thread in short slices.
 */
export class SimilarityWorker implements JobRunner {
  private state: { worker: Worker; url: string } | "unstarted" | "unavailable" | "closed" =
    "unstarted";
  private readonly listeners = new Map<number, Listener>();
  private nextId = 0;
  private onThisThread: JobRunner | undefined;

  constructor(private readonly clock: Clock) {}

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    control: JobControl,
  ): Promise<JobResult<Name>> {
    control.signal?.throwIfAborted();
    const worker = this.start();
    const reply =
      worker && (await this.ask(worker, { id: this.nextId++, kind: "run", name, input }, control));
    control.signal?.throwIfAborted();
    if (this.state === "closed") throw new DOMException("The worker was closed", "AbortError");
    if (reply?.kind === "failed") throw new Error(reply.detail);
    if (reply?.kind === "done") return reply.result as JobResult<Name>;
    this.onThisThread ??= loadThread().slicedRunner(this.clock);
    return this.onThisThread.run(name, input, control);
  }

  /** For when the plugin unloads. Unfinished jobs are aborted. */
  close(): void {
    this.stop("closed");
  }

  private ask(
    worker: Worker,
    request: WorkerRequest,
    { signal, onProgress }: JobControl,
  ): Promise<WorkerReply | null> {
    const { id } = request;
    const cancel = (): void => worker.postMessage({ id, kind: "cancel" } satisfies WorkerRequest);
    return new Promise((resolve) => {
      worker.postMessage(request);
      signal?.addEventListener("abort", cancel);
      this.listeners.set(id, (reply) => {
        if (reply?.kind === "progress") {
          onProgress?.(reply.done);
          return;
        }
        this.listeners.delete(id);
        signal?.removeEventListener("abort", cancel);
        resolve(reply);
      });
    });
  }

  private start(): Worker | null {
    if (this.state === "unstarted") {
      // One copy of the jobs serves both threads.
      const source = `self.onmessage = (${loadThread.toString()})().answer;`;
      const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      try {
        const worker = new Worker(url);
        worker.onmessage = ({ data }: MessageEvent<WorkerReply>) =>
          this.listeners.get(data.id)?.(data);
        worker.onerror = worker.onmessageerror = () => this.stop("unavailable");
        this.state = { worker, url };
      } catch {
        URL.revokeObjectURL(url);
        this.state = "unavailable";
      }
    }
    return typeof this.state === "object" ? this.state.worker : null;
  }

  private stop(next: "unavailable" | "closed"): void {
    if (typeof this.state === "object") {
      this.state.worker.terminate();
      URL.revokeObjectURL(this.state.url);
    }
    this.state = next;
    for (const listener of this.listeners.values()) listener(null);
  }
}
