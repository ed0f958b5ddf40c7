import * as z from "zod";
import { withoutComments } from "../../core/notes/hidden-text";
import { noteNameOf } from "../../core/notes/names";
import { startOf } from "../../core/notes/note-openings";
import type { Language } from "../../core/notes/node-types";
import { contentSchema, type CandidateContent } from "./candidate";

/** The user set something right, and may say why. */
export const CORRECTIONS = ["undo", "rejection", "type", "distinct"] as const;

/** A task came upon a root cause, gave up an approach or exposed an assumption. */
const FINDINGS = ["refuted", "contradiction", "merge"] as const;

export const incidentSchema = z.object({
  kind: z.enum([...CORRECTIONS, ...FINDINGS]),
  taskId: z.string(),
  /** The note or concept. */
  subject: z.string(),
  /** What was given up, what stands instead, and the evidence. Any may be empty. */
  before: z.string(),
  after: z.string(),
  evidence: z.string(),
  /** The notes that these words come from. */
  paths: z.array(z.string()),
});

/** Something that happened, in the words of the notes concerned. */
export type Incident = z.infer<typeof incidentSchema>;

type Telling = Partial<Omit<CandidateContent, "alternatives">> & { alternatives: string };

const EXCERPT_CHARACTERS = 400;

export function excerptOf(text: string): string {
  const line = withoutComments(text).replace(/\s+/g, " ").trim();
  const start = startOf(line, EXCERPT_CHARACTERS);
  return start.length < line.length ? `${start}…` : start;
}

// prettier-ignore
const TELLINGS: Readonly<Record<Language, Record<Incident["kind"], (incident: Incident) => Telling>>> = {
  en: {
    undo: ({ subject, before }) => ({ trigger: `Writing about ${subject}`, decision: `Take back what a model wrote in ${subject}`, alternatives: `Keep it: ${before}` }),
    rejection: ({ subject, before, after }) => ({ trigger: `Revising ${subject}`, decision: `Reject a proposed change to ${subject}`, alternatives: `The proposal: ${before}`, solution: after && `Keep: ${after}` }),
    type: ({ subject, before, after }) => ({ trigger: `Choosing the type of ${subject}`, decision: `${subject} is of the type ${after}`, alternatives: before, solution: `Give it the type ${after}` }),
    distinct: ({ subject }) => ({ trigger: `${subject} look like duplicates`, decision: `${subject} are different concepts`, alternatives: "Merge them", solution: "Keep them apart" }),
    refuted: ({ subject, before, after, evidence }) => ({ trigger: `Writing about ${subject}`, decision: `Correct a refuted claim in ${subject}`, alternatives: before, signal: `A source says: ${evidence}`, solution: after, verify: `Check the facts of ${subject} again` }),
    contradiction: ({ subject, before, after, evidence }) => ({ trigger: `Revising ${subject}`, decision: `Give up a statement in ${subject} that contradicts another note`, alternatives: before, signal: `The other note says: ${evidence}`, solution: after, verify: `Check the consistency of ${subject} again` }),
    merge: ({ subject, before }) => ({ trigger: `Notes on ${subject} and ${before}`, decision: `${before} and ${subject} are one concept`, alternatives: "Keep them as separate notes", solution: `Write about it under the name ${subject}`, verify: "A scan for duplicates no longer pairs them" }),
  },
  zh: {
    undo: ({ subject, before }) => ({ trigger: `撰写${subject}`, decision: `撤销模型在${subject}中写的内容`, alternatives: `保留：${before}` }),
    rejection: ({ subject, before, after }) => ({ trigger: `修订${subject}`, decision: `拒绝对${subject}的一处修改`, alternatives: `被拒绝的提议：${before}`, solution: after && `保留：${after}` }),
    type: ({ subject, before, after }) => ({ trigger: `为${subject}选择类型`, decision: `${subject}的类型是 ${after}`, alternatives: before, solution: `把类型定为 ${after}` }),
    distinct: ({ subject }) => ({ trigger: `${subject}看起来重复`, decision: `${subject}是不同的概念`, alternatives: "合并它们", solution: "分开保留" }),
    refuted: ({ subject, before, after, evidence }) => ({ trigger: `撰写${subject}`, decision: `更正${subject}中被驳斥的说法`, alternatives: before, signal: `来源指出：${evidence}`, solution: after, verify: `再次核查${subject}的事实` }),
    contradiction: ({ subject, before, after, evidence }) => ({ trigger: `修订${subject}`, decision: `放弃${subject}中与另一篇笔记矛盾的说法`, alternatives: before, signal: `另一篇笔记写道：${evidence}`, solution: after, verify: `再次检查${subject}的一致性` }),
    merge: ({ subject, before }) => ({ trigger: `关于${subject}和${before}的笔记`, decision: `${before}与${subject}是同一个概念`, alternatives: "保留为两篇笔记", solution: `统一写在${subject}名下`, verify: "重复扫描不再把它们配成一对" }),
  },
};

/** An incident as a candidate. The user's reason, if there is one, is its signal. */
export const tell = (incident: Incident, language: Language, reason?: string): CandidateContent =>
  contentSchema.parse({
    stage: incident.kind === "type" ? "req" : "review",
    ...TELLINGS[language][incident.kind](incident),
    ...(reason && { signal: reason }),
  });

export const namesOf = (paths: readonly string[]): string => paths.map(noteNameOf).join(", ");
