import { readdir, readFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { expect, test } from "vitest";
import { fromHalf } from "../../../../src/hosts/cli/embedded/quantise.mts";
import { ensureWeights } from "../../../../src/hosts/cli/embedded/weights.mts";
import { startHub } from "./loopback-hub";
import { tinyModel } from "./tiny-model";

/** Reads a GGUF file as its specification describes. A tensor is given as each row's first weight. */
function parseGguf(file) {
  let at = 8;
  const take = (bytes) => file.subarray(at, (at += bytes));
  const u32 = () => take(4).readUInt32LE();
  const u64 = () => Number(take(8).readBigUInt64LE());
  const text = () => take(u64()).toString();
  const array = (type = u32()) => Array.from({ length: u64() }, () => readers[type]());
  const readers = {
    4: u32,
    5: u32,
    6: () => take(4).readFloatLE(),
    7: () => take(1)[0] === 1,
    8: text,
    9: array,
  };
  const [tensorCount, entryCount] = [u64(), u64()];
  const entries = Array.from({ length: entryCount }, () => [text(), readers[u32()]()]);
  const infos = Array.from({ length: tensorCount }, () => ({
    name: text(),
    dimensions: Array.from({ length: u32() }, u64),
    type: u32(),
    offset: u64(),
  }));
  const data = file.subarray(Math.ceil(at / 32) * 32);
  const tensors = infos.map(({ name, dimensions: [width, height], type, offset }) => [
    name,
    Array.from({ length: height ?? width }, (_, row) => {
      if (type === 0) return data.readFloatLE(offset + row * 4);
      const block = offset + row * (width / 32) * 34;
      return Math.round(fromHalf(data.readUInt16LE(block)) * data.readInt8(block + 2));
    }),
  ]);
  return { metadata: Object.fromEntries(entries), tensors: Object.fromEntries(tensors) };
}

async function convert(options) {
  await startHub(tinyModel(options));
  const path = await ensureWeights("acme/tiny", () => {});
  return { path, ...parseGguf(await readFile(path)) };
}

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

test.each(["BF16", "F16", "F32"])(
  "%s weights keep their rows, but for queries and keys",
  async (dtype) => {
    const { tensors } = await convert({ dtype });
    const twoHeads = [1, 5, 2, 6, 3, 7, 4, 8, 9, 13, 10, 14, 11, 15, 12, 16];
    expect(tensors["blk.0.attn_k.weight"]).toEqual(twoHeads);
    expect(tensors["blk.0.attn_q.weight"]).toEqual([
      ...twoHeads,
      ...twoHeads.map((row) => row + 16),
    ]);
    expect(tensors["blk.0.attn_v.weight"]).toEqual(upTo(16));
    expect(tensors["blk.0.ffn_down.weight"]).toEqual(upTo(32));
    expect(tensors["token_embd.weight"]).toEqual(upTo(6));
    expect(tensors["output_norm.weight"]).toEqual(upTo(32));
  },
);

test.each([true, false])(
  "tied embeddings (%s) decide whether there is an output tensor",
  async (tied) => {
    const { tensors } = await convert({ config: { tie_word_embeddings: tied } });
    expect(tensors["output.weight"]).toEqual(tied ? undefined : upTo(6));
  },
);

test("the tokenizer and the chat template are carried over, and the sources deleted", async () => {
  const { metadata, path } = await convert();
  expect(metadata).toMatchObject({
    "llama.attention.head_count_kv": 2,
    "llama.rope.freq_base": 10000,
    "tokenizer.ggml.tokens": ["<s>", "</s>", "Ġ", "a", "Ġa", "[PAD5]"],
    "tokenizer.ggml.token_type": [3, 3, 1, 1, 1, 5],
    "tokenizer.ggml.merges": ["Ġ a"],
    "tokenizer.ggml.eos_token_id": 1,
    "tokenizer.chat_template": "{{ messages }}",
  });
  expect(await readdir(dirname(path))).toEqual([basename(path)]);
});

test.each([
  ["architecture", { config: { model_type: "qwen2" } }],
  ["architecture", { config: { rope_scaling: { rope_type: "llama3" } } }],
  ["architecture", { config: { quantization_config: { bits: 4 } } }],
  ["tokenizer", { tokenizer: { pre_tokenizer: null } }],
  ["not-chat", { chat: { chat_template: undefined } }],
])("another %s is refused before the weights are fetched: %j", async (reason, options) => {
  const hub = await startHub(tinyModel(options));
  await expect(ensureWeights("acme/tiny", () => {})).rejects.toMatchObject({
    problem: { code: "embedded-model-unsupported", model: "acme/tiny", reason },
  });
  expect(hub.downloads.filter(({ path }) => !path.endsWith(".json"))).toEqual([]);
});

test("weights that contradict the configuration are refused", async () => {
  await expect(convert({ config: { num_hidden_layers: 2 } })).rejects.toMatchObject({
    problem: { reason: "architecture" },
  });
});
