import * as z from "zod";
import type { UnsupportedReason } from "../../../core/models/embedded-problems";
import { ProblemError } from "../../../core/ports/problem";
import type { GgufMetadata } from "./gguf.mts";
import { BLOCK } from "./quantise.mts";

/** A model of the Llama architecture with SmolLM's tokenizer, in llama.cpp's terms. */
export interface LlamaModel {
  readonly name: string;
  readonly metadata: GgufMetadata;
  readonly tensors: readonly LlamaTensor[];
}

export interface LlamaTensor {
  readonly source: string;
  readonly name: string;
  readonly shape: readonly number[];
  /** For queries and keys, whose rows llama.cpp orders differently within each head. */
  readonly rowsPerHead?: number;
}

/** The parsed JSON files that describe a model. */
type ModelFiles = Readonly<Record<"config" | "tokenizer" | "tokenizerConfig", unknown>>;

const count = z.int().positive();

const configShape = z
  .object({
    model_type: z.literal("llama"),
    hidden_act: z.literal("silu").optional(),
    attention_bias: z.literal(false).optional(),
    mlp_bias: z.literal(false).optional(),
    rope_scaling: z.null().optional(),
    quantization_config: z.null().optional(),
    head_dim: count.nullish(),
    hidden_size: count.multipleOf(BLOCK),
    intermediate_size: count.multipleOf(BLOCK),
    num_hidden_layers: count,
    num_attention_heads: count,
    num_key_value_heads: count,
    max_position_embeddings: count,
    vocab_size: count,
    rms_norm_eps: z.number(),
    rope_theta: z.number(),
    tie_word_embeddings: z.boolean().default(false),
  })
  .refine((c) => !c.head_dim || c.head_dim * c.num_attention_heads === c.hidden_size);

/** llama.cpp knows ways of splitting text by name only. This is the one it calls "smollm". */
const tokenizerShape = z.object({
  normalizer: z.null(),
  pre_tokenizer: z.object({
    pretokenizers: z.tuple([
      z.object({ type: z.literal("Digits"), individual_digits: z.literal(true) }),
      z.object({ type: z.literal("ByteLevel"), add_prefix_space: z.literal(false) }),
    ]),
  }),
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
  model: z.object({
    type: z.literal("BPE"),
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(" "))])),
  }),
});

const chatShape = z.object({
  chat_template: z.string(),
  bos_token: z.string(),
  eos_token: z.string(),
});

type Config = z.infer<typeof configShape>;

const TOKEN_TYPE = { normal: 1, control: 3, userDefined: 4, unused: 5 };

export const unsupported = (model: string, reason: UnsupportedReason): ProblemError =>
  new ProblemError({ code: "embedded-model-unsupported", model, reason });

/** Refuses whatever a conversion would get wrong. */
export function describeModel(name: string, files: ModelFiles): LlamaModel {
  const config = configShape.safeParse(files.config).data;
  if (!config) throw unsupported(name, "architecture");
  const metadata: GgufMetadata = {
    "general.architecture": "llama",
    "general.name": name,
    "general.quantization_version": { uint32: 2 },
    "llama.vocab_size": { uint32: config.vocab_size },
    "llama.context_length": { uint32: config.max_position_embeddings },
    "llama.embedding_length": { uint32: config.hidden_size },
    "llama.feed_forward_length": { uint32: config.intermediate_size },
    "llama.block_count": { uint32: config.num_hidden_layers },
    "llama.attention.head_count": { uint32: config.num_attention_heads },
    "llama.attention.head_count_kv": { uint32: config.num_key_value_heads },
    "llama.attention.layer_norm_rms_epsilon": { float32: config.rms_norm_eps },
    "llama.rope.freq_base": { float32: config.rope_theta },
    ...tokenizerMetadata(name, files, config.vocab_size),
  };
  return { name, metadata, tensors: tensorsOf(config) };
}

function tokenizerMetadata(name: string, files: ModelFiles, size: number): GgufMetadata {
  const tokenizer = tokenizerShape.safeParse(files.tokenizer).data;
  if (!tokenizer) throw unsupported(name, "tokenizer");
  const chat = chatShape.safeParse(files.tokenizerConfig).data;
  if (!chat) throw unsupported(name, "not-chat");

  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => TOKEN_TYPE.unused);
  for (const [token, id] of Object.entries(tokenizer.model.vocab)) {
    tokens[id] = token;
    types[id] = TOKEN_TYPE.normal;
  }
  for (const { id, content, special } of tokenizer.added_tokens) {
    tokens[id] = content;
    types[id] = special ? TOKEN_TYPE.control : TOKEN_TYPE.userDefined;
  }
  const first = tokens.indexOf(chat.bos_token);
  const last = tokens.indexOf(chat.eos_token);
  if (tokens.length > size || first < 0 || last < 0) throw unsupported(name, "tokenizer");

  return {
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smollm",
    "tokenizer.ggml.tokens": { strings: tokens },
    "tokenizer.ggml.token_type": { int32s: types },
    "tokenizer.ggml.merges": { strings: tokenizer.model.merges },
    "tokenizer.ggml.bos_token_id": { uint32: first },
    "tokenizer.ggml.eos_token_id": { uint32: last },
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.chat_template": chat.chat_template,
  };
}

function tensorsOf(config: Config): LlamaTensor[] {
  const { hidden_size: width, intermediate_size: inner, vocab_size: vocabulary } = config;
  const rowsPerHead = width / config.num_attention_heads;
  const keyRows = rowsPerHead * config.num_key_value_heads;
  const layer: LlamaTensor[] = [
    { source: "input_layernorm", name: "attn_norm", shape: [width] },
    { source: "self_attn.q_proj", name: "attn_q", shape: [width, width], rowsPerHead },
    { source: "self_attn.k_proj", name: "attn_k", shape: [keyRows, width], rowsPerHead },
    { source: "self_attn.v_proj", name: "attn_v", shape: [keyRows, width] },
    { source: "self_attn.o_proj", name: "attn_output", shape: [width, width] },
    { source: "post_attention_layernorm", name: "ffn_norm", shape: [width] },
    { source: "mlp.gate_proj", name: "ffn_gate", shape: [inner, width] },
    { source: "mlp.up_proj", name: "ffn_up", shape: [inner, width] },
    { source: "mlp.down_proj", name: "ffn_down", shape: [width, inner] },
  ];
  const layers = Array.from({ length: config.num_hidden_layers }, (_, index) =>
    layer.map((t) => ({
      ...t,
      source: `model.layers.${index}.${t.source}`,
      name: `blk.${index}.${t.name}`,
    })),
  );
  // Without an output tensor, llama.cpp uses the embeddings in its place.
  const output = config.tie_word_embeddings
    ? []
    : [{ source: "lm_head", name: "output", shape: [vocabulary, width] }];
  return [
    { source: "model.embed_tokens", name: "token_embd", shape: [vocabulary, width] },
    ...layers.flat(),
    { source: "model.norm", name: "output_norm", shape: [width] },
    ...output,
  ].map((t) => ({ ...t, source: `${t.source}.weight`, name: `${t.name}.weight` }));
}
