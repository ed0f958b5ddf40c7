import { NoteTrails } from "../core/changes/note-trails";
import { DISTINCT_RULINGS } from "../features/duplicates/ruling";
import { candidateFile, CANDIDATES } from "../features/lessons/inbox";
import {
  adaptationSchema,
  ModelGate,
  type AdaptationStore,
  type GateOptions,
} from "../core/models/gate";
import { isLocal } from "../core/models/profile";
import { NoteCatalog } from "../core/notes/catalog";
import type { Language } from "../core/notes/node-types";
import type { Host } from "../core/ports/host";
import { Privacy } from "../core/privacy/privacy";
import { WayOut } from "../core/privacy/way-out";
import { JsonStore } from "../core/storage/json-store";
import { RecordStore } from "../core/storage/record-store";
import { wireBudget, type BudgetOptions } from "./budget-wiring";
import type { Core } from "./core";
import { rulingsIn } from "./duplicate-wiring";
import { Governor } from "../core/budget/governor";
import { modelAsker, type PromptContext } from "../core/providers/model-asker";
import { Prompts } from "../core/providers/prompts";
import { Providers, type ProviderParts } from "../core/providers/providers";
import { storedSettings } from "../core/settings/stored-settings";

export interface CoreOptions
  extends
    BudgetOptions,
    Pick<GateOptions, "keyFor" | "embedded">,
    Pick<ProviderParts, "forcedProfile" | "fallbackProfile"> {
  /** The language of the interface, which notes follow unless the settings name another. */
  readonly language: Language;
}

/** What the core needs of the parts that are built on it. None is called before they are. */
type Above = Pick<Core, "engine" | "notify"> & Readonly<{ promptContext: PromptContext }>;

const ADAPTATIONS = "provider_adaptations";

const adaptationsIn = (records: RecordStore): AdaptationStore => ({
  get: async (key) => adaptationSchema.safeParse(await records.get(ADAPTATIONS, key)).data ?? null,
  set: (key, adaptation) => records.set(ADAPTATIONS, key, adaptation),
});

/** Builds what all features share: storage, settings, the budget and the way to a model. Touches no file. */
export function wireCore(
  host: Host,
  options: CoreOptions,
  { engine, notify, promptContext }: Above,
): Core {
  const { vault, http, clock } = host;
  const store = new JsonStore(host.data, clock);
  const settingsChanged = (): void => notify("settings");
  const { settings, device } = storedSettings(host, store, settingsChanged);
  const records = new RecordStore(
    store,
    new Map([
      [DISTINCT_RULINGS, rulingsIn(settings)],
      [CANDIDATES, candidateFile(store)],
    ]),
  );
  const stored = { host, store, settings, device, records };

  const money = wireBudget({
    ...options,
    ...stored,
    queue: () => engine().queue,
    onChange: () => notify("spending"),
  });
  const gate = new ModelGate({
    ...options,
    http,
    clock,
    meter: money.budget,
    adaptations: adaptationsIn(records),
  });
  const providers = new Providers({ ...options, gate, settings, device, notify: settingsChanged });
  const privacy = new Privacy({ ...host, settings, reload: () => money.repairs.assertSound() });
  const catalog = new NoteCatalog(
    vault,
    clock,
    () => settings.current.archiveFolder,
    new NoteTrails(vault, store),
  );
  const asking = {
    gate,
    providers,
    privacy,
    wayOut: new WayOut(privacy, vault, catalog),
    catalog,
    governor: new Governor(money.budget, providers),
    prompts: new Prompts(settings),
  };

  return {
    ...stored,
    ...money,
    ...asking,
    engine,
    notify,
    feature: {
      ...{ vault, clock, catalog, privacy },
      ask: modelAsker(asking, promptContext),
      maySend: async (taskType, path, isNamed) =>
        privacy.allows(path, isLocal(providers.profileFor(taskType)), isNamed),
      contextTokensFor: (taskType) => providers.profileFor(taskType).contextTokens,
      settings() {
        const { noteLanguage } = settings.current;
        return {
          ...settings.current,
          language: noteLanguage === "auto" ? options.language : noteLanguage,
        };
      },
    },
  };
}
