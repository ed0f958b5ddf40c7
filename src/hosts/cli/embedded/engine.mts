import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import type { ChatMessage, ChatReply, ChatRequest } from "../../../core/models/chat";
import { wireSchema } from "../../../core/models/wire-schema";
import type { JsonSchema } from "../../../core/ports/json";
import { messageOf, ProblemError } from "../../../core/ports/problem";
import { grammarFor } from "./grammar.mts";
import { echoedOpenings, hasSaidEnough, owesItsStop } from "./open-field.mts";
import type { OnProgress } from "./progress.mts";
import { GPU, importRuntime } from "./runtime.mts";
import type {
  ChatItem,
  ChatWrapper,
  Llama,
  Model,
  Runtime,
  Sampling,
  Sequence,
} from "./runtime-api.mts";

/** The prompt and the reply together. A model that was trained on fewer gets fewer. */
export const EMBEDDED_CONTEXT_TOKENS = 8192;

/** A prompt that leaves less room than this cannot get a useful reply. */
const MIN_REPLY_TOKENS = 256;

/** Progress is reported, and a cancellation noticed, between steps of this size. */
const READING_STEP_TOKENS = 128;

/** How far back sampling looks at the reply. */
const RECENT_TOKENS = 128;

/** Added to a token's logit, this outweighs the model's own choice. */
const CERTAIN = 50;

/** A loaded model. Calls must not overlap. */
export interface Engine {
  reply(request: ChatRequest): Promise<ChatReply>;
  dispose(): Promise<void>;
}

type Loaded = Readonly<{
  runtime: Runtime;
  llama: Llama;
  model: Model;
  sequence: Sequence;
  chat: ChatWrapper;
}>;

export async function loadEngine(
  paths: Readonly<{ runtime: string; weights: string }>,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<Engine> {
  onProgress({ stage: "loading" });
  const threads = availableParallelism();
  let started: Llama | undefined;
  try {
    const runtime = await importRuntime(paths.runtime);
    const llama = await runtime.getLlama({
      gpu: GPU,
      build: "never",
      skipDownload: true,
      progressLogs: false,
      logLevel: "disabled",
      maxThreads: threads,
    });
    started = llama;
    const model = await llama.loadModel({ modelPath: paths.weights, loadSignal: signal });
    const contextSize = Math.min(EMBEDDED_CONTEXT_TOKENS, model.trainContextSize);
    const sequence = (await model.createContext({ contextSize, threads })).getSequence();
    const chat = runtime.resolveChatWrapper(model);
    return {
      reply: (request) => reply({ runtime, llama, model, sequence, chat }, request, onProgress),
      dispose: () => llama.dispose(),
    };
  } catch (error) {
    await started?.dispose();
    signal.throwIfAborted();
    const path = started ? paths.weights : paths.runtime;
    throw new ProblemError({ code: "embedded-load", path, detail: messageOf(error) });
  }
}

async function reply(
  loaded: Loaded,
  request: ChatRequest,
  onProgress: OnProgress,
): Promise<ChatReply> {
  const { model, sequence } = loaded;
  const prompt = promptTokens(loaded, request.messages);
  // A full context would make the runtime drop the start of the prompt without a word.
  const room = sequence.contextSize - prompt.length - 2;
  if (room < Math.min(MIN_REPLY_TOKENS, request.maxOutputTokens)) {
    const facts = { promptTokens: prompt.length, contextTokens: sequence.contextSize };
    throw new ProblemError({ code: "embedded-context", ...facts });
  }
  const cachedTokens = await read(sequence, prompt.slice(0, -1), onProgress, request.signal);

  const output: number[] = [];
  const sampling = await samplingFor(loaded, request.schema, output);
  let finish: ChatReply["finish"] = "complete";
  for await (const token of sequence.evaluate(prompt.slice(-1), sampling)) {
    request.signal.throwIfAborted();
    if (output.length >= Math.min(room, request.maxOutputTokens)) {
      finish = "cut-short";
      break;
    }
    output.push(token);
    onProgress({ stage: "writing", tokens: output.length });
  }
  const usage = {
    inputTokens: prompt.length,
    outputTokens: output.length,
    cachedTokens,
    reasoningTokens: 0,
  };
  return { text: model.detokenize(output), reasoned: false, finish, usage };
}

function promptTokens({ model, chat }: Loaded, messages: readonly ChatMessage[]): number[] {
  const chatHistory: ChatItem[] = [...messages.map(chatItem), { type: "model", response: [] }];
  const tokens = chat.generateContextState({ chatHistory }).contextText.tokenize(model.tokenizer);
  // The runtime adds a start-of-text token even where, as in SmolLM, a turn opens with the same one.
  return tokens[0] === tokens[1] ? tokens.slice(1) : tokens;
}

const chatItem = ({ role, content }: ChatMessage): ChatItem =>
  role === "assistant" ? { type: "model", response: [content] } : { type: role, text: content };

/** Feeds the model what it has not already read in the last call. Returns how much it had. */
async function read(
  sequence: Sequence,
  tokens: number[],
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<number> {
  await sequence.adaptStateToTokens(tokens, false);
  const known = sequence.nextTokenIndex;
  for (let at = known; at < tokens.length; at += READING_STEP_TOKENS) {
    onProgress({ stage: "reading", tokens: at, totalTokens: tokens.length });
    signal.throwIfAborted();
    await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(at, at + READING_STEP_TOKENS));
  }
  onProgress({ stage: "reading", tokens: tokens.length, totalTokens: tokens.length });
  return known;
}

const TEXT_ENDS = ['"', '",', '"]', '"],', '"}', '"},'];

const hasFreeText = ({ type, items, properties = {}, enum: choices }: JsonSchema): boolean =>
  (type === "string" && !choices) ||
  (items ? [items] : Object.values(properties)).some(hasFreeText);

/** How to choose each next token, given `output`, which grows as the reply is written. */
async function samplingFor(
  { runtime, llama, model }: Loaded,
  schema: JsonSchema,
  output: readonly number[],
): Promise<Sampling> {
  const grammar = await llama.createGrammar({ grammar: grammarFor(wireSchema(schema, true)) });
  const recent = (): number[] => output.slice(-RECENT_TOKENS);
  const choosing = {
    grammarEvaluationState: new runtime.LlamaGrammarEvaluationState({ model, grammar }),
    temperature: 0.3,
    minP: 0.1,
    // The runtime's own seed is the current second, so a quick retry would repeat a bad reply.
    seed: randomInt(2 ** 31),
  };
  // A penalty on words that were used before would only skew a choice.
  if (!hasFreeText(schema)) return choosing;
  return {
    ...choosing,
    // Only words are penalised: a penalty on stops and quotes would keep sentences from ending.
    repeatPenalty: {
      punishTokens: () => recent().filter((token) => /\p{L}/u.test(model.detokenize([token]))),
      maxPunishTokens: RECENT_TOKENS,
      penalty: 1.08,
    },
    dryRepeatPenalty: { strength: 0.8, allowedLength: 4 },
    tokenBias() {
      const [bias, written] = [new runtime.TokenBias(model.tokenizer), model.detokenize(output)];
      const firstTokens = (texts: string[]): number[] =>
        texts.flatMap((text) => model.tokenize(text).slice(0, 1));
      if (owesItsStop(schema, written)) return bias.set(firstTokens(TEXT_ENDS), "never");
      return hasSaidEnough(schema, written)
        ? bias.set(firstTokens(['"', '",']), { logit: CERTAIN })
        : bias.set(firstTokens(echoedOpenings(schema, written)), "never");
    },
  };
}
