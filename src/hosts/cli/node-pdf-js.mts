import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { lazy } from "../../core/ports/lazy";
import type { PdfJs } from "../../core/ports/pdf-js";

/** The build puts them beside the program. The sources find them in the package. */
function cMapFolder(): string {
  const built = fileURLToPath(new URL("cmaps", import.meta.url));
  if (existsSync(built)) return built;
  return join(dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json")), "cmaps");
}

/** As it loads, pdf.js makes one `DOMMatrix`, and warns that Node cannot draw. We only read text. */
export const nodePdfJs = lazy(async (): Promise<PdfJs> => {
  const { warn } = console;
  if (!("DOMMatrix" in globalThis)) Object.assign(globalThis, { DOMMatrix: Object });
  console.warn = () => undefined;
  try {
    const { getDocument } = await import("./pdf-library.mts");
    return { getDocument, cMapUrl: `${cMapFolder()}/` };
  } finally {
    console.warn = warn;
  }
});
