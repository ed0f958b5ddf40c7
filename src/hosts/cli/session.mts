import { join } from "node:path";
import { FEATURES } from "../../app/product";
import { OverlayVault } from "../../core/changes/overlay-vault";
import type { Session, ShellPaths } from "../../core/commands/session";
import { Razor } from "../../core/engine/razor";
import type { ChatTransport } from "../../core/models/chat";
import type { FileEdit } from "../../core/ports/vault";
import { slicedRunner } from "../../core/similarity/jobs";
import { OverlayDataFiles } from "../../core/storage/overlay-data-files";
import { commandWords, type CommandWords } from "../../core/words/vocabulary";
import type { Caller } from "./caller.mts";
import { embeddedTransport, type EmbeddedModel } from "./embedded/transport.mts";
import { DEFAULT_EMBEDDED_MODEL } from "./embedded/weights.mts";
import { nodeClock } from "./node-clock.mts";
import { NodeDataFiles } from "./node-data-files.mts";
import { nodeDevice, nodeMemory } from "./node-device.mts";
import { nodeHtml } from "./node-html.mts";
import { nodeHttp } from "./node-http.mts";
import { nodePdfJs } from "./node-pdf-js.mts";
import { NodeVault } from "./node-vault.mts";
import type { GlobalOptions } from "./options.mts";
import { builtInProfile, keyFromEnvironment, profileFromFlags } from "./profiles.mts";
import { Progress } from "./progress.mts";
import { shellPathsAt } from "./shell-paths.mts";
import { CliTerminal } from "./terminal.mts";
import { httpAt, locateVault, type VaultLocation } from "./vault-location.mts";
import { hostWords } from "./words/index.mts";

/** Outlasts the half minute in which the lock of a crashed Obsidian still looks alive. */
const PATIENCE_MS = 35_000;

/** The core, opened on one vault for the length of one command. */
export class CliSession implements Session {
  readonly razor: Razor;
  /** Unlike those that it is given, they know the vault's types. */
  readonly words: CommandWords;
  readonly terminal: CliTerminal;
  readonly location: VaultLocation;
  readonly shell: ShellPaths;
  readonly waits = true;
  private readonly progress: Progress;
  private readonly overlay: OverlayVault | null;
  private builtIn: EmbeddedModel | null = null;

  constructor(
    readonly options: GlobalOptions,
    words: CommandWords,
    private readonly caller: Caller = process,
  ) {
    this.location = locateVault(options, words, caller);
    this.shell = shellPathsAt(this.location, caller.cwd());
    this.terminal = new CliTerminal(words, options.yes === true, caller);
    this.progress = new Progress(this.terminal, words);

    const vault = new NodeVault(this.location.root);
    const data = new NodeDataFiles(this.location.pluginDir);
    const memory = nodeMemory(this.location.root, this.location.pluginDir, caller.env);
    this.overlay = options.dryRun ? new OverlayVault(vault) : null;
    const host = {
      vault: this.overlay ?? vault,
      data: options.dryRun ? new OverlayDataFiles(data) : data,
      config: new NodeDataFiles(join(this.location.pluginDir, "../..")),
      http: httpAt(this.location, nodeHttp),
      clock: nodeClock,
      device: nodeDevice(),
      memory: options.dryRun ? { ...memory, write: () => Promise.resolve() } : memory,
      pdfJs: nodePdfJs,
      html: nodeHtml,
    };
    this.razor = new Razor(
      host,
      {
        language: words.language,
        hubUrl: caller.env.HF_ENDPOINT,
        worker: slicedRunner(host.clock),
        patienceMs: PATIENCE_MS,
        concurrency: options.concurrency,
        runCap: { tokens: options.maxTokens ?? null, usd: options.maxUsd ?? null },
        real: options.dryRun ? { data, memory } : undefined,
        forcedProfile: (settings) => profileFromFlags(options, settings, words),
        fallbackProfile: (settings) => builtInProfile(settings.builtInModel),
        keyFor: (profile) => keyFromEnvironment(profile, this.razor.providers, caller.env),
        embedded: (profile) => this.builtInTransport(profile.modelName),
      },
      FEATURES,
    );
    this.words = commandWords(this.razor.words);
  }

  async open(): Promise<void> {
    const { razor } = this;
    if (await razor.load()) this.terminal.say(hostWords(this.words).progress.waitingForOther);
    const { passedOver, root } = this.location;
    if (passedOver) this.terminal.say(hostWords(this.words).innerData(passedOver, root));
    razor.queue.subscribe(() => this.progress.onQueue(razor.queue.view().tasks));
  }

  /** What a dry run would have written. Null in a real run. */
  dryRunChanges(): FileEdit[] | null {
    return this.overlay?.changes() ?? null;
  }

  async close(): Promise<void> {
    await this.razor.close();
    await this.builtIn?.close();
    this.terminal.clearProgress();
  }

  private builtInTransport(model: string): ChatTransport {
    if (!this.builtIn) {
      if (model === DEFAULT_EMBEDDED_MODEL.name)
        this.terminal.say(hostWords(this.words).progress.builtIn(model));
      this.builtIn = embeddedTransport({
        model,
        onProgress: (step) => this.progress.onModel(step),
      });
    }
    return this.builtIn.transport;
  }
}
