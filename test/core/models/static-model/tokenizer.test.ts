import { expect, test } from "vitest";
import { piecesOf, wordsOf } from "../../../../src/core/models/static-model/tokenizer";

test.each([
  ["**Gödel's** CO₂-level, ＡＩ", ["gödel", "s", "co2", "level", "ai"]],
  ["Cafe\u0301 Café", ["café", "café"]],
  ["用Docker部署服务。", ["用", "docker", "部署", "署服", "服务"]],
  ["データ 𠮷野", ["デー", "ータ", "𠮷野"]],
  ["열역학", ["열역", "역학"]],
  ["Тёплый чайAPI हिन्दी", ["тёплый", "чай", "api", "हिन्दी"]],
  ["🔥 --- \u0301", []],
])("the words of %j", (text, words) => {
  expect(wordsOf(text)).toEqual(words);
});

const vocabulary = new Map(
  ["un", "under", "a", "##a", "##do", "##d", "##ing"].map((token) => [token, token]),
);

test.each([
  ["undoing", ["un", "##do", "##ing"]],
  ["underdo", ["under", "##do"]],
  ["do", []],
  ["undone", []],
  ["a".repeat(101), []],
])("the pieces of %s", (word, pieces) => {
  expect(piecesOf(word, vocabulary)).toEqual(pieces);
});
