import type { Host } from "../ports/host";
import { ProblemError } from "../ports/problem";
import type { DocumentPassage, DocumentText } from "./document-text";
import { withPdf } from "./pdf-pages";

/** A PDF's text, read on this device. `name` is for its problems, whose codes all begin with `pdf-`. */
export function pdfText(
  host: Pick<Host, "pdfJs" | "clock">,
  name: string,
  bytes: Uint8Array,
  signal: AbortSignal = new AbortController().signal,
  onPage?: (done: number, total: number) => void,
): Promise<DocumentText> {
  return withPdf(host, name, bytes, signal, async (pdf) => {
    const passages: DocumentPassage[] = [];
    for (let page = 1; page <= pdf.pageCount; page++) {
      const { items } = await pdf.page(page);
      const text = items
        .map(({ str }) => str)
        .join(" ")
        .replace(/\s+/g, " ")
        .trim();
      if (text !== "") passages.push({ page, heading: null, text });
      onPage?.(page, pdf.pageCount);
    }
    if (passages.length === 0) throw new ProblemError({ code: "pdf-no-text", path: name });
    return { title: pdf.statedTitle || null, passages };
  });
}
