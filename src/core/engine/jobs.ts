import { parseAddress } from "../models/address";
import { isLocal, type ProviderProfile } from "../models/profile";
import { memoized } from "../ports/lazy";
import { ProblemError } from "../ports/problem";
import { isNote } from "../ports/vault";
import { recipientAmong } from "../providers/recipient";
import type { Lookup } from "../queue/context-choice";
import { wholeOf, type Job } from "../queue/job";
import type { LanguageChoice } from "../queue/language-choice";
import { groupOf, type TaskRecord, type TaskRequest } from "../queue/task";
import type { OutsideService } from "../queue/task-handler";
import type { VaultContextMode } from "../settings/settings";
import { Estimator, sentBy, type Estimate, type Shortfall } from "./estimator";
import type { NoteLock } from "./hooks";
import type { Razor } from "./razor";
import { VaultHeadings } from "./vault-headings";

export type Destination = Readonly<{
  providerId: string;
  modelName: string;
  /** Empty for the built-in model. */
  host: string;
  isLocal: boolean;
}>;

/** What a job would send, and where. With no destination, it uses no model. */
export interface JobPreview {
  readonly cost: Estimate;
  /** The caps under which one of its calls may not fit, so that the job would pause there. */
  readonly shortOf: readonly Shortfall[];
  readonly destinations: readonly Destination[];
  readonly sentInFull: readonly string[];
  /** Notes that the job finds by itself, and sends passages of. */
  readonly sentInPart: readonly string[];
  readonly sentByName: readonly string[];
  /** Set when it looks notes up. With `atMost`, that many passages a note are chosen later, and the two lists are a forecast. */
  readonly context?: Readonly<{ mode: VaultContextMode; atMost?: number; isNeeded?: true }>;
  /** Set when it writes new text into notes. */
  readonly languages?: readonly LanguageChoice[];
  /** The headings notes that it may write or add to. */
  readonly headingsNotes?: readonly string[];
  /** The extra call that checks each proposal. Its destination and notes are in the lists above too. */
  readonly check?: Readonly<{ destination: Destination; notes: readonly string[] }>;
  /** The remote model that embeds each new body, under the cap for embeddings. It is among the destinations too. */
  readonly embedder?: Destination;
  /** The notes that it skips. Nothing above counts them. */
  readonly locked?: readonly NoteLock[];
}

type Admitted = { profiles: ProviderProfile[]; services: OutsideService[]; sent: Set<string> };

/** A long list is forecast from its first items. */
const FORECAST_REQUESTS = 20;

const modelDestination = (profile: ProviderProfile): Destination => ({
  providerId: profile.providerId,
  modelName: profile.modelName,
  host: parseAddress(profile.baseUrl)?.host ?? "",
  isLocal: isLocal(profile),
});

/** Never local: a search engine on this computer still passes its queries on. */
const serviceDestination = ({ name, host }: OutsideService): Destination => ({
  providerId: name,
  modelName: name,
  host,
  isLocal: false,
});

/** Previews and starts what the features propose. Both throw whatever would refuse the job. */
export class Jobs {
  constructor(private readonly razor: Razor) {}

