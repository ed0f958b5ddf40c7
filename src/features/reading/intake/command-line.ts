import * as z from "zod";
import type { Report } from "../../../core/commands/command";
import { field } from "../../../core/commands/fields";
import { findNote, type Session } from "../../../core/commands/session";
import type { SourceInput } from "./source";
import { takeIn } from "./take-in";
import { sourceText } from "./taken-source";

/** Paths in the vault or from the shell, names of notes, folders and web addresses. */
export const sourcesField = z.array(field(z.string(), { placeholder: "source" })).min(1);

/** What the values of a `sourcesField` mean. The plugin API has no shell, and gives `shell: null`. */
export async function sourceInputsOf(
  session: Pick<Session, "razor" | "shell">,
  typed: readonly string[],
): Promise<SourceInput[]> {
  const inputs: SourceInput[] = [];
  for (const one of typed) inputs.push({ path: (await findNote(session as Session, one)).path });
  return inputs;
}

/** The sources' text as a model would be shown it. */
export async function extractReport(
  { razor }: Session,
  inputs: readonly SourceInput[],
): Promise<Report> {
  const { signal } = new AbortController();
  const { sources } = await takeIn(razor, inputs, signal);
  const texts = await Promise.all(sources.map((ref) => sourceText(razor, ref, signal)));
  const passages = texts.flatMap((text) => text.passages);
  return { json: { passages }, lines: passages.map(({ text }) => text) };
}
