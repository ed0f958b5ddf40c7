import { Authoring } from "../authoring/authoring";
import { Editing } from "../authoring/editing";
import { authoringTasks } from "../authoring/tasks";
import { Calibration } from "../budget/calibration";
import { ChangeWriter } from "../changes/change-writer";
import { SnapshotStore } from "../changes/snapshot-store";
import type { DuplicateFinder } from "../duplicates/duplicate-finder";
import { DuplicateResolver, duplicateTasks } from "../duplicates/duplicate-resolver";
import { DISTINCT_RULINGS } from "../duplicates/ruling";
import type { Forge } from "../forge/forge";
import { candidateFile, CANDIDATES } from "../lessons/inbox";
import type { Lessons } from "../lessons/lessons";
import { adaptationSchema, ModelGate, type GateOptions } from "../models/gate";
import { isLocal } from "../models/profile";
import { NoteCatalog } from "../notes/catalog";
import type { Language } from "../notes/node-types";
import { Privacy } from "../notes/privacy";
import { safeDeviceName, type Host } from "../ports/host";
import { History } from "../queue/history";
import { Reviews, type Review } from "../queue/reviews";
import type { TaskRecord } from "../queue/task";
import type { TaskHandler } from "../queue/task-handler";
import { TaskLog } from "../queue/task-log";
import { TaskQueue } from "../queue/task-queue";
import { Undo } from "../queue/undo";
import { undoTask } from "../queue/undo-task";
import { Claim } from "../storage/claim";
import { JsonStore } from "../storage/json-store";
import { RecordStore } from "../storage/record-store";
import type { Consistency } from "../verification/consistency/consistency";
import { FactChecker } from "../verification/facts/fact-checker";
import { factTask } from "../verification/facts/fact-task";
import type { AutoScan } from "./auto-scan";
import { wireBudget, type BudgetOptions } from "./budget-wiring";
import { reworkOf, type Rework } from "./checked-reviews";
import { wireConsistency } from "./consistency-wiring";
import type { Change, Core, FeatureParts } from "./core";
import { rulingsIn, wireDuplicates, type DuplicateOptions } from "./duplicate-wiring";
import type { Embeddings } from "./embeddings";
import { Estimator } from "./estimator";
import { wireFacts } from "./fact-wiring";
import { wireForge } from "./forge-wiring";
import { Governor } from "./governor";
import { Jobs } from "./jobs";
import { wireLessons } from "./lesson-wiring";
import { modelAsker } from "./model-asker";
import { standingOf, type NoteStanding } from "./note-standing";
import { Prompts } from "./prompts";
import { Providers, type ProviderParts } from "./providers";
import { prune } from "./retention";
import { Reports } from "./reports";
import {
  deviceSettingsSchema,
  settingsSchema,
  type DeviceSettings,
  type Settings,
} from "./settings";
import { SettingsFile } from "./settings-file";
import { Spending } from "./spending";
import { VaultInspector } from "./vault-status";

export interface RazorOptions
  extends
    DuplicateOptions,
    BudgetOptions,
    Pick<GateOptions, "keyFor" | "embedded">,
    Pick<ProviderParts, "forcedProfile" | "fallbackProfile"> {
  /** The language of the interface, which notes follow unless the settings name another. */
  readonly language: Language;
  /** `maxConcurrency` for this process only. */
  readonly concurrency?: number;
}

export type { Change } from "./core";

const ADAPTATIONS = "provider_adaptations";

/** The whole product, wired for one vault. Both hosts and the UI call this and nothing below it. */
export class Razor {
  readonly settings: SettingsFile<Settings>;
  readonly providers: Providers;
  readonly prompts: Prompts;
  readonly notes: NoteCatalog;
  readonly inspector: VaultInspector;
  readonly queue: TaskQueue;
  readonly log: TaskLog;
  readonly undo: Undo;
  readonly jobs: Jobs;
  readonly spending: Spending;
  readonly reports: Reports;
  readonly reviews: Reviews;
  readonly authoring: Authoring;
  readonly editing: Editing;
  readonly duplicates: DuplicateFinder;
  readonly resolver: DuplicateResolver;
  readonly facts: FactChecker;
  readonly consistency: Consistency;
  readonly lessons: Lessons;
  readonly forge: Forge;
  readonly reworkOf: (review: Review) => Promise<Rework | null>;
  readonly embeddings: Embeddings;
  /** Off until a host starts it. */
  readonly autoScan: AutoScan;
  /** The task types that use a model, and so can have a profile of their own. */
  readonly modelTaskTypes: readonly string[];