  /** Calls no model. */
  async preview(given: Job): Promise<JobPreview> {
    const { context, frugality } = this.razor;
    const { job, locked } = await this.withoutLocked(context.applied(wholeOf(given)));
    const { profiles, services, sent } = await this.admit(job);
    const include = (profile?: ProviderProfile | null): void => {
      if (profile && !profiles.some(({ providerId }) => providerId === profile.providerId))
        profiles.push(profile);
    };
    const check = await this.forecastCheck(job);
    include(check?.profile);
    include(profiles.map((profile) => frugality.cheaperThan(profile)).find(Boolean));
    const lookupOf = memoized((request: TaskRequest) => context.lookupOf(request));
    const cost = await this.razor.get(Estimator).estimate(job, lookupOf);
    const lookups: Lookup[] = [];
    for (const request of job.requests.slice(0, FORECAST_REQUESTS)) {
      for (const path of (await this.razor.gather("promptNotes", request)).flat()) sent.add(path);
      const lookup = await lookupOf(request);
      if (lookup) lookups.push(lookup);
    }
    const unsent = (paths: readonly string[]): string[] =>
      [...new Set(paths)].filter((path) => !sent.has(path));
    const inPart = unsent(lookups.flatMap(({ passages }) => passages.map(({ path }) => path)));
    const isNeeded = context.isNeededBy(job);
    const mode = isNeeded ? "passages" : context.modeFor(given.context);
    const atMost = mode === "passages" ? lookups[0]?.atMost : undefined;
    const remote = this.bodiesIn(job) > 0 ? await this.razor.embeddings.remoteProfile() : null;
    if (remote) profiles.push(remote);
    return {
      cost,
      shortOf: await this.razor.get(Estimator).shortfalls(job, cost),
      destinations: [...profiles.map(modelDestination), ...services.map(serviceDestination)],
      sentInFull: [...new Set([...sent, ...(check?.notes ?? [])])],
      sentInPart: inPart,
      sentByName: unsent(lookups.flatMap(({ named }) => named)).filter(
        (path) => !inPart.includes(path),
      ),
      ...(lookups.length > 0 && { context: { mode, atMost, ...(isNeeded && { isNeeded }) } }),
      ...(await this.languagesOf(job)),
      ...(check && { check: { destination: modelDestination(check.profile), notes: check.notes } }),
      ...(remote && { embedder: modelDestination(remote) }),
      ...(locked.length > 0 && { locked }),
    };
  }

  /** A job on several notes skips those that are locked. If that leaves none, it is refused. */
  async withoutLocked(job: Job): Promise<{ job: Job; locked: NoteLock[] }> {
    if (job.requests.length < 2) return { job, locked: [] };
    const writing = job.requests.filter(
      ({ taskType }) => this.razor.queue.handlerFor(taskType).writesTarget,
    );
    const targetIds = writing.map(({ targetId }) => targetId);
    const found = writing.length > 0 ? await this.razor.gather("locksOn", targetIds) : [];
    const locks = new Map(found.flatMap((some) => [...some]));
    const locked = [...locks.values()];
    if (!locked[0]) return { job, locked };
    const skipped = new Set(writing.filter(({ targetId }) => locks.has(targetId)));
    const requests = job.requests.filter((request) => !skipped.has(request));
    if (requests.length === 0) throw new ProblemError(locked[0]);
    const isNamedByNotes = job.group?.label === groupOf(job.requests).label;
    const group = isNamedByNotes ? groupOf(requests, job.group.constraints) : job.group;
    return { job: { ...job, requests, group }, locked };
  }

  /** How many Stubs the job gives a body, at most. Each is compared with the vault before it is written. */
  bodiesIn(job: Job): number {
    const { requests, sequels = [] } = wholeOf(job);
    const isBody = (taskType: string): boolean =>
      this.razor.queue.handlerFor(taskType).produces === "body";
    return requests.filter(({ taskType }) => [taskType, ...sequels].some(isBody)).length;
  }

  /** The cost alone. */
  estimate(job: Job): Promise<Estimate> {
    return this.razor.get(Estimator).estimate(this.razor.context.applied(wholeOf(job)));
  }

  /** The preview of a task that is in the queue. */
  previewTask(taskId: string): Promise<JobPreview> {
    return this.preview({ requests: [this.razor.queue.requestOf(taskId)] });
  }

  /** Queues the job and returns its first tasks. `log.settle` waits for them and their sequels. */
  async start(given: Job): Promise<TaskRecord[]> {
    if (given.requests.length === 0) return [];
    const { queue, catalog, context } = this.razor;
    const { job } = await this.withoutLocked(context.applied(given));
    await this.admit(wholeOf(job));
    await context.markIfNew();
    // A task's target is a node's id, or an ordinary note's path.
    const paths = [...job.requests.map(({ targetId }) => targetId), ...(job.follows ?? [])];
    const notes = paths.filter(isNote);
    if (notes.length > 0) await queue.withVaultLock(() => catalog.keepTrackOf(notes));
    return queue.submit(job.requests, { ...job, server: this.razor.providers.forcedServer });
  }

