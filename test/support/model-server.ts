import { createHash } from "node:crypto";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json as readJson } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import type { ChatMessage } from "../../src/core/models/chat";
import { isClosed, isLabel } from "../../src/core/models/cut-off";
import { profileForAddress } from "../../src/core/models/presets";
import { withLocality, type ProviderProfile } from "../../src/core/models/profile";
import { fewestTokens } from "../../src/core/models/tokens";
import { isRecord, mapStrings, type JsonSchema } from "../../src/core/ports/json";
import { changing } from "./edit-replies";

/** A count that no tokenizer could give would be taken for a cut prompt. */
const promptTokens = (prompt: string) =>
  Math.max(Math.ceil(prompt.length / 4), fewestTokens(prompt));

export type Api = "openai" | "gemini" | "ollama";

interface WireBody {
  messages?: ChatMessage[];
  response_format?: { type: string; json_schema?: { name: string; schema: JsonSchema } };
  format?: JsonSchema | "json";
  systemInstruction?: { parts: { text: string }[] };
  contents?: { role: string; parts: { text: string }[] }[];
  generationConfig?: { responseJsonSchema?: JsonSchema };
  input?: string[];
  requests?: { content: { parts: { text: string }[] } }[];
  [field: string]: unknown;
}

/** A chat request, with the parts that the three APIs share brought to one shape. */
export interface ModelRequest {
  api: Api;
  path: string;
  headers: Record<string, string | string[] | undefined>;
  body: WireBody;
  messages: ChatMessage[];
  /** Every message, joined. */
  prompt: string;
  schema?: JsonSchema;
  /** Only OpenAI's API carries it. */
  schemaName?: string;
}

export interface EmbeddingRequest extends Pick<ModelRequest, "api" | "path" | "headers" | "body"> {
  texts: string[];
}

/** `{}` is a valid reply made from the request's schema. */
export interface Reply {
  /** Sent as JSON text. */
  value?: unknown;
  /** Leaves off the full stops that `value` lacks. Otherwise it gets those that the prompt asks for. */
  unclosed?: boolean;
  text?: string;
  reasoning?: string;
  /** For an embedding request. */
  vectors?: number[][];
  finish?: "complete" | "cut-short" | "refused";
  /** Null leaves the counts out. */
  usage?: { input: number; output: number } | null;
  /** With `status` or `body`, the reply is sent as given and not wrapped in the API's shape. */
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
  /** Adds Ollama's mark of a reply that came from another host. */
  remoteHost?: string;
  /** Drops the connection. */
  hangUp?: boolean;
  delayMs?: number;
}

/** Returning nothing gives the default reply. A pending promise holds the reply back. */
export type Handler = (request: ModelRequest) => Reply | undefined | Promise<Reply | undefined>;

export type EmbeddingHandler = (
  request: EmbeddingRequest,
) => Reply | undefined | Promise<Reply | undefined>;

export const MODEL_NAME = "test-model";

/** A value that fits the schema, with text that names its field. */
export function sampleOf(schema: JsonSchema, name = "value"): unknown {
  if (schema.enum) return schema.enum[0];
  // Made-up edits would name words that the note lacks.
  if (schema.properties?.insertions) return changing([1, "", "Sample revision"]).value;
  switch (schema.type) {
    case "object":
      return Object.fromEntries(
        Object.entries(schema.properties ?? {}).map(([key, field]) => [key, sampleOf(field, key)]),
      );
    case "array": {
      const length = Math.min(Math.max(schema.minItems ?? 0, 2), schema.maxItems ?? Infinity);
      const items = schema.items ?? { type: "string" };
      return Array.from({ length }, (_, index) => sampleOf(items, `${name} ${index + 1}`));
    }
    case "string":
      return `Sample ${name.replaceAll("_", " ")}`;
    case "number":
      return 0.2;
    case "integer":
      return 1;
    case "boolean":
      return true;
  }
}

