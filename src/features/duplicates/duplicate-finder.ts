import PQueue from "p-queue";
import { problemOf, ProblemError, type Problem } from "../../core/ports/problem";
import { clusterPairs } from "../../core/similarity/clusters";
import type {
  IndexProgress,
  RefreshReport,
  SimilarityIndex,
  SimilarNote,
  SimilarPair,
} from "../../core/similarity/similarity-index";
import { toDedupCluster, type ClusterStore, type DedupCluster } from "./cluster-store";
import { distinctnessOf } from "./distinctness";
import type { DuplicateParts } from "./parts";

export type DuplicatePair = SimilarPair & Readonly<{ tier: "likely" | "possible" }>;

export interface Findings {
  readonly clusters: readonly DedupCluster[];
  /** Best first, without those ruled distinct. The likely ones lie within a cluster. */
  readonly pairs: readonly DuplicatePair[];
}

/** How scanning stands in this process. */
export interface ScanState {
  readonly progress: IndexProgress | null;
  /** Of the last scan that finished. */
  readonly report: RefreshReport | null;
  readonly problem: Problem | null;
}

export interface FinderParts extends DuplicateParts {
  readonly index: SimilarityIndex;
  readonly clusters: ClusterStore;
  /** Settles which embedder the next scan uses, and names the metric. `problem` is why there is none. */
  readonly prepare: () => Promise<Readonly<{ similarityMetric: string; problem: Problem | null }>>;
  readonly withClaim: <T>(work: () => Promise<T>) => Promise<T>;
  readonly notify: (what: "scan" | "duplicates") => void;
}

/** Finds duplicates, and keeps the locks. It writes no note. */
export class DuplicateFinder {
  private readonly turns = new PQueue({ concurrency: 1 });
  private control = new AbortController();
  private scanState: ScanState = { progress: null, report: null, problem: null };

  constructor(private readonly parts: FinderParts) {}

  get state(): ScanState {
    return this.scanState;
  }

  /** Brings the index up to date, and locks what is likely. A `threshold` holds for this scan only. */
  scan(threshold?: number): Promise<Findings> {
    const { signal } = this.control;
    return this.turns.add(async () => {
      try {
        signal.throwIfAborted();
        const { similarityMetric, problem } = await this.parts.prepare();
        const refreshed = await this.parts.index.refresh({
          signal,
          onProgress: (progress) => this.update({ progress }),
        });
        const findings = await this.lockLikely(
          similarityMetric,
          threshold ?? this.parts.settings().dedupThreshold,
        );
        const report = { ...refreshed, embeddingProblem: problem ?? refreshed.embeddingProblem };
        this.update({ progress: null, report, problem: null });
        return findings;
      } catch (error) {
        this.update({ progress: null, problem: signal.aborted ? null : problemOf(error) });
        throw error;
      } finally {
        this.parts.notify("duplicates");
      }
    });
  }

  /** Stops the scan under way and those that wait. What was indexed is kept. */
  async stop(): Promise<void> {
    this.control.abort();
    this.control = new AbortController();
    await this.turns.onIdle();
  }

  /** As of the last scan, less what has been resolved since. Pairs are known only once this process has scanned. */
  async findings(): Promise<Findings> {
    const { pairs } = await this.unresolvedPairs();
    return withTiers(await this.parts.clusters.open(), pairs);
  }

  /** The open cluster that a note belongs to. */
  async lockOf(path: string): Promise<DedupCluster | null> {
    return (await this.parts.clusters.open()).find(({ members }) => members.includes(path)) ?? null;
  }

  /** `targetId` is a task's: a node's id, or an ordinary note's path. */
  async assertUnlocked(targetId: string): Promise<void> {
    for (const { clusterId, members, nodeIds } of await this.parts.clusters.open()) {
      const path = members.find((member, at) => member === targetId || nodeIds[at] === targetId);
      if (path === undefined) continue;
      throw new ProblemError({
        code: "dedup-locked",
        path,
        clusterId,
        others: members.filter((member) => member !== path),
      });
    }
  }

  similarTo(path: string, limit: number): Promise<SimilarNote[]> {
    return this.parts.index.similarTo(path, limit);
  }

  /** Notes that half-typed text may already name. Exact names are found even before a scan. */
  async matchPhrase(
    text: string,
    limit: number,
  ): Promise<Readonly<{ path: string; score: number }>[]> {
    const notes = await this.parts.catalog.index();
    const exact = notes.named(text).map(({ path }) => ({ path, score: 1 }));
    const near = (await this.parts.index.matchPhrase(text, limit)).filter(
      ({ path }) => notes.at(path) && !exact.some((match) => match.path === path),
    );
    return [...exact, ...near].slice(0, limit);
  }

  private async lockLikely(similarityMetric: string, threshold: number): Promise<Findings> {
    const { catalog, clusters: store, withClaim } = this.parts;
    const { pairs, isDistinct } = await this.unresolvedPairs();
    const notes = await catalog.index();
    const clusters = clusterPairs(pairs, threshold, isDistinct).map((cluster) =>
      toDedupCluster(cluster, notes, { similarityMetric, threshold }),
    );
    if (await store.differsFrom(clusters)) await withClaim(() => store.save(clusters));
    return withTiers(clusters, pairs);
  }

  private async unresolvedPairs(): Promise<{
    pairs: SimilarPair[];
    isDistinct: (a: string, b: string) => boolean;
  }> {
    const notes = await this.parts.catalog.index();
    const present = this.parts.index.pairs().filter(({ a, b }) => notes.at(a) && notes.at(b));
    const isDistinct = await distinctnessOf(this.parts, present);
    return { pairs: present.filter(({ a, b }) => !isDistinct(a, b)), isDistinct };
  }

  private update(fields: Partial<ScanState>): void {
    this.scanState = { ...this.scanState, ...fields };
    this.parts.notify("scan");
  }
}

function withTiers(clusters: readonly DedupCluster[], pairs: readonly SimilarPair[]): Findings {
  const clusterByPath = new Map(
    clusters.flatMap((cluster) => cluster.members.map((path) => [path, cluster])),
  );
  return {
    clusters,
    pairs: pairs.map((pair) => {
      const cluster = clusterByPath.get(pair.a);
      const isLikely =
        cluster && cluster === clusterByPath.get(pair.b) && pair.score >= cluster.threshold;
      return { ...pair, tier: isLikely ? "likely" : "possible" };
    }),
  };
}
