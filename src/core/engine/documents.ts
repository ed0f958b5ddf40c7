import type { DocumentText } from "../documents/document-text";
import { assertPdfSize } from "../documents/pdf-pages";
import { pdfText } from "../documents/pdf-text";
import { noteNameOf } from "../notes/names";
import { ProblemError } from "../ports/problem";
import { isPdf } from "../ports/vault";
import { passagesOf } from "../search/passages";
import type { Razor } from "./razor";

/** The text of the vault's notes and PDFs, passage by passage. */
export class Documents {
  constructor(private readonly razor: Razor) {}

  /** Whether it may be sent is for the way out to say. */
  async textOf(path: string, signal?: AbortSignal): Promise<DocumentText> {
    if (isPdf(path)) {
      assertPdfSize(path, (await this.razor.vault.stamp(path))?.size ?? 0);
      const bytes = await this.razor.vault.readBytes(path);
      if (!bytes) throw new ProblemError({ code: "note-not-found", name: path });
      return this.textOfBytes(path, bytes, signal);
    }
    const passages = passagesOf(path, await this.razor.catalog.textAt(path));
    return {
      title: noteNameOf(path),
      passages: passages.map(({ page, heading, text }) => ({ page, heading, text })),
    };
  }

  /** For a PDF that is about to be saved in the vault, which then need not be parsed again. */
  textOfBytes(name: string, bytes: Uint8Array, signal?: AbortSignal): Promise<DocumentText> {
    return pdfText(this.razor.host, name, bytes, signal);
  }
}