/** A body that must rest on its sources quotes the start of the first passage for every text. */
function sampleFor(request: ModelRequest): unknown {
  const [{ schema, prompt }, sample] = [request, defaultValue(request) as object];
  if (!schema?.properties?.quotations || !prompt.includes("your only material")) return sample;
  const quote = /label="passage 1">\n(?:.+\n)+\n([^[\n]{0,60}\b)/.exec(prompt)?.[1];
  const marked = mapStrings(sample, (text) => (text.startsWith("Sample") ? `${text}[^q1]` : text));
  return { ...marked, quotations: [{ mark: "q1", passage: 1, quote }] };
}

function apiAt(path: string): Api | undefined {
  if (path === "/v1/chat/completions") return "openai";
  if (path === "/api/chat") return "ollama";
  return /^\/v1beta\/models\/[^/]+:generateContent$/.test(path) ? "gemini" : undefined;
}

function messagesIn({ messages, systemInstruction, contents = [] }: WireBody): ChatMessage[] {
  if (messages) return messages;
  const turns = systemInstruction
    ? [{ ...systemInstruction, role: "system" }, ...contents]
    : contents;
  return turns.map(({ role, parts }) => ({
    role: role === "model" ? "assistant" : (role as ChatMessage["role"]),
    content: parts.map((part) => part.text).join(""),
  }));
}

/** Made-up words that only this concept has. */
function wordsOf(concept: string, count: number): string {
  const bytes = createHash("shake256", { outputLength: 5 * count })
    .update(concept.normalize())
    .digest();
  return String.fromCharCode(...bytes.map((byte) => 97 + (byte % 26))).replace(/.{5}(?!$)/g, "$& ");
}

/** A new note's aliases and body are its own, or each would be held as a copy of the last. */
export function defaultValue({ schema, prompt }: ModelRequest, ownWords = 40): unknown {
  const value = sampleOf(schema ?? { type: "object" }) as Record<string, unknown>;
  const concept = [...prompt.matchAll(/label="concept">\n(.*)/g)].at(-1)?.[1];
  const key = Object.keys(value).find((name) => typeof value[name] === "string");
  if (!concept || !key) return value;
  if (value.aliases) return { ...value, aliases: [wordsOf(concept, 1)] };
  return { ...value, [key]: `${value[key] as string} ${wordsOf(concept, ownWords)}.` };
}

/** As an obedient model does, ends the texts of the prompt's "closed" fields with a full stop. */
export function withStops(prompt: string, value: unknown, key = ""): unknown {
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, withStops(prompt, v, k)]));
  if (Array.isArray(value) && value.some(isRecord)) return value.map((v) => withStops(prompt, v));
  const asked = prompt.split(`- ${key} (`)[1]?.split(/[,)]/, 1)[0] ?? "";
  const texts = [value].flat().filter((text) => typeof text === "string");
  if (!asked.includes("closed") || (asked.includes("label") && texts.every(isLabel))) return value;
  return mapStrings(value, (text) =>
    !/[\p{L}\p{N}]/u.test(text) || isClosed(text)
      ? text
      : text.replace(/(?:\[\^q+\d+\])*\s*$/, ".$&"),
  );
}

function wrap(request: ModelRequest, reply: Reply): unknown {
  const { reasoning, finish = "complete" } = reply;
  const valueOf = (value = reply.value ?? sampleFor(request)) =>
    reply.unclosed ? value : withStops(request.prompt, value);
  const text = reply.text ?? JSON.stringify(valueOf());
  const { usage = { input: promptTokens(request.prompt), output: Math.ceil(text.length / 4) } } =
    reply;
  const reason = { complete: "stop", "cut-short": "length", refused: "content_filter" }[finish];
  switch (request.api) {
    case "openai": {
      const message = { role: "assistant", content: text, reasoning_content: reasoning };
      return {
        object: "chat.completion",
        choices: [{ index: 0, message, finish_reason: reason }],
        ...(usage && { usage: { prompt_tokens: usage.input, completion_tokens: usage.output } }),
      };
    }
    case "ollama":
      return {
        message: { role: "assistant", content: text, thinking: reasoning },
        remote_host: reply.remoteHost,
        done: true,
        done_reason: reason,
        ...(usage && { prompt_eval_count: usage.input, eval_count: usage.output }),
      };
    case "gemini": {
      const parts = [...(reasoning ? [{ text: reasoning, thought: true }] : []), { text }];
      const reasons = { complete: "STOP", "cut-short": "MAX_TOKENS", refused: "SAFETY" };
      return {
        candidates: [{ content: { role: "model", parts }, finishReason: reasons[finish] }],
        ...(usage && {
          usageMetadata: { promptTokenCount: usage.input, candidatesTokenCount: usage.output },
        }),
      };
    }
  }
}

function embeddingApiAt(path: string): Api | undefined {
  if (path === "/v1/embeddings") return "openai";
  if (path === "/api/embed") return "ollama";
  return /^\/v1beta\/models\/[^/]+:batchEmbedContents$/.test(path) ? "gemini" : undefined;
}

export const EMBEDDING_DIMENSIONS = 256;

/** The sum of one fixed random vector for each word, so texts that share words come out close. */
export function wordVector(text: string): number[] {
  const vector = new Array<number>(EMBEDDING_DIMENSIONS).fill(0.01);
  for (const word of text.toLowerCase().match(/\p{sc=Han}|[^\s\p{P}\p{sc=Han}]+/gu) ?? []) {
    const bits = createHash("sha256").update(word).digest();
    vector.forEach((_, i) => (vector[i] += (bits[i >> 3] >> (i & 7)) & 1 ? 1 : -1));
  }
  return vector;
}

function wrapVectors({ api, texts }: EmbeddingRequest, reply: Reply): unknown {
  const { vectors = texts.map(wordVector) } = reply;
  const { usage = { input: Math.ceil(texts.join("").length / 4) } } = reply;
  switch (api) {
    case "openai":
      return {
        object: "list",
        data: vectors.map((embedding, index) => ({ object: "embedding", index, embedding })),
        ...(usage && { usage: { prompt_tokens: usage.input } }),
      };
    case "ollama":
      return { embeddings: vectors, ...(usage && { prompt_eval_count: usage.input }) };
    case "gemini":
      return { embeddings: vectors.map((values) => ({ values })) };
  }
}

