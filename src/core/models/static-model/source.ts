/** A span of a published file. Any other bytes are refused, so nothing in it needs parsing with care. */
export type FilePart = Readonly<{ path: string; start: number; bytes: number; sha256: string }>;

/** The parts of a BERT-style model on a hub that the built-in model is made from. */
export interface ModelSource {
  readonly repository: string;
  readonly revision: string;
  /** One token a line, the words in order of falling frequency. */
  readonly vocabulary: FilePart;
  /** One row of little-endian float32 for each token. */
  readonly table: FilePart;
  readonly dimensions: number;
}

/** Apache 2.0. The table is the tensor `embeddings.word_embeddings.weight`, half of its file. */
export const MINI_LM: ModelSource = {
  repository: "sentence-transformers/all-MiniLM-L6-v2",
  revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
  vocabulary: {
    path: "vocab.txt",
    start: 0,
    bytes: 231_508,
    sha256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
  },
  table: {
    path: "model.safetensors",
    start: 808_088,
    bytes: 46_881_792,
    sha256: "352d34a4ad725bb742f36fc3f2a2dcfa7f07317926128d47c362198125003892",
  },
  dimensions: 384,
};
