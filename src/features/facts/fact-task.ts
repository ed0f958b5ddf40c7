import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import { timestamp } from "../../core/ports/clock";
import { ProblemError } from "../../core/ports/problem";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import { assertCheckable, claimsOf } from "./claims";
import { evidenceChoiceSchema } from "../../core/evidence/evidence-choice";
import { planEvidence, type EvidencePlan } from "../../core/evidence/evidence-plan";
import { findingOf, type FactReport } from "./finding";
import { judgeByEvidence, judgeByVendor } from "./judges";
import { FACT_VERIFICATION, type FactParts, type Note } from "./parts";
import { assertRecordable, fingerprintOf, withRun } from "./section";

const payloadSchema = z.object({
  path: z.string(),
  /** Null for an ordinary note. */
  nodeId: z.string().nullable(),
  /** The claims of a selection. Null for the whole note. */
  only: z.array(z.string()).nullable(),
  evidence: evidenceChoiceSchema,
});

export type FactPayload = z.output<typeof payloadSchema>;

/** First guesses at the work of one claim. */
const EVIDENCE_CLAIM = { inputTokens: 900, outputTokens: 60, searches: 0 };
const VENDOR_CLAIM = { inputTokens: 4_000, outputTokens: 400, searches: 1.5 };

async function openNote({ catalog }: FactParts, { path, nodeId }: FactPayload): Promise<Note> {
  const node = nodeId === null ? null : await catalog.open(nodeId);
  return node ?? catalog.openTracked(path);
}

async function checkClaims(
  parts: FactParts,
  payload: FactPayload,
  context: TaskContext,
): Promise<{ report: FactReport; fingerprint: string }> {
  const { only, evidence } = payload;
  const note = await openNote(parts, payload);
  const { path } = note;
  const all = claimsOf(note.text);
  const claims = all.filter(({ text }) => only?.includes(text) ?? true);
  assertCheckable(path, claims, only !== null);
  assertRecordable(path, note.text);
  const { open, services, isNamed } = await planEvidence(parts, note, evidence);
  const judge = open
    ? judgeByEvidence(parts, context, {
        path,
        source: await open(),
        isWeb: services.length > 0,
        isNamed,
      })
    : judgeByVendor(parts, context, path);

  const report: FactReport = { claims: [], suggestions: [] };
  let searched = false;
  for (const { text, markdown } of claims) {
    const judgement = await judge(markdown);
    searched ||= judgement !== null;
    const { verdict = "unverifiable", sources = [], suggestions } = judgement ?? {};
    report.claims.push(findingOf(text, verdict, sources));
    if (suggestions) report.suggestions.push(suggestions);
  }
  if (searched) return { report, fingerprint: fingerprintOf(all) };
  throw new ProblemError({ code: "search-skipped", provider: parts.profile().providerId });
}

/** Checks a note's claims, and records what it found in the note's Verification section. */
export function factTask(parts: FactParts): TaskHandler<FactPayload> {
  const plan = async (payload: FactPayload): Promise<EvidencePlan> =>
    planEvidence(parts, await openNote(parts, payload), payload.evidence);
  return {
    taskType: FACT_VERIFICATION,
    payload: payloadSchema,
    // It needs `grounded_search` too. That depends on the payload, so `consults` refuses without it.
    needs: ["chat"],
    writesTarget: true,
    consults: async (payload) => (await plan(payload)).services,
    sends: async (payload) => [
      (await openNote(parts, payload)).path,
      ...(await plan(payload)).notes,
    ],

    async workload(_, payload) {
      const { only, evidence } = payload ?? {};
      const note = payload && (await openNote(parts, payload));
      const claims = only?.length ?? claimsOf(note?.text ?? "").length;
      const isVendors = note && evidence && !(await planEvidence(parts, note, evidence)).open;
      const { inputTokens, outputTokens, searches } = isVendors ? VENDOR_CLAIM : EVIDENCE_CLAIM;
      return {
        inputTokens: claims * inputTokens,
        outputTokens: claims * outputTokens,
        searches: claims * searches,
      };
    },

    async run(payload, context) {
      const { report, fingerprint } = await context.once("findings", () =>
        checkClaims(parts, payload, context),
      );
      // Read again, since the user may have gone on writing.
      const { path, text: before } = await openNote(parts, payload);
      assertRecordable(path, before);
      const after = withRun(before, {
        findings: report.claims,
        at: timestamp(parts.clock),
        fingerprint,
        isWholeNote: payload.only === null,
        language: parts.settings().language,
      });
      return {
        changes: fileChanges({ path, before, after }),
        modelWrote: payload.nodeId ?? undefined,
        result: report,
      };
    },
  };
}
