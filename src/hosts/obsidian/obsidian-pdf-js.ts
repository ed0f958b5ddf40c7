import { loadPdfJs } from "obsidian";
import type { PdfJs } from "../../core/ports/pdf-js";

/** The copy that the app's own PDF view uses. It parses on a thread of its own. */
export async function obsidianPdfJs(): Promise<PdfJs> {
  const { getDocument } = (await loadPdfJs()) as Pick<PdfJs, "getDocument">;
  return { getDocument, cMapUrl: "/lib/pdfjs/cmaps/" };
}
