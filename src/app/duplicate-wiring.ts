import { ClusterStore } from "../features/duplicates/cluster-store";
import { DuplicateFinder, type FinderParts } from "../features/duplicates/duplicate-finder";
import type { DuplicateParts } from "../features/duplicates/parts";
import { BuiltInEmbeddings } from "../core/models/static-model/built-in-embeddings";
import type { Host } from "../core/ports/host";
import { isInside } from "../core/ports/vault";
import type { Embedding } from "../core/similarity/note-embedder";
import { SimilarityIndex, type SimilarityParts } from "../core/similarity/similarity-index";
import { hashJson } from "../core/storage/hash";
import type { JsonStore } from "../core/storage/json-store";
import type { RecordCollection } from "../core/storage/record-store";
import { AutoScan } from "../features/duplicates/auto-scan";
import { Embeddings, type EmbeddingParts } from "../core/providers/embeddings";
import { isInTemplateFolder } from "../features/authoring/non-concepts";
import type { Settings } from "../core/settings/settings";
import type { SettingsFile } from "../core/settings/settings-file";

export interface DuplicateOptions {
  /** Runs the heavy part of a scan. */
  readonly worker: SimilarityParts["worker"];
  /** A mirror of Hugging Face, for the built-in embedding model. */
  readonly hubUrl?: string;
}

export interface WiringParts
  extends
    DuplicateOptions,
    Pick<
      EmbeddingParts,
      | "gate"
      | "providers"
      | "device"
      | "privacy"
      | "wayOut"
      | "ledger"
      | "repairs"
      | "withClaim"
      | "ratesFor"
    > {
  readonly host: Host;
  readonly store: JsonStore;
  readonly settings: SettingsFile<Settings>;
  readonly feature: DuplicateParts;
  readonly notify: (what: "scan" | "duplicates" | "settings") => void;
}

export interface DuplicateWiring {
  readonly finder: DuplicateFinder;
  readonly embeddings: Embeddings;
  readonly autoScan: AutoScan;
  /** As of the last scan, with those ruled distinct. */
  readonly similarPairs: SimilarityIndex["pairs"];
  readonly noteChanged: (path: string) => void;
  readonly settingsChanged: () => void;
}

export const isScanned = (path: string, settings: Settings): boolean =>
  !isInside(path, settings.archiveFolder) && !isInTemplateFolder(path, settings);

/** Joins the similarity index, the embeddings and the user's settings to the duplicates feature. */
export function wireDuplicates(parts: WiringParts): DuplicateWiring {
  const { host, store, settings, privacy, feature, withClaim, worker, hubUrl, notify } = parts;
  const { vault, clock } = host;
  const includes = (path: string, text: string): boolean =>
    isScanned(path, settings.current) &&
    // A lesson and the one that replaced it are alike by design, as are two versions of a workflow.
    ![settings.current.lessons, settings.current.forge].some(({ folder }) =>
      isInside(path, folder),
    ) &&
    !privacy.leavesOut(path, text);
  const newIndex = (embedding: () => Embedding | null): SimilarityIndex =>
    new SimilarityIndex({ vault, store, clock, includes, embedding, withClaim, worker });

  const embeddings = new Embeddings({
    ...parts,
    builtIn: new BuiltInEmbeddings(host, { hubUrl }),
    indexWith: (embedding) => newIndex(() => embedding),
    onChange: () => {
      autoScan.poke();
      notify("settings");
    },
  });
  const index = newIndex(() => embeddings.current);
  const seen = { scope: "", judgements: "", filters: "" };
  const clusters = new ClusterStore(store, feature);
  const prepare: FinderParts["prepare"] = async () => {
    // An excluded note is not indexed either.
    await settings.load();
    await privacy.look();
    if (seen.filters !== hashJson(privacy.filters)) index.markAllChanged();
    seen.filters = hashJson(privacy.filters);
    return { similarityMetric: await embeddings.prepare(), problem: embeddings.problem };
  };
  const finder = new DuplicateFinder({ ...feature, index, clusters, prepare, withClaim, notify });
  const autoScan: AutoScan = new AutoScan(finder, clock);

  return {
    finder,
    embeddings,
    autoScan,
    similarPairs: () => index.pairs(),
    noteChanged: (path) => {
      index.markChanged(path);
      if (/\.md$/i.test(path)) autoScan.poke();
    },
    settingsChanged: () => {
      const { exclusions, archiveFolder, templateFolders, ...rest } = settings.current;
      const scope = hashJson([
        exclusions,
        archiveFolder,
        templateFolders,
        rest.lessons.folder,
        rest.forge.folder,
      ]);
      const judgements = hashJson([
        rest.dedupThreshold,
        rest.distinctRulings,
        rest.localOnlyFolders,
      ]);
      if (scope !== seen.scope) index.markAllChanged();
      if (scope !== seen.scope || judgements !== seen.judgements) autoScan.poke();
      Object.assign(seen, { scope, judgements });
    },
  };
}

/** Distinct rulings are records like any other to a change set, but live in the settings. */
export const rulingsIn = (settings: SettingsFile<Settings>): RecordCollection => ({
  async read() {
    await settings.load();
    return new Map(Object.entries(settings.current.distinctRulings));
  },
  write: (records) =>
    settings.update((current) => ({ ...current, distinctRulings: Object.fromEntries(records) })),
});
