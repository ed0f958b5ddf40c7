import type { HtmlTools } from "../../core/ports/html";

export const nodeHtml = async (): Promise<HtmlTools> =>
  (await import("./html-library.mts")).htmlTools;
