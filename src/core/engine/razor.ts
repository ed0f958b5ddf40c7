import { Authoring } from "../../features/authoring/authoring";
import { Editing } from "../../features/authoring/editing";
import { authoringTasks } from "../../features/authoring/tasks";
import { Calibration } from "../budget/calibration";
import { ChangeWriter } from "../changes/change-writer";
import { SnapshotStore } from "../changes/snapshot-store";
import type { DuplicateFinder } from "../../features/duplicates/duplicate-finder";
import { DuplicateResolver, duplicateTasks } from "../../features/duplicates/duplicate-resolver";
import type { Forge } from "../../features/forge/forge";
import type { Lessons } from "../../features/lessons/lessons";
import type { NoteCatalog } from "../notes/catalog";
import type { Host } from "../ports/host";
import { RuleBook } from "../privacy/rule-book";
import { History } from "../queue/history";
import { Reviews, type Review } from "../queue/reviews";
import type { QueueHooks, TaskHandler } from "../queue/task-handler";
import { TaskLog } from "../queue/task-log";
import { TaskQueue } from "../queue/task-queue";
import { Undo } from "../queue/undo";
import { undoTask } from "../queue/undo-task";
import { Claim } from "../storage/claim";
import { unlessDamage } from "../storage/repairable";
import type { Consistency } from "../../features/consistency/consistency";
import { FactChecker } from "../../features/facts/fact-checker";
import { factTask } from "../../features/facts/fact-task";
import type { AutoScan } from "../../features/duplicates/auto-scan";
import { reworkOf, type Rework } from "../../app/checked-reviews";
import { wireConsistency } from "../../app/consistency-wiring";
import type { Change, Core } from "../../app/core";
import { wireCore, type CoreOptions } from "../../app/core-wiring";
import { wireDuplicates, type DuplicateOptions } from "../../app/duplicate-wiring";
import type { Embeddings } from "../providers/embeddings";
import { Estimator } from "../budget/estimator";
import { wireFacts } from "../../app/fact-wiring";
import { wireForge } from "../../app/forge-wiring";
import { Jobs } from "./jobs";
import { wireLessons } from "../../app/lesson-wiring";
import { nonConceptsOf } from "../../features/authoring/non-concepts";
import { standingOf, type NoteStanding } from "./note-status";
import type { Prompts } from "../providers/prompts";
import type { Providers } from "../providers/providers";
import type { Repairs } from "../budget/repairs";
import { prune } from "./retention";
import { Reports } from "./reports";
import type { Settings } from "../settings/settings";
import type { SettingsFile } from "../settings/settings-file";
import { Spending } from "../budget/spending";
import { VaultInspector } from "./vault-status";

export interface RazorOptions extends CoreOptions, DuplicateOptions {
  /** `maxConcurrency` for this process only. */
  readonly concurrency?: number;
}

export type { Change } from "../../app/core";

/** The whole product, wired for one vault. Both hosts and the UI call this and nothing below it. */
export class Razor {
  readonly settings: SettingsFile<Settings>;
  readonly repairs: Repairs;
  readonly privacy: RuleBook<Settings>;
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
  readonly embeddings: Embeddings;
  /** Off until a host starts it. */
  readonly autoScan: AutoScan;
  /** The task types that use a model, and so can have a profile of their own. */
  readonly modelTaskTypes: readonly string[];

  private readonly core: Core;
  private readonly listeners = new Set<(change: Change) => void>();
  private readonly unwatch: () => void;
  /** Once to a `load`. */
  private mayPrune = false;

