import * as z from "zod";
import type { EvidenceSettings } from "./settings";

/** Part of a task's payload, so that a task searches where the user agreed, whenever it runs. */
export const evidenceChoiceSchema = z.discriminatedUnion("kind", [
  /** `insist` is the user's word, for one run, that the profile can search and its terms are accepted. */
  z.object({ kind: z.literal("provider"), insist: z.boolean() }),
  /** An empty address is Wikipedia in the note's language. */
  z.object({ kind: z.literal("wikipedia"), address: z.string() }),
  z.object({ kind: z.literal("searxng"), address: z.string() }),
  z.object({ kind: z.literal("vault"), folder: z.string() }),
]);

export type EvidenceChoice = z.infer<typeof evidenceChoiceSchema>;

export function choiceIn(settings: EvidenceSettings): EvidenceChoice {
  const { source: kind } = settings;
  switch (kind) {
    case "provider":
      return { kind, insist: false };
    case "wikipedia":
      return { kind, address: settings.wikipediaUrl };
    case "searxng":
      return { kind, address: settings.searxngUrl };
    case "vault":
      return { kind, folder: settings.folder };
  }
}
