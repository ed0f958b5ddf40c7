import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { hashJson } from "../../../src/core/storage/hash";

test("a hash is SHA-256 of the JSON with its keys in order", () => {
  const expected = createHash("sha256").update('{"a":["熵😀"],"b":1}').digest("hex");
  expect(hashJson({ b: 1, a: ["熵😀"] })).toBe(expected);
});

test("a text cut in the middle of a character has a hash", () => {
  expect(hashJson(["😀".slice(0, 1)])).toBe(hashJson(["\uFFFD"]));
});
