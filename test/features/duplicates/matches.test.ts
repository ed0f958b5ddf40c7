import { expect, test } from "vitest";
import { matchesOf } from "../../../src/features/duplicates/duplicate-finder";

test("a cluster is listed with the reasons of the pair whose score it shows", () => {
  const [closest, weaker] = [[{ kind: "same-text" }], [{ kind: "similar-name" }]];
  const members = ["A.md", "B.md", "C.md"];
  const { likely } = matchesOf({
    clusters: [{ members, score: 0.99 }],
    pairs: [
      { a: "B.md", b: "C.md", score: 0.99, tier: "likely", reasons: closest },
      { a: "A.md", b: "B.md", score: 0.9, tier: "likely", reasons: weaker },
    ],
  });
  expect(likely).toEqual([{ paths: members, score: 0.99, reasons: closest }]);
});
