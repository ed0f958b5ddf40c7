import * as z from "zod";
import { CARRIERS, reviewSchema, type Carrier } from "./candidate";

/** The parts of a lesson that are one text each, with what a model is told of them. */
export const DRAFT_PARTS = {
  tag: "One lower-case word for its topic.",
  title: "The judgment in at most eight words.",
  whenToLoad:
    "When it applies. Its words are matched with a note's name and definition. If it is about a subject, name the subject, then list its synonyms, the words by which definitions call such things, and well-known examples: up to fifteen in all, and none that fits other subjects as well. Leave out what the advice is about. If it holds whatever the subject, name only the work, in English unless you write Chinese (naming, writing, revising, merging) and say that it is for any note; if only for some requests, list the words that they would use.",
  symptom: "What one notices when it is ignored.",
  rootCause: "Why that happens.",
  fix: "What to do, as an instruction.",
  verify: "A check that anyone can repeat, with its expected result.",
  decision: "The choice being made.",
  rejected: "The alternative that was turned down.",
  signal: "The observation that tells the options apart.",
  usedToThink: "The earlier belief.",
  nowBelieve: "The belief that replaces it.",
  decisiveVariable: "The one thing on which the answer depends.",
} as const;

export type DraftPart = keyof typeof DRAFT_PARTS;

export const PART_NAMES = Object.keys(DRAFT_PARTS) as DraftPart[];

const DRAFT_KEYS = [...PART_NAMES, "pointers"] as const;

/** `rejected` and `pointers` hold one to a line. */
const draftSchema = z.record(z.enum(DRAFT_KEYS), z.string());

/** A lesson before it is a note. */
export type Draft = z.infer<typeof draftSchema>;

/** What becomes of a lesson that exists: the new one joins it, replaces it, or stands beside it. */
export const RESOLUTIONS = ["merge", "replace", "keep"] as const;

const relationSchema = z.object({
  path: z.string(),
  kind: z.enum(["duplicate", "contradicts"]),
  /** In the model's words. */
  reason: z.string(),
  resolution: z.enum(RESOLUTIONS),
});

export type Relation = z.infer<typeof relationSchema>;

const itemSchema = z.object({
  candidateId: z.string(),
  /** Left out, it goes on waiting, and its candidate stays pending. */
  included: z.boolean(),
  carrier: z.enum(CARRIERS),
  /** Where the lesson would be written, were its name to stay. Later items refer to it by this. */
  path: z.string(),
  draft: draftSchema,
  /** The parts that are the model's words, and not the user's. */
  inferred: z.array(z.enum(PART_NAMES)),
  relations: z.array(relationSchema),
  /** The second stage's. A plan of version 0.1.0 has none. */
  review: reviewSchema.optional(),
  /** The notes whose text it holds. Unknown in a plan of version 0.1.0. */
  from: z.array(z.string()).optional(),
});

export type PlanItem = z.infer<typeof itemSchema>;

/** What a deposit would do. The user adjusts it, and nothing is written until they confirm it. */
export const planSchema = z.object({ items: z.array(itemSchema) });

export type Plan = z.infer<typeof planSchema>;

/** The parts that each carrier writes, and so the ones to show. */
export const PARTS_KEPT: Readonly<Record<Carrier, readonly (keyof Draft)[]>> = {
  lesson: DRAFT_KEYS,
  principle: ["fix"],
  instruction: ["fix"],
  workflow: ["whenToLoad", "fix"],
  none: [],
};

/** A part that the user has reworded is theirs. */
export const reworded = (item: PlanItem, part: keyof Draft, text: string): PlanItem =>
  text === item.draft[part]
    ? item
    : {
        ...item,
        draft: { ...item.draft, [part]: text },
        inferred: item.inferred.filter((other) => other !== part),
      };
