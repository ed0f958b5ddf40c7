import * as z from "zod";
import { tagOf } from "../ports/language-tag";

export const languageTagSchema = z.string().refine((tag) => tagOf(tag) === tag);

export const languageChoiceSchema = z.object({
  tag: languageTagSchema,
  /** What the user typed may be in another language, which the task's model is to tell. */
  isOpen: z.boolean().default(false),
});

/** The language that a job writes in. It is part of each payload, so no later setting changes it. */
export type LanguageChoice = z.output<typeof languageChoiceSchema>;
