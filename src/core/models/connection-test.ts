import * as z from "zod";
import { ProblemError, problemOf, type ProblemCode } from "../ports/problem";
import { sumCosts, type Cost, type Usage } from "../trace/charges";
import type { ModelCall, ModelGate } from "./gate";
import { CONNECTION_TEST } from "./meter";
import { isAtLoopback, type ProviderProfile } from "./profile";
import { replyOf } from "./reply-schema";

export interface ConnectionReport {
  /** Of the short request that got a valid reply. */
  readonly durationMs: number;
  readonly usage: Usage | null;
  /** The length of a prompt that the server was seen to read whole. Null when none was measured. */
  readonly provenPromptTokens: number | null;
  /** Of all the test's calls. */
  readonly cost: Cost;
}

type Timing = Pick<ConnectionReport, "durationMs" | "usage">;

/** What the calls of one test share. Each adds its charge. */
type Trial = Readonly<{ profile: ProviderProfile; signal: AbortSignal; charges: Cost[] }>;

const REPLY = replyOf(z.object({ answer: z.string("must be a string").meta({ maxLength: 40 }) }));

const REQUEST = 'Reply with this JSON object and nothing else: {"answer": "ready"}';

/** Past the 4,096 tokens of Ollama's default context, and still bearable on a slow computer. */
const PROBE_WORDS = 4600;
/** A smaller count is a server's placeholder, not the size of a context. */
const SMALLEST_CONTEXT = 256;

/** Asks through the gate, and returns the last call's figures. */
async function measure(
  gate: ModelGate,
  { charges, ...question }: Trial & Pick<ModelCall<unknown>, "maxOutputTokens" | "maxAttempts">,
  content: string,
  tolerated: readonly ProblemCode[] = [],
): Promise<Timing> {
  let last: Timing = { durationMs: 0, usage: null };
  try {
    await gate.ask({
      ...question,
      payer: { purpose: CONNECTION_TEST },
      messages: [{ role: "user", content }],
      schemaName: "connection_test",
      ...REPLY,
      trace: ({ type, payload }) => {
        if (type !== "agent_report") return;
        last = payload;
        if (payload.charge) charges.push(payload.charge);
      },
    });
  } catch (error) {
    if (!tolerated.includes(problemOf(error).code)) throw error;
  }
  return last;
}

/**
 * Sends a long prompt and compares the server's own token count with its words, each of which is at
 * least a token. The reply is ignored, so a model that merely answers badly is not blamed.
 */
async function probeContext(gate: ModelGate, trial: Trial): Promise<number | null> {
  const { profile } = trial;
  const words = Math.min(PROBE_WORDS, Math.floor(profile.contextTokens * 0.75));
  // A fresh first word defeats the prompt cache, whose tokens some servers do not count.
  const prompt = `${Math.random()} ${"sea ".repeat(words)}\n\n${REQUEST}`;
  const { usage } = await measure(gate, { ...trial, maxOutputTokens: 16, maxAttempts: 1 }, prompt, [
    "invalid-reply",
    "reply-cut-short",
    "reasoning-only",
    "model-refused",
    "prompt-too-long",
  ]);
  if (!usage || usage.inputTokens < SMALLEST_CONTEXT) return null;
  if (usage.inputTokens >= words) return usage.inputTokens;
  const provider = profile.providerId;
  throw new ProblemError({ code: "prompt-cut", provider, keptTokens: usage.inputTokens });
}

/** Makes a real structured request, as a task would. Throws the `ProblemError` that a task would meet. */
export async function testConnection(
  gate: ModelGate,
  profile: ProviderProfile,
  signal: AbortSignal,
): Promise<ConnectionReport> {
  const trial: Trial = { profile, signal, charges: [] };
  const { durationMs, usage } = await measure(gate, { ...trial, maxOutputTokens: 1024 }, REQUEST);
  const mayCut = profile.apiType !== "embedded" && isAtLoopback(profile);
  const provenPromptTokens = mayCut ? await probeContext(gate, trial) : null;
  return { durationMs, usage, provenPromptTokens, cost: sumCosts(trial.charges) };
}
