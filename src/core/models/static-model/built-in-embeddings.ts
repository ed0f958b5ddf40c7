import PQueue from "p-queue";
import type { Embedder } from "../../ports/embedder";
import type { Host } from "../../ports/host";
import { JsonStore } from "../../storage/json-store";
import { downloadPart } from "./download";
import { MINI_LM, type FilePart, type ModelSource } from "./source";
import { StaticEmbedder } from "./static-embedder";
import { deriveTable, TABLE_FORMAT } from "./token-table";

export interface BuiltInOptions {
  /** A mirror of Hugging Face. The checksums hold it to the same bytes. */
  readonly hubUrl?: string;
  readonly source?: ModelSource;
}

export interface DownloadOptions {
  readonly onProgress?: (doneBytes: number, totalBytes: number) => void;
  readonly signal: AbortSignal;
}

/** The embedding model that needs no key and no server. It is kept in the vault's data, for both hosts. */
export class BuiltInEmbeddings {
  readonly downloadBytes: number;
  private readonly source: ModelSource;
  private readonly folderUrl: string;
  private readonly name: string;
  private readonly path: string;
  private readonly store: JsonStore;
  /** A second click waits for the first, and then finds nothing to do. */
  private readonly changes = new PQueue({ concurrency: 1 });

  constructor(
    private readonly host: Pick<Host, "data" | "http" | "clock">,
    { hubUrl = "https://huggingface.co", source = MINI_LM }: BuiltInOptions = {},
  ) {
    const { repository, revision, vocabulary, table } = source;
    this.source = source;
    this.downloadBytes = vocabulary.bytes + table.bytes;
    this.folderUrl = `${hubUrl.replace(/\/$/, "")}/${repository}/resolve/${revision}/`;
    this.name = `${repository.replace(/^.*\//, "")}-${revision.slice(0, 7)}`;
    this.path = `data/models/${this.name}.json`;
    this.store = new JsonStore(host.data, host.clock);
  }

  async isDownloaded(): Promise<boolean> {
    return (await this.host.data.size(this.path)) !== null;
  }

  /** The only method that uses the network: call it at the user's word. A failure leaves no model. */
  download({ onProgress, signal }: DownloadOptions): Promise<void> {
    let doneBytes = 0;
    const get = (part: FilePart): Promise<ArrayBuffer> =>
      downloadPart(this.host, this.folderUrl, part, signal, (bytes) => {
        doneBytes += bytes;
        onProgress?.(doneBytes, this.downloadBytes);
      });
    return this.changes.add(async () => {
      if (await this.isDownloaded()) return;
      const { vocabulary, table, dimensions } = this.source;
      const tokens = new TextDecoder().decode(await get(vocabulary)).split("\n");
      const weights = new Float32Array(await get(table));
      await this.store.write(this.path, TABLE_FORMAT, deriveTable(tokens, weights, dimensions));
    });
  }

  remove(): Promise<void> {
    return this.changes.add(() => this.store.remove(this.path));
  }

  /** Null until downloaded. It reads the whole model, so keep the result. */
  async load(): Promise<Embedder | null> {
    const table = await this.store.read(this.path, TABLE_FORMAT);
    return table && new StaticEmbedder(this.name, table);
  }
}
