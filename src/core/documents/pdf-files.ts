import PQueue from "p-queue";
import * as z from "zod";
import type { Clock } from "../ports/clock";
import { Pacer } from "../ports/pacer";
import { onProblem, problemOf } from "../ports/problem";
import { CacheFolder, PIECE_LENGTH, piecedSchema } from "../search/cache-folder";
import type { JsonStore } from "../storage/json-store";

const FOLDER = "data/pdfs";
const LIST = "list.json";

/** Raise it, and that of `search-files.ts`, with any change to what `pdfText` makes of a file. */
const METHOD = 7;

const faultSchema = z.union([
  z.object({
    code: z.enum(["pdf-password", "pdf-empty", "pdf-broken", "pdf-no-text", "pdf-unreadable"]),
  }),
  z.object({ code: z.literal("pdf-too-long"), pages: z.number(), limitPages: z.number() }),
]);

const rowSchema = z.object({
  path: z.string(),
  /** Of the file's bytes. It names the file that holds their text. */
  hash: z.string().regex(/^[\da-f]+$/),
  /** Those under which the file had these bytes. Each host and device has its own. */
  stamps: z.array(z.string()),
  fault: faultSchema.optional(),
});

export type PdfRow = z.infer<typeof rowSchema>;

/** What is wrong with the bytes themselves, and so will be wrong next time too. */
export const lastingFaultOf = (error: unknown): PdfRow["fault"] =>
  faultSchema.safeParse(problemOf(error)).data;

const method = z.literal(METHOD);
const LIST_FORMAT = {
  name: "pdf-list",
  version: 1,
  schema: z.object({ method, pdfs: z.array(rowSchema) }),
};
const TEXT_FORMAT = {
  name: "pdf-text",
  version: 1,
  schema: piecedSchema.extend({ method }),
};

function* piecesOf(text: string): Generator<string> {
  for (let at = 0; at < text.length; at += PIECE_LENGTH) yield text.slice(at, at + PIECE_LENGTH);
}

/** The stored text of PDFs. No lock is taken: whatever is missing, damaged or cannot be written only costs time. */
export class PdfFiles {
  private readonly writes = new PQueue({ concurrency: 1 });
  private readonly unsaved = new Map<string, PdfRow>();
  private readonly cache: CacheFolder;
  private rows: Promise<Map<string, PdfRow>> | null = null;

  constructor(
    private readonly store: JsonStore,
    private readonly clock: Clock,
  ) {
    this.cache = new CacheFolder(store, FOLDER);
  }

  async hasAny(): Promise<boolean> {
    return (await this.store.files.list(FOLDER)).length > 0;
  }

  async rowAt(path: string): Promise<PdfRow | undefined> {
    return this.unsaved.get(path) ?? (await (this.rows ??= this.readRows())).get(path);
  }

  async textOf(hash: string): Promise<string | null> {
    const name = `${hash}.json`;
    const file = await this.cache.read(name, TEXT_FORMAT);
    const pieces = file && (await this.cache.readPieces(name, file, new Pacer(this.clock)));
    return pieces?.join("") ?? null;
  }

  /** The row counts at once, and reaches the disk with the next `save`. */
  put(row: PdfRow, text?: string): Promise<void> {
    return this.change(async () => {
      this.unsaved.set(row.path, row);
      if (text === undefined || this.isForeign) return;
      const name = `${row.hash}.json`;
      const file = await this.cache.writePieces(name, piecesOf(text), new Pacer(this.clock));
      await this.cache.write(name, TEXT_FORMAT, { method: METHOD, ...file });
    });
  }

  save(): Promise<void> {
    return this.change(async () => {
      if (this.unsaved.size > 0) await this.writeRows(await this.currentRows());
    });
  }

  /** Removes all that is stored of other PDFs, by any process, and the text of earlier versions. */
  keepOnly(keeps: (path: string) => boolean | Promise<boolean>): Promise<void> {
    return this.change(async () => {
      const names = await this.cache.list();
      if (names.length + this.unsaved.size === 0) return;
      const rows = await this.currentRows();
      const { size } = rows;
      for (const path of rows.keys()) if (!(await keeps(path))) rows.delete(path);
      const wanted = new Set([...rows.values()].map(({ hash }) => `${hash}.json`));
      const others = names.filter((name) => /^[\da-f]+\.json/.test(name) && !wanted.has(name));
      if (!this.isForeign) await this.cache.remove(others);
      if (rows.size < size || this.unsaved.size > 0) await this.writeRows(rows);
    });
  }

  private change(work: () => Promise<void>): Promise<void> {
    return this.writes.add(work).catch(onProblem(undefined));
  }

  private async readRows(): Promise<Map<string, PdfRow>> {
    const { pdfs = [] } = (await this.cache.read(LIST, LIST_FORMAT)) ?? {};
    return new Map(pdfs.map((row) => [row.path, row]));
  }

  private async currentRows(): Promise<Map<string, PdfRow>> {
    return new Map([...(await this.readRows()), ...this.unsaved]);
  }

  private async writeRows(rows: Map<string, PdfRow>): Promise<void> {
    this.rows = Promise.resolve(rows);
    this.unsaved.clear();
    await this.cache.write(LIST, LIST_FORMAT, { method: METHOD, pdfs: [...rows.values()] });
  }

  /** A newer version's list may name any of the files. */
  private get isForeign(): boolean {
    return this.cache.foreign.has(LIST);
  }
}
