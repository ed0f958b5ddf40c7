/** Every weight of row `r` is `r + 1`, which each format holds exactly, so a moved row shows. */
const rows = (count, length) =>
  Float32Array.from({ length: count * length }, (_, i) => Math.floor(i / length) + 1);

const ENCODERS = {
  F32: (values) => values,
  BF16: (values) => Uint16Array.from(new Uint32Array(values.buffer), (bits) => bits >>> 16),
  F16: (values) =>
    Uint16Array.from(new Uint32Array(values.buffer), (bits) => (bits >>> 13) - 0x1c000),
};

function safetensors(shapes, dtype) {
  const header = { __metadata__: { format: "pt" } };
  let offset = 0;
  const data = shapes.map(([name, shape]) => {
    const bytes = Buffer.from(ENCODERS[dtype](rows(shape[0], shape[1] ?? 1)).buffer);
    header[`${name}.weight`] = { dtype, shape, data_offsets: [offset, (offset += bytes.length)] };
    return bytes;
  });
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...data]);
}

/** The files of a one-layer Llama with four heads of eight rows, in two shards. */
export function tinyModel({ config = {}, tokenizer = {}, chat = {}, dtype = "BF16" } = {}) {
  const layer = Object.entries({
    input_layernorm: [32],
    post_attention_layernorm: [32],
    "self_attn.q_proj": [32, 32],
    "self_attn.k_proj": [16, 32],
    "self_attn.v_proj": [16, 32],
    "self_attn.o_proj": [32, 32],
    "mlp.gate_proj": [64, 32],
    "mlp.up_proj": [64, 32],
    "mlp.down_proj": [32, 64],
  }).map(([name, shape]) => [`model.layers.0.${name}`, shape]);
  const outer = Object.entries({
    "model.embed_tokens": [6, 32],
    "model.norm": [32],
    lm_head: [6, 32],
  });
  return {
    "model-00001-of-00002.safetensors": safetensors(layer, dtype),
    "model-00002-of-00002.safetensors": safetensors(outer, dtype),
    "config.json": JSON.stringify({
      model_type: "llama",
      hidden_size: 32,
      intermediate_size: 64,
      num_hidden_layers: 1,
      num_attention_heads: 4,
      num_key_value_heads: 2,
      max_position_embeddings: 128,
      vocab_size: 6,
      rms_norm_eps: 1e-5,
      rope_theta: 10000,
      tie_word_embeddings: true,
      ...config,
    }),
    "tokenizer.json": JSON.stringify({
      normalizer: null,
      pre_tokenizer: {
        pretokenizers: [
          { type: "Digits", individual_digits: true },
          { type: "ByteLevel", add_prefix_space: false },
        ],
      },
      added_tokens: [
        { id: 0, content: "<s>", special: true },
        { id: 1, content: "</s>", special: true },
      ],
      model: { type: "BPE", vocab: { Ġ: 2, a: 3, Ġa: 4 }, merges: [["Ġ", "a"]] },
      ...tokenizer,
    }),
    "tokenizer_config.json": JSON.stringify({
      bos_token: "<s>",
      eos_token: "</s>",
      chat_template: "{{ messages }}",
      ...chat,
    }),
  };
}