  /**
   * Runs a job of one task for a user who waits for its answer, and throws what stops it. Null if
   * `signal` aborts. However it ends, the task does not stay in the queue.
   */
  async ask(job: Job, signal: AbortSignal): Promise<TaskRecord | null> {
    const [task] = await this.start({ ...job, transient: true });
    if (!task) return null;
    const isOurs = ({ taskId }: TaskRecord): boolean => taskId === task.taskId;
    await Promise.race([
      this.razor.queue.until(isOurs),
      new Promise<void>((resolve) => {
        if (signal.aborted) resolve();
        signal.addEventListener("abort", () => resolve(), { once: true });
      }),
    ]);
    const left = this.razor.queue.view().tasks.find(isOurs);
    if (left && left.reason?.code !== "interrupted") await this.razor.queue.cancel([task.taskId]);
    if (signal.aborted) return null;
    const { reason } = left ?? (await this.razor.log.get(task.taskId));
    if (reason) throw new ProblemError(reason);
    return task;
  }

  /** A chain whose later steps would be refused is refused before its first is paid for. */
  private async admit(job: Job): Promise<Admitted> {
    const { requests } = job;
    const sequels = requests.length > 0 ? (job.sequels ?? []) : [];
    const { queue, providers, wayOut } = this.razor;
    const profiles = new Map<string, ProviderProfile>();
    for (const taskType of new Set([...requests.map((request) => request.taskType), ...sequels])) {
      const { needs } = queue.handlerFor(taskType);
      providers.assertCapable(taskType, needs);
      if (needs.length === 0) continue;
      const profile = await providers.detect(providers.profileFor(taskType));
      profiles.set(profile.providerId, profile);
    }
    const services = new Map<string, OutsideService>();
    for (const { taskType, payload } of requests) {
      const handler = queue.handlerFor(taskType);
      const parsed = handler.payload.parse(payload);
      for (const id of handler.providers?.(parsed) ?? [])
        profiles.set(id, await providers.detect(providers.get(id)));
      for (const service of (await handler.consults?.(parsed)) ?? [])
        services.set(service.host, service);
    }
    const sent = new Set<string>();
    for (const { taskType, payload } of requests)
      for (const path of await sentBy(this.razor, taskType, payload)) sent.add(path);
    if (profiles.size + services.size > 0)
      await wayOut.assertSendable(recipientAmong([...profiles.values()]), [...sent]);
    await this.razor.get(Estimator).assertBounded(job, [...profiles.values()]);
    return { profiles: [...profiles.values()], services: [...services.values()], sent };
  }

  private async languagesOf({
    requests,
  }: Job): Promise<Pick<JobPreview, "languages" | "headingsNotes">> {
    const headings = this.razor.get(VaultHeadings);
    const [languages, paths] = [new Map<string, LanguageChoice>(), new Set<string>()];
    const seen = new Set<string>();
    for (const { taskType, payload } of requests) {
      const handler = this.razor.queue.handlerFor(taskType);
      const writing = await handler.writesIn?.(handler.payload.parse(payload));
      if (!writing) continue;
      const { language, types } = writing;
      const kind = JSON.stringify([language, types.map(({ id }) => id)]);
      if (seen.has(kind)) continue;
      seen.add(kind);
      languages.set(JSON.stringify(language), language);
      if (types.some((type) => language.isOpen || headings.unsaved(type, language.tag).length > 0))
        paths.add(await headings.pathFor(language.isOpen ? null : language.tag));
    }
    return {
      ...(languages.size > 0 && { languages: [...languages.values()] }),
      ...(paths.size > 0 && { headingsNotes: [...paths] }),
    };
  }

  /** Null when the check would make no call. */
  private async forecastCheck({
    requests,
    sequels = [],
  }: Job): Promise<{ profile: ProviderProfile; notes: string[] } | null> {
    const [checker] = this.razor.hooks("proposalChecker");
    if (!checker) return null;
    const sent: (readonly string[] | null)[] = [];
    for (const { taskType, payload } of requests)
      sent.push(await checker.notesSent(taskType, payload));
    for (const taskType of sequels) sent.push(await checker.notesSent(taskType));
    if (sent.every((notes) => notes === null)) return null;
    const profile = this.razor.providers.profileFor(checker.taskType);
    return { profile, notes: [...new Set(sent.flatMap((notes) => notes ?? []))] };
  }
}
