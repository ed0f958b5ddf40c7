import type { DocumentText } from "../documents/document-text";
import { titleOfPaged } from "../documents/paged-text";
import { noteNameOf } from "../notes/names";
import { isInside, isNote, isPdf } from "../ports/vault";
import { passagesOf } from "../search/passages";
import type { Razor } from "./razor";

function documentOf(path: string, text: string): DocumentText {
  return {
    title: isPdf(path) ? titleOfPaged(text) || null : noteNameOf(path),
    passages: passagesOf(path, text).map(({ page, heading, text }) => ({ page, heading, text })),
  };
}

/** The text of the vault's notes and PDFs, passage by passage. */
export class Documents {
  constructor(private readonly razor: Razor) {}

  /** Whether it may be sent is for the way out to say. */
  async textOf(path: string, signal?: AbortSignal): Promise<DocumentText> {
    const { pdfs, catalog } = this.razor;
    return documentOf(path, await (isPdf(path) ? pdfs.textAt(path, signal) : catalog.textAt(path)));
  }

  /** For a PDF that is about to be saved in the vault, which then need not be parsed again. */
  async textOfBytes(name: string, bytes: Uint8Array, signal?: AbortSignal): Promise<DocumentText> {
    return documentOf(".pdf", await this.razor.pdfs.textOfBytes(name, bytes, signal));
  }

  /** The PDFs that lie in a folder, or that a note there embeds. The empty folder is the whole vault. */
  async pdfsOf(folder: string): Promise<string[]> {
    const { catalog, privacy } = this.razor;
    const index = await catalog.index();
    const all = index.pdfPaths();
    if (folder === "" || all.length === 0) return all;
    const links = await privacy.attachmentLinks.from(
      (path) => isNote(path) && isInside(path, folder),
    );
    const embedded = new Set(links.map((one) => one.isEmbed && index.reach(one.target, one.from)));
    return all.filter((path) => isInside(path, folder) || embedded.has(path));
  }
}
