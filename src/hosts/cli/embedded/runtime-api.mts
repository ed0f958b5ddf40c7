/** The part of node-llama-cpp that is used, as of `RUNTIME_VERSION`. It is not there at build time. */
export interface Runtime {
  getLlama(options: LlamaOptions): Promise<Llama>;
  resolveChatWrapper(model: Model): ChatWrapper;
  readonly TokenBias: new (tokenizer: unknown) => {
    set(tokens: number[], bias: "never" | { logit: number }): object;
  };
  readonly LlamaGrammarEvaluationState: new (options: { model: Model; grammar: object }) => object;
}

interface LlamaOptions {
  gpu: "metal" | false;
  build: "never";
  skipDownload: true;
  progressLogs: false;
  logLevel: "disabled";
  maxThreads: number;
}

export interface Llama {
  loadModel(options: { modelPath: string; loadSignal: AbortSignal }): Promise<Model>;
  createGrammar(options: { grammar: string }): Promise<object>;
  dispose(): Promise<void>;
}

export interface Model {
  readonly trainContextSize: number;
  readonly tokenizer: unknown;
  tokenize(text: string): number[];
  detokenize(tokens: readonly number[]): string;
  createContext(options: {
    contextSize: number;
    threads: number;
  }): Promise<{ getSequence(): Sequence }>;
}

export interface Sequence {
  readonly contextSize: number;
  readonly nextTokenIndex: number;
  /** Forgets everything after the start that the sequence shares with `tokens`. */
  adaptStateToTokens(tokens: number[], allowShift: false): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>;
  /** Ends when the model does. */
  evaluate(tokens: number[], options: Sampling): AsyncIterable<number>;
}

export interface Sampling {
  temperature: number;
  minP: number;
  seed: number;
  tokenBias?: () => object;
  grammarEvaluationState: object;
  repeatPenalty?: { punishTokens: () => number[]; maxPunishTokens: number; penalty: number };
  dryRepeatPenalty?: { strength: number; allowedLength: number };
}

export type ChatItem =
  { type: "system" | "user"; text: string } | { type: "model"; response: string[] };

export interface ChatWrapper {
  /** In the result, only the template's own markers become control tokens. */
  generateContextState(options: { chatHistory: ChatItem[] }): {
    contextText: { tokenize(tokenizer: unknown): number[] };
  };
}
