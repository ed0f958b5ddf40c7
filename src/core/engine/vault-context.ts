import { onProblem } from "../ports/problem";
import { isPdf } from "../ports/vault";
import { quotedTargetsIn } from "../privacy/origins";
import type { ContextChoice, Lookup } from "../queue/context-choice";
import type { Job } from "../queue/job";
import { QUEUE_PATH } from "../queue/queue-session";
import type { TaskRequest } from "../queue/task";
import type { Settings, VaultContextMode } from "../settings/settings";
import type { Razor } from "./razor";

/** Tells a vault that has only ever been used with passages from one that was promised names only. */
const MARK = ["vault", "isNew"] as const;

/** How much of the vault a job may show its model, besides the notes that the user named. */
export class VaultContext {
  private isNewVault = true;
  private isMarked = false;

  constructor(private readonly razor: Razor) {}

  /** What holds while the vault has no settings. One that an earlier version used keeps that version's ways. */
  get usualSettings(): Partial<Settings> {
    return this.isNewVault ? { vaultContext: "passages", noteLanguage: "input" } : {};
  }

  async load(): Promise<void> {
    const { records, store } = this.razor;
    this.isMarked = (await records.get(...MARK).catch(onProblem(null))) === true;
    this.isNewVault = this.isMarked || (await store.files.size(QUEUE_PATH)) === null;
  }

  /** Call it before a job is queued, since a queue with no mark is an earlier version's. */
  async markIfNew(): Promise<void> {
    if (!this.isNewVault || this.isMarked) return;
    const { queue, records } = this.razor;
    await queue.withVaultLock(() => records.set(...MARK, true));
    this.isMarked = true;
  }

  modeFor(choice: ContextChoice): VaultContextMode {
    return choice?.isOff ? "none" : this.razor.settings.current.vaultContext;
  }

  /** Whether the job sends passages in any mode. */
  isNeededBy({ requests }: Job): boolean {
    return requests.some(({ taskType }) => this.razor.queue.handlerFor(taskType).needsPassages);
  }

  choose(vaultContext: VaultContextMode): Promise<void> {
    return this.razor.settings.update((settings) => ({ ...settings, vaultContext }));
  }

  /** Tells which related notes may go: none that the user unticked, under any later name, nor one that quotes such. */
  async admitter(choice: ContextChoice): Promise<(path: string) => Promise<boolean>> {
    const { catalog } = this.razor;
    const unticked = new Set(choice?.without);
    if (choice?.isOff || unticked.size === 0) return () => Promise.resolve(!choice?.isOff);
    for (const path of choice?.without ?? []) {
      const now = await catalog.openTracked(path).catch(onProblem(null));
      if (now) unticked.add(now.path);
    }
    const index = await catalog.index();
    return async (path) => {
      const text = isPdf(path) ? "" : await catalog.textAt(path).catch(onProblem(""));
      const quoted = quotedTargetsIn(text).map((target) => index.reach(target, path) ?? "");
      return ![path, ...quoted].some((one) => unticked.has(one));
    };
  }

  /** The job with its choice in the payload of each task that looks anything up. */
  applied(job: Job): Job {
    const { context } = job;
    if (!context?.isOff && !context?.without?.length) return job;
    const requests = job.requests.map((request) =>
      this.razor.queue.handlerFor(request.taskType).looksUp
        ? { ...request, payload: { ...(request.payload as object), context } }
        : request,
    );
    return { ...job, requests, follows: [...(job.follows ?? []), ...(context.without ?? [])] };
  }

  /** Null for a task that looks nothing up. */
  async lookupOf({
    taskType,
    payload,
  }: Pick<TaskRequest, "taskType" | "payload">): Promise<Lookup | null> {
    const handler = this.razor.queue.handlerFor(taskType);
    return (await handler.looksUp?.(handler.payload.parse(payload))) ?? null;
  }
}