const MODEL_LISTS: Record<string, unknown> = {
  "/v1/models": { object: "list", data: [{ id: MODEL_NAME }] },
  "/v1beta/models": {
    models: [
      { name: `models/${MODEL_NAME}`, supportedGenerationMethods: ["generateContent"] },
      { name: "models/test-embedding", supportedGenerationMethods: ["embedContent"] },
    ],
  },
};

const HEADERS = {
  "content-type": "application/json",
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "*, authorization",
  "access-control-expose-headers": "*",
};

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

/** A loopback stand-in for OpenAI, Gemini and Ollama. Scripted replies go first, then `handler`. */
export async function startModelServer(options: { handler?: Handler; delayMs?: number } = {}) {
  const requests: ModelRequest[] = [];
  const scripted: (Reply | Handler)[] = [];
  const embeddingRequests: EmbeddingRequest[] = [];
  let { handler } = options;
  let tags: Reply = { body: { models: [{ name: MODEL_NAME }] } };
  let embeddingHandler: EmbeddingHandler | undefined;

  async function finish(reply: Reply = {}, wrapped: (reply: Reply) => unknown): Promise<Reply> {
    const delayMs = reply.delayMs ?? options.delayMs;
    if (delayMs) await delay(delayMs);
    const asGiven = reply.status !== undefined || reply.body !== undefined;
    return asGiven ? reply : { ...reply, body: wrapped(reply) };
  }

  async function embed(request: EmbeddingRequest): Promise<Reply> {
    embeddingRequests.push(request);
    return finish(await embeddingHandler?.(request), (reply) => wrapVectors(request, reply));
  }

  async function answer(request: ModelRequest): Promise<Reply> {
    requests.push(request);
    const next = scripted.shift() ?? handler;
    const reply = (typeof next === "function" ? await next(request) : next) ?? {};
    return finish(reply, () => wrap(request, reply));
  }

  const server = createServer(async (incoming, outgoing) => {
    const path = incoming.url ?? "";
    const route = path.split("?")[0];
    const api = apiAt(route);
    const embeddingApi = embeddingApiAt(route);
    let reply: Reply = { status: 404, body: "404 page not found" };
    try {
      if (incoming.method === "OPTIONS") reply = { status: 204 };
      else if (route === "/api/tags") reply = tags;
      else if (route in MODEL_LISTS) reply = { body: MODEL_LISTS[route] };
      else if (embeddingApi) {
        const body = (await readJson(incoming)) as WireBody;
        const contents = body.requests?.map(({ content }) =>
          content.parts.map((p) => p.text).join(""),
        );
        const texts = body.input ?? contents ?? [];
        reply = await embed({ api: embeddingApi, path, headers: incoming.headers, body, texts });
      } else if (api) {
        const body = (await readJson(incoming)) as WireBody;
        const messages = messagesIn(body);
        const named = body.response_format?.json_schema;
        const format = body.format === "json" ? undefined : body.format;
        reply = await answer({
          api,
          path,
          headers: incoming.headers,
          body,
          messages,
          prompt: messages.map((message) => message.content).join("\n"),
          schema: named?.schema ?? format ?? body.generationConfig?.responseJsonSchema,
          schemaName: named?.name,
        });
      }
    } catch (error) {
      reply = { status: 500, body: { error: { message: String(error) } } };
    }
    if (reply.hangUp) return void outgoing.destroy();
    outgoing.writeHead(reply.status ?? 200, { ...HEADERS, ...reply.headers });
    outgoing.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    origin,
    /** For an OpenAI-compatible profile. Gemini's and Ollama's accept it too. */
    baseUrl: `${origin}/v1`,
    requests,
    /** Kept apart from chat requests, and never answered by `script` or `handle`. */
    embeddingRequests,
    handleEmbeddings: (next: EmbeddingHandler | undefined) => void (embeddingHandler = next),
    /** Replaces the reply to Ollama's `/api/tags`. */
    answerTags: (reply: Reply) => void (tags = reply),
    /** Stated to be local. `{ locality: undefined }` takes that back. */
    profile: (
      apiType: Api = "openai",
      changes: Partial<ProviderProfile> = {},
    ): ProviderProfile => ({
      ...withLocality(
        profileForAddress({ baseUrl: `${origin}/v1`, modelName: MODEL_NAME, apiType }),
        "local",
      ),
      ...changes,
    }),
    /** Queues replies, one for each coming request. */
    script: (...replies: (Reply | Handler)[]) => void scripted.push(...replies),
    handle: (next: Handler | undefined) => void (handler = next),
    /** Queues a reply that waits for `release`. */
    hold() {
      let release!: (reply?: Reply) => void;
      const released = new Promise<Reply | undefined>((resolve) => (release = resolve));
      const arrived = new Promise<ModelRequest>((resolve) => {
        scripted.push((request) => {
          resolve(request);
          return released;
        });
      });
      return { arrived, release };
    },
    close() {
      server.closeAllConnections();
      return new Promise<void>((resolve) => server.close(() => resolve()));
    },
  };
}
