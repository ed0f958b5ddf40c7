import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import { takingFrom } from "../../core/changes/file-modes";
import type { Razor } from "../../core/engine/razor";
import { evidenceChoiceSchema, type EvidenceChoice } from "../../core/evidence/evidence-choice";
import { planEvidence, type EvidencePlan } from "../../core/evidence/evidence-plan";
import { languageOfNote } from "../../core/notes/note-language";
import { timestamp } from "../../core/ports/clock";
import { nearestLanguage } from "../../core/ports/language-tag";
import { ProblemError } from "../../core/ports/problem";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import { assertCheckable, claimsOf } from "./claims";
import { findingOf, type FactReport } from "./finding";
import { judgeByEvidence, judgeByVendor, SEARCH_CALL, VERDICT_CALL } from "./judges";
import { assertRecordable, fingerprintOf, withRun } from "./section";

export const FACT_VERIFICATION = "FactVerification";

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

type Note = Readonly<{ path: string; text: string }>;

async function openNote({ catalog }: Razor, { path, nodeId }: FactPayload): Promise<Note> {
  const node = nodeId === null ? null : await catalog.open(nodeId);
  return node ?? catalog.openTracked(path);
}

const planFor = (razor: Razor, note: Note, choice: EvidenceChoice): Promise<EvidencePlan> =>
  planEvidence(razor, note, choice, razor.providers.profileFor(FACT_VERIFICATION));

async function checkClaims(
  razor: Razor,
  payload: FactPayload,
  context: TaskContext,
): Promise<{ report: FactReport; fingerprint: string }> {
  const { only, evidence } = payload;
  const note = await openNote(razor, payload);
  const { path } = note;
  const all = claimsOf(note.text);
  const claims = all.filter(({ text }) => only?.includes(text) ?? true);
  assertCheckable(path, claims, only !== null);
  assertRecordable(path, note.text);
  const { open, services, isNamed } = await planFor(razor, note, evidence);
  const search = open && { path, source: await open(), isWeb: services.length > 0, isNamed };

  const report: FactReport = { claims: [], suggestions: [] };
  let searched = false;
  for (const { text, markdown: claim } of claims) {
    const judgement = search
      ? await judgeByEvidence(razor, context, { ...search, claim })
      : await judgeByVendor(razor, context, path, claim);
    searched ||= judgement !== null;
    const { verdict = "unverifiable", sources = [], suggestions } = judgement ?? {};
    report.claims.push(findingOf(text, verdict, sources));
    if (suggestions) report.suggestions.push(suggestions);
  }
  if (searched) return { report, fingerprint: fingerprintOf(all) };
  const { providerId } = razor.providers.profileFor(FACT_VERIFICATION);
  throw new ProblemError({ code: "search-skipped", provider: providerId });
}

/** Checks a note's claims, and records what it found in the note's Verification section. */
export function factTask(razor: Razor): TaskHandler<FactPayload> {
  const plan = async (payload: FactPayload): Promise<EvidencePlan> =>
    planFor(razor, await openNote(razor, payload), payload.evidence);
  return {
    taskType: FACT_VERIFICATION,
    payload: payloadSchema,
    // It needs `grounded_search` too. That depends on the payload, so `consults` refuses without it.
    needs: ["chat"],
    writesTarget: true,
    largestCall: VERDICT_CALL,
    largestSearch: SEARCH_CALL,
    consults: async (payload) => (await plan(payload)).services,
    sends: async (payload) => [
      (await openNote(razor, payload)).path,
      ...(await plan(payload)).notes,
    ],

    async workload(_, payload) {
      const { only, evidence } = payload ?? {};
      const note = payload && (await openNote(razor, payload));
      const claims = only?.length ?? claimsOf(note?.text ?? "").length;
      const isVendors = note && evidence && !(await planFor(razor, note, evidence)).open;
      const { inputTokens, outputTokens, searches } = isVendors ? VENDOR_CLAIM : EVIDENCE_CLAIM;
      return {
        inputTokens: claims * inputTokens,
        outputTokens: claims * outputTokens,
        searches: claims * searches,
      };
    },

    async run(payload, context) {
      const { report, fingerprint } = await context.once("findings", () =>
        checkClaims(razor, payload, context),
      );
      // Read again, since the user may have gone on writing.
      const { path, text: before } = await openNote(razor, payload);
      assertRecordable(path, before);
      const after = withRun(before, {
        findings: report.claims,
        at: timestamp(razor.clock),
        fingerprint,
        isWholeNote: payload.only === null,
        language: nearestLanguage(languageOfNote(before, razor.noteLanguage)),
      });
      const cited = report.claims.flatMap(({ sources }) => sources);
      const quoted = cited.flatMap((source) => ("path" in source ? source.path : []));
      return {
        changes: fileChanges(await takingFrom(razor.vault, quoted, { path, before, after })),
        modelWrote: payload.nodeId ?? undefined,
        result: report,
      };
    },
  };
}