  /** Touches no file: call `load` next. */
  constructor(host: Host, options: RazorOptions) {
    const { vault, clock } = host;
    const core = (this.core = wireCore(host, options, {
      engine: () => this,
      notify: (change) => this.notify(change),
      promptContext: (...asked) => lessons.promptContext(...asked),
    }));
    const { feature, store, records, settings, providers, catalog } = core;
    const handlerFor = (taskType: string): TaskHandler => this.queue.handlerFor(taskType);

    const duplicates = wireDuplicates({
      ...options,
      ...core,
      withClaim: (work) => this.queue.withClaim(work),
    });
    const facts = wireFacts({ ...core, ...feature, embeddings: duplicates.embeddings });
    const checks = wireConsistency({
      ...core,
      ...feature,
      duplicates,
      handlerFor,
      resultOf: (taskId) => this.log.resultOf(taskId),
    });
    const forge = wireForge(core, facts);
    const lessons = wireLessons(core, (requirement) => forge.feature.firstStep(requirement));
    const noteChanged = (path: string): void => {
      catalog.markChanged(path);
      for (const part of [duplicates, lessons, forge.feature.library]) part.noteChanged(path);
      this.notify("notes");
    };

    const snapshots = new SnapshotStore(store, clock);
    const history = new History(store);
    const calibration = new Calibration(records);
    const estimator = new Estimator({ ...core, calibration, checks, handlerFor });
    const undoing = undoTask(history, snapshots, vault);
    const handlers = [
      undoing,
      ...authoringTasks(feature),
      ...duplicateTasks(feature),
      factTask(facts),
      ...checks.handlers,
      ...lessons.handlers,
      ...forge.handlers,
    ];
    const hooks: QueueHooks = {
      async admit({ taskType, needs, writesTarget }, targetId) {
        // Folders and names come from the settings, but an undo needs only its snapshot.
        if (taskType !== undoing.taskType)
          for (const file of [settings, core.device]) if (file.isDamaged) await file.load();
        providers.assertCapable(taskType, needs);
        if (writesTarget) await duplicates.finder.assertUnlocked(targetId);
      },
      async begin(payload, context) {
        await core.repairs.assertSound();
        await estimator.record(payload, context);
        await core.governor.begin(context);
      },
      checkProposal: checks.checkProposal,
      async completed(task, trace) {
        // A better prediction is not worth halting the queue for.
        await calibration.learn(task.taskId, task.taskType, trace).catch(() => undefined);
        await lessons.taskCompleted(task);
        // Undoing a folder's adoption would otherwise look at the whole vault once for each note.
        if (task.action !== "undo") await catalog.keepTrackOfWritten(task.paths);
      },
    };
    const follow = catalog.follow.bind(catalog);
    const archiveFolder = (): string => settings.current.archiveFolder;
    const queue = new TaskQueue({
      ...{ handlers, hooks, store, history, snapshots, clock },
      writer: new ChangeWriter(snapshots, { vault, records, follow, archiveFolder }, noteChanged),
      claim: new Claim(host),
      patienceMs: options.patienceMs,
      concurrency: options.concurrency,
      onClaim: async (): Promise<void> => {
        // Damaged settings may hold a longer retention.
        if (!this.mayPrune || settings.isDamaged) return;
        this.mayPrune = false;
        await prune({ store, snapshots, history, clock, queue, log }, settings.current);
      },
    });
    const log = new TaskLog(queue, history, snapshots);

    this.settings = settings;
    this.repairs = core.repairs;
    this.privacy = new RuleBook({ ...core, vault, clock });
    this.providers = providers;
    this.prompts = core.prompts;
    this.notes = catalog;
    this.inspector = new VaultInspector(vault, catalog, store);
    this.queue = queue;
    this.log = log;
    this.undo = new Undo(queue, log, snapshots);
    this.jobs = new Jobs({ ...core, queue, log, checks, estimator, lessonsFor: lessons.forecast });
    this.spending = new Spending({ ...core, clock, queuedTasks: () => queue.view().tasks });
    this.reports = new Reports(log, host.data, clock, options.language);
    this.reviews = new Reviews(queue, lessons.hunksRejected);
    this.authoring = new Authoring(feature, log);
    this.editing = new Editing(feature, () => nonConceptsOf(core));
    this.duplicates = duplicates.finder;
    this.resolver = new DuplicateResolver(feature, log);
    this.embeddings = duplicates.embeddings;
    this.autoScan = duplicates.autoScan;
    this.facts = new FactChecker(facts, log);
    this.consistency = checks.feature;
    this.lessons = lessons.feature;
    this.forge = forge.feature;
    this.modelTaskTypes = handlers
      .filter(({ needs }) => needs.length > 0)
      .map(({ taskType }) => taskType);

    this.unwatch = vault.watch(noteChanged);
    queue.subscribe(() => this.notify("queue"));
    this.subscribe((change) => {
      if (change === "settings") duplicates.settingsChanged();
    });
  }

  /**
   * Reads the settings and the queue; call it again to see what another process changed. Starts no
   * task, reads no note and no history. Says whether another process is working on the vault.
   * Settings that are damaged do not fail it: see `repairs`.
   */
  async load(): Promise<boolean> {
    for (const file of await this.core.caps.files()) await file.load().catch(unlessDamage);
    this.mayPrune = true;
    return this.queue.refresh();
  }

  standingOf(path: string): Promise<NoteStanding | null> {
    return standingOf(path, {
      ...this.core,
      queue: this.queue,
      lockOf: (note) => this.duplicates.lockOf(note),
    });
  }

  reworkOf(review: Review): Promise<Rework | null> {
    return reworkOf(review, this.queue, this.core.feature.maySend);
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
