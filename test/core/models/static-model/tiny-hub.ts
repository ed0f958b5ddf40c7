import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import type { ModelSource } from "../../../../src/core/models/static-model/source";
import { EMBEDDING_DIMENSIONS, wordVector } from "../../../support/model-server";

const FILLERS = Array.from({ length: 2500 }, (_, index) => `filler${index}`);
const WORDS = "car automobile engine river bank bread ka ri ##ka ##ri ##s 热 冷".split(" ");
const TOKENS = ["[UNK]", ",", "the", ...FILLERS, ...WORDS];
const MEANINGS = { automobile: "car", 冷: "热" };

/** As in a real model, synonyms are close, so are all Chinese characters, and every row is offset. */
const rowOf = (token) =>
  wordVector(MEANINGS[token] ?? token.replace("##", "ending")).map((value) => value + 2);

const HEADER = Buffer.from("a header of odd length.");
const vocabulary = Buffer.from(`${TOKENS.join("\n")}\n`);
const table = Buffer.from(Float32Array.from(TOKENS.flatMap(rowOf)).buffer);
const FILES = { "vocab.txt": vocabulary, weights: Buffer.concat([HEADER, table, HEADER]) };

const partOf = (path, start, bytes) => ({
  path,
  start,
  bytes: bytes.length,
  sha256: createHash("sha256").update(bytes).digest("hex"),
});

export const TINY_SOURCE: ModelSource = {
  repository: "test/tiny",
  revision: "0123456789abcdef",
  vocabulary: partOf("vocab.txt", 0, vocabulary),
  table: partOf("weights", HEADER.length, table),
  dimensions: EMBEDDING_DIMENSIONS,
};

/** Serves the tiny model by range until the test ends. Replace `answer` to misbehave. */
export async function startTinyHub() {
  const hub = {
    hubUrl: "",
    requests: 0,
    answer: (response, range) => response.writeHead(206).end(range),
  };
  const server = createServer(({ url, headers }, response) => {
    hub.requests++;
    const file = FILES[url.replace(`/test/tiny/resolve/${TINY_SOURCE.revision}/`, "")];
    if (!file) return void response.writeHead(404).end();
    const [first, last] = headers.range.match(/\d+/g).map(Number);
    hub.answer(response, file.subarray(first, last + 1), file);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  hub.hubUrl = `http://127.0.0.1:${server.address().port}`;
  return hub;
}
