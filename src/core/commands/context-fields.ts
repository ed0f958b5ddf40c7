import * as z from "zod";
import type { JobPreview } from "../engine/jobs";
import type { ContextChoice } from "../queue/context-choice";
import type { Job } from "../queue/job";
import type { CommandWords } from "../words/vocabulary";
import { flag, noteField } from "./fields";
import type { Session } from "./session";

/** The flags of a command whose tasks look things up in the vault. */
export const CONTEXT_FIELDS = {
  noContext: flag,
  without: z.array(noteField({ takesPdf: true })).optional(),
};

export type ContextFlags = Readonly<z.output<z.ZodObject<typeof CONTEXT_FIELDS>>>;

export const contextOf = ({ noContext: isOff, without }: ContextFlags): ContextChoice => ({
  ...(isOff && { isOff }),
  ...(without && { without }),
});

/** In a vault that was promised names only, asks a person once. With nobody to ask, says how to answer. */
export async function settleContext(session: Session, job: Job): Promise<void> {
  const { razor, terminal, words, options } = session;
  const looksUp = job.requests.some(
    ({ taskType }) => "looksUp" in razor.queue.handlerFor(taskType),
  );
  if (!looksUp || razor.context.isNeededBy(job) || razor.context.modeFor(job.context) !== "ask")
    return;
  if (!terminal.isInteractive || terminal.takesDefaults || options.dryRun) {
    terminal.say(words.context.namesOnly);
    return;
  }
  const isAllowed = await terminal.confirm(words.context.question, false);
  await razor.context.choose(isAllowed ? "passages" : "names");
}

/** Says that a job sends passages of notes which the user did not name, if it does. */
export function contextLines({ context, sentInPart }: JobPreview, words: CommandWords): string[] {
  if (context?.isNeeded) return [words.context.needed(context.atMost, sentInPart.length)];
  if (context?.atMost) return [words.context.chosenLater(context.atMost)];
  return sentInPart.length > 0 ? [words.context.chosen(sentInPart.length)] : [];
}
