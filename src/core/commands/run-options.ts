import * as z from "zod";
import { MAX_CONCURRENCY } from "../queue/queue-state";
import { addressIn, amountField, field, flag, oneOf, textField, wholeNumber } from "./fields";

const MAX_CONTEXT_TOKENS = 100_000_000;

const address = (flagName: string, keyVariable: string): z.ZodString =>
  field(z.string(), {
    placeholder: "url",
    fromText: (typed, words) => addressIn(typed, words, flagName, keyVariable),
  });

/** What may be said of any run of a command. */
export const RUN_OPTIONS = {
  yes: flag,
  dryRun: flag,
  preview: flag,
  baseUrl: address("--base-url", "RAZOR_API_KEY").optional(),
  local: flag,
  model: textField("name").optional(),
  api: oneOf(["openai", "gemini", "ollama"]).optional(),
  provider: textField("id").optional(),
  contextTokens: wholeNumber(MAX_CONTEXT_TOKENS).optional(),
  excerptsOnly: flag,
  embeddingUrl: address("--embedding-url", "RAZOR_KEY_EMBEDDINGS").optional(),
  embeddingLocal: flag,
  embeddingModel: textField("name").optional(),
  maxTokens: amountField("tokens").optional(),
  maxUsd: amountField("usd").optional(),
  concurrency: wholeNumber(MAX_CONCURRENCY).optional(),
};

export type RunOptions = Readonly<z.output<z.ZodObject<typeof RUN_OPTIONS>>>;
