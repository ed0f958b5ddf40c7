import { onTestFinished } from "vitest";
import { ModelGate, type GateOptions, type ModelCall } from "../../../src/core/models/gate";
import { isRecord, type JsonSchema } from "../../../src/core/ports/json";
import { problemOf } from "../../../src/core/ports/problem";
import type { TraceEntry } from "../../../src/core/trace/events";
import { nodeHttp } from "../../../src/hosts/cli/node-http.mts";
import { startModelServer } from "../../support/model-server";

export const APIS = ["openai", "gemini", "ollama"] as const;

export const SCHEMA: JsonSchema = {
  type: "object",
  properties: { name: { type: "string", description: "The name.", maxLength: 80 } },
  required: ["name"],
};

export const SAMPLE = { name: "Sample name" };

/** Moves only when told. */
function manualClock() {
  let now = Date.UTC(2030, 0, 1);
  const timers = new Set<{ at: number; action: () => void }>();
  return {
    timers,
    now: () => now,
    after(delayMs: number, action: () => void) {
      const timer = { at: now + delayMs, action };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    advance(ms: number) {
      now += ms;
      for (const timer of timers) if (timer.at <= now && timers.delete(timer)) timer.action();
    },
  };
}

/** A gate, a server of its own, and a question to ask. */
export async function setUp(options: Partial<GateOptions> = {}) {
  const server = await startModelServer();
  onTestFinished(() => server.close());
  const clock = manualClock();
  const saved = new Map();
  const bills = [];
  const events: TraceEntry[] = [];
  const gate = new ModelGate({
    http: nodeHttp,
    clock,
    keyFor: () => null,
    meter: { spend: async (_call, _signal, send) => void bills.push(await send()) },
    adaptations: {
      get: async (key) => saved.get(key) ?? null,
      set: async (key, value) => void saved.set(key, value),
    },
    ...options,
  });
  const ask = (changes: Partial<ModelCall<unknown>> = {}) =>
    gate.ask({
      profile: server.profile(),
      payer: { purpose: "Test" },
      messages: [
        { role: "system", content: "Reply in JSON." },
        { role: "user", content: "Name a concept." },
      ],
      schemaName: "concept",
      schema: SCHEMA,
      check: (value) =>
        isRecord(value) && typeof value.name === "string"
          ? { ok: true, value }
          : { ok: false, errors: ["name: is required"] },
      maxOutputTokens: 500,
      signal: new AbortController().signal,
      trace: (entry) => void events.push(entry),
      ...changes,
    });
  const reports = () => events.filter((e) => e.type === "agent_report").map((e) => e.payload);
  const switches = () => events.filter((e) => e.type === "plan_switch").map((e) => e.payload);
  return { server, clock, saved, bills, gate, ask, reports, switches };
}

export const failureOf = (promise: Promise<unknown>) => promise.then(() => null, problemOf);

export const objection = (message: string, status = 400) => ({
  status,
  body: { error: { message } },
});
