import * as z from "zod";
import { UsageError } from "../../../core/commands/command";
import { noteField, positionsField, readField } from "../../../core/commands/fields";
import type { Session } from "../../../core/commands/session";
import type { Source } from "../../../core/engine/sources";
import {
  commandsWith,
  type EditorOffer,
  type EditorTarget,
  type Work,
} from "../../../workbench/command-table";
import type { Workbench } from "../../../workbench/workbench";
import { authoringWords } from "../words";

export const command = commandsWith(authoringWords);

/** The notes to write from. */
export const fromField = z.array(noteField({ takesPdf: true })).default([]);

export const asSources = (paths: readonly string[]): Source[] => paths.map((path) => ({ path }));

/** An action on the text at hand, in a note that a model may be sent. */
export const onText =
  (
    at: (workbench: Workbench, editor: EditorTarget, path: string) => Work | null,
  ): EditorOffer["at"] =>
  (workbench, editor) => {
    const status = editor.note?.status;
    return status?.mayRead && !status.isArchived ? at(workbench, editor, status.path) : null;
  };

export const onSelection = (
  run: (workbench: Workbench, source: Source & Readonly<{ excerpt: string }>) => unknown,
): EditorOffer["at"] =>
  onText((workbench, { selection: excerpt }, path) =>
    excerpt ? () => run(workbench, { path, excerpt }) : null,
  );

export const numberedLines = (lines: readonly string[]): string[] =>
  lines.map((line, position) => `${position + 1}. ${line}`);

/** Lists some items and asks for their numbers. Tells, by its position, whether one was named. */
export async function askWhich(
  { terminal, words }: Session,
  items: readonly string[],
  question: string,
  byDefault: "all" | "none",
): Promise<(position: number) => boolean> {
  const answer = await terminal.text([...numberedLines(items), question].join("\n"), byDefault);
  const named = readField(positionsField, answer, words, question);
  if (named !== "all" && named.some((position) => position >= items.length))
    throw new UsageError(words.usage.wholeNumber(items.length));
  return (position) => named === "all" || named.includes(position);
}
