import type { VNode } from "preact";
import { useLoaded } from "../hooks";
import { useWorkbench } from "../workbench";
import { Working } from "./parts";

const GATHER_MS = 200;

/** Says what a search, a question or a fact check is waiting for. */
export function PdfReading(): VNode | null {
  const { razor, words } = useWorkbench();
  const { value } = useLoaded(() => razor.pdfs.progress, [], ["pdfs"], GATHER_MS);
  return value && <Working text={`${words.readingPdfs} · ${value.done + 1} / ${value.total}`} />;
}
