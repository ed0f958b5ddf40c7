import * as z from "zod";

/** In the order of a piece of work: clarifying, planning, doing, reviewing. */
export const STAGES = ["req", "plan", "work", "review"] as const;

/** Where a judgment can last. `none` is nowhere. */
export const CARRIERS = ["lesson", "principle", "instruction", "workflow", "none"] as const;
export type Carrier = (typeof CARRIERS)[number];

const text = z
  .string()
  .trim()
  .nullish()
  .transform((given) => given ?? "");

/** One text is a list of one. */
const list = z
  .union([z.array(text), text])
  .transform((given) => [given].flat().filter(Boolean))
  .default([]);

/** What a candidate says. A part that is left out is empty, which the evaluator counts against it. */
export const contentSchema = z.object({
  stage: z.string().trim().toLowerCase().pipe(z.enum(STAGES)),
  trigger: text,
  decision: text,
  alternatives: list,
  signal: text,
  solution: text,
  verify: text,
  pointers: list,
  notes: text,
});

export type CandidateContent = z.output<typeof contentSchema>;

/** What a complete candidate has. */
export const CORE_PARTS = ["decision", "alternatives", "signal", "solution", "verify"] as const;

export const GRADES = ["high", "medium", "low"] as const;
const grade = z.enum(GRADES);
export type Grade = z.infer<typeof grade>;

/** The four dimensions, which both stages fill in. */
const evaluationSchema = z.object({
  /** Completeness. */
  missing: z.array(z.enum(CORE_PARTS)),
  /** How far it says how to judge, and not only what was done. */
  judgment: grade,
  reusability: z.object({ time: grade, topics: grade, abstraction: grade }),
  carrier: z.enum(CARRIERS),
});

export type Evaluation = z.infer<typeof evaluationSchema>;

/** The second stage: a model's evaluation, with its words. */
export const reviewSchema = evaluationSchema.extend({ reason: z.string(), benefit: z.string() });

export type Assessment = z.infer<typeof reviewSchema>;

export const candidateSchema = contentSchema.extend({
  id: z.string(),
  at: z.string(),
  origin: z.enum(["comment", "task", "correction", "remember"]),
  context: z.object({
    /** Where a comment stands. */
    source: z.object({ path: z.string(), line: z.int() }).nullable(),
    /** The notes whose text it holds. It goes only where they may. */
    paths: z.array(z.string()),
    taskId: z.string().nullable(),
    goal: z.string(),
    keyDecisions: z.array(z.string()),
  }),
  evaluation: evaluationSchema,
  review: reviewSchema.nullable(),
});

export type Candidate = z.output<typeof candidateSchema>;

/** A candidate before it is evaluated. */
export type Capture = CandidateContent & Pick<Candidate, "origin" | "context">;

export const NO_CONTEXT: Candidate["context"] = {
  source: null,
  paths: [],
  taskId: null,
  goal: "",
  keyDecisions: [],
};

/** As a model reads it. */
export const candidateText = (candidate: Candidate): string =>
  Object.entries({ ...contentSchema.parse(candidate), stage: "", goal: candidate.context.goal })
    .flatMap(([name, value]) => (value.length === 0 ? [] : `${name}: ${[value].flat().join("; ")}`))
    .join("\n");