  private readonly privacy: Privacy;
  private readonly device: SettingsFile<DeviceSettings>;
  private readonly listeners = new Set<(change: Change) => void>();
  private readonly unwatch: () => void;
  /** Once to a `load`. */
  private mayPrune = false;

  /** Touches no file: call `load` next. */
  constructor(host: Host, options: RazorOptions) {
    const { vault, clock } = host;
    const store = new JsonStore(host.data, clock);
    const settingsChanged = (): void => this.notify("settings");
    const settings = (this.settings = new SettingsFile(
      store,
      "data.json",
      { name: "settings", version: 1, schema: settingsSchema },
      settingsChanged,
    ));
    const device = (this.device = new SettingsFile(
      store,
      `data/devices/${safeDeviceName(host.device)}.json`,
      { name: "device", version: 1, schema: deviceSettingsSchema },
      settingsChanged,
    ));

    const records = new RecordStore(
      store,
      new Map([
        [DISTINCT_RULINGS, rulingsIn(settings)],
        [CANDIDATES, candidateFile(store)],
      ]),
    );

    const { budget, ledger, ratesFor } = wireBudget({
      ...options,
      ...{ host, store, settings, device },
      queue: () => this.queue,
      onChange: () => this.notify("spending"),
    });
    const gate = new ModelGate({
      ...options,
      meter: budget,
      http: host.http,
      clock,
      adaptations: {
        get: async (key) =>
          adaptationSchema.safeParse(await records.get(ADAPTATIONS, key)).data ?? null,
        set: (key, adaptation) => records.set(ADAPTATIONS, key, adaptation),
      },
    });
    this.providers = new Providers({ ...options, gate, settings, device, notify: settingsChanged });
    this.prompts = new Prompts(settings);

    const archiveFolder = (): string => settings.current.archiveFolder;
    const catalog = (this.notes = new NoteCatalog(vault, clock, archiveFolder));
    const noteChanged = (path: string): void => {
      catalog.markChanged(path);
      for (const wiring of [duplicates, lessons, this.forge.library]) wiring.noteChanged(path);
      this.notify("notes");
    };
    this.unwatch = vault.watch(noteChanged);
    this.inspector = new VaultInspector(vault, catalog, store);

    const { providers, prompts } = this;
    const governor = new Governor(budget, providers);
    const queuedTasks = (): readonly TaskRecord[] => this.queue.view().tasks;
    this.spending = new Spending({
      budget,
      ledger,
      governor,
      providers,
      settings,
      device,
      clock,
      queuedTasks,
    });
    const privacy = (this.privacy = new Privacy(vault, () => settings.current));
    const language = (): Language => {
      const { noteLanguage } = settings.current;
      return noteLanguage === "auto" ? options.language : noteLanguage;
    };
    const featureParts: FeatureParts = {
      vault,
      clock,
      catalog,
      ask: modelAsker({ gate, providers, governor, prompts, privacy, catalog }, (...asked) =>
        lessons.promptContext(...asked),
      ),
      maySend: async (taskType: string, path: string) =>
        privacy.allows(path, isLocal(providers.profileFor(taskType))),
      settings: () => ({ ...settings.current, language: language() }),
    };

    const duplicates = wireDuplicates({
      ...options,
      ...{ host, store, settings, device, records, gate, providers, privacy, ratesFor },
      feature: featureParts,
      withClaim: (work) => this.queue.withClaim(work),
      notify: (change) => this.notify(change),
    });
    this.subscribe((change) => {
      if (change === "settings") duplicates.settingsChanged();
    });
    this.duplicates = duplicates.finder;
    this.embeddings = duplicates.embeddings;
    this.autoScan = duplicates.autoScan;
    const factParts = wireFacts({
      ...featureParts,
      ...{ host, gate, providers, governor, prompts, privacy, embeddings: this.embeddings },
    });

    const handlerFor = (taskType: string): TaskHandler => this.queue.handlerFor(taskType);
    const checks = wireConsistency({
      ...featureParts,
      ...{ records, providers, governor, duplicates, handlerFor },
      resultOf: (taskId) => this.log.resultOf(taskId),
    });
    this.consistency = checks.feature;
    this.reworkOf = (review) => reworkOf(review, this.queue, featureParts.maySend);

    const core: Core = {
      ...{ host, store, records, settings, gate, providers, governor, ratesFor, prompts, privacy },
      feature: featureParts,
      engine: () => this,
      notify: (change) => this.notify(change),
    };
    const forge = wireForge(core, factParts);
    const lessons = wireLessons(core, (requirement) => this.forge.firstStep(requirement));
    this.lessons = lessons.feature;
    this.forge = forge.feature;

    const snapshots = new SnapshotStore(store, clock);
    const history = new History(store);
    const follow = catalog.follow.bind(catalog);
    const handlers = [
      undoTask(history, snapshots),
      ...authoringTasks(featureParts),
      ...duplicateTasks(featureParts),
      factTask(factParts),
      ...checks.handlers,
      ...lessons.handlers,
      ...forge.handlers,
    ];
    const calibration = new Calibration(records);
    const estimator = new Estimator({
      calibration,
      providers,
      catalog,
      checks,
      handlerFor,
      ratesFor,
    });
    this.queue = new TaskQueue({
      handlers,
      hooks: {
        checkProposal: checks.checkProposal,
        begin: async (payload, context) => {
          await estimator.record(payload, context);
          await governor.begin(context);
        },
        completed: async (task, trace) => {
          // A better prediction is not worth halting the queue for.
          await calibration.learn(task.taskId, task.taskType, trace).catch(() => undefined);
          await lessons.taskCompleted(task);
        },
        admit: async ({ taskType, needs, writesTarget }, targetId) => {
          providers.assertCapable(taskType, needs);
          if (writesTarget) await this.duplicates.assertUnlocked(targetId);
        },
      },
      writer: new ChangeWriter(snapshots, { vault, records, follow, archiveFolder }, noteChanged),
      claim: new Claim(host),
      store,
      history,
      snapshots,
      clock,
      patienceMs: options.patienceMs,
      concurrency: options.concurrency,
      onClaim: async () => {
        if (!this.mayPrune) return;
        this.mayPrune = false;
        await prune(
          { store, snapshots, history, clock, queue: this.queue, log: this.log },
          settings.current,
        );
      },
    });
    this.queue.subscribe(() => this.notify("queue"));
    this.modelTaskTypes = handlers
      .filter(({ needs }) => needs.length > 0)
      .map(({ taskType }) => taskType);
    this.log = new TaskLog(this.queue, history, snapshots);
    this.undo = new Undo(this.queue, this.log, snapshots);
    this.jobs = new Jobs(this.queue, this.log, providers, privacy, checks, {
      estimator,
      governor,
      budget,
      lessonsFor: lessons.forecast,
    });
    this.reports = new Reports(this.log, host.data, clock, options.language);
    this.reviews = new Reviews(this.queue, lessons.hunksRejected);
    this.authoring = new Authoring(featureParts, this.log);
    this.facts = new FactChecker(factParts, this.log);
    this.editing = new Editing(featureParts);
    this.resolver = new DuplicateResolver(featureParts, this.log);
  }

  /**
   * Reads the settings and the queue; call it again to see what another process changed. Starts no
   * task, reads no note and no history. Says whether another process is working on the vault.
   */
  async load(): Promise<boolean> {
    await this.settings.load();
    await this.device.load();
    this.mayPrune = true;
    return this.queue.refresh();
  }

  standingOf(path: string): Promise<NoteStanding | null> {
    const { notes: catalog, privacy, queue } = this;
    return standingOf(path, {
      catalog,
      privacy,
      queue,
      lockOf: (note) => this.duplicates.lockOf(note),
    });
  }

  /** Returns the unsubscriber. */
  subscribe(listener: (change: Change) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Stops all work for good. Unfinished tasks are kept, and wait for the user. */
  async close(): Promise<void> {
    this.unwatch();
    this.autoScan.stop();
    // Both stop at once. The scan takes the claim to save, so the queue is waited for again.
    await Promise.all([this.queue.stop(), this.duplicates.stop(), this.lessons.scanner.stop()]);
    await this.queue.stop();
  }

  private notify(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }
}
