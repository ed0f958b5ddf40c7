import fc from "fast-check";
import { expect, test } from "vitest";
import { grammarFor } from "../../../../src/hosts/cli/embedded/grammar.mts";

/** These grammars have no recursion, so each can be unfolded into a regular expression. */
function patternFor(schema) {
  const rules = new Map(
    grammarFor(schema)
      .trim()
      .split("\n")
      .map((line) => line.split(/ ::= (.*)/, 2)),
  );
  const unfold = (name) =>
    rules.get(name).replace(/"(?:\\.|[^"\\])*"|\[(?:\\.|[^\]\\])*\]|[a-z][\w-]*| /g, (part) => {
      if (part === " ") return "";
      if (part[0] === "[") return part;
      if (part[0] !== '"') return `(?:${unfold(part)})`;
      return `(?:${JSON.parse(part).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`;
    });
  return new RegExp(`^(?:${unfold("root")})$`, "u");
}

const allows = (schema, value) => patternFor(schema).test(JSON.stringify(value));

test("an object has every member, in order and on one line", () => {
  const properties = {
    'a"b': { type: "string", enum: ["x\\y", "z"] },
    n: { type: "number" },
    ok: { type: "boolean" },
  };
  const pattern = patternFor({ type: "object", properties });
  expect(String.raw`{"a\"b": "x\\y", "n": -0.25, "ok": true}`).toMatch(pattern);
  expect(String.raw`{"a\"b": "w", "n": 1, "ok": true}`).not.toMatch(pattern);
  expect(String.raw`{"a\"b": "z", "n": 01, "ok": true}`).not.toMatch(pattern);
  expect(String.raw`{"a\"b": "z", "ok": true}`).not.toMatch(pattern);
});

test("strings and lists are allowed exactly within their bounds", () => {
  const bounds = (most) => fc.tuple(fc.nat(most), fc.nat(most), fc.nat(2 * most));
  fc.assert(
    fc.property(fc.oneof(bounds(3), bounds(150)), ([min, extra, length]) => {
      const max = min + extra;
      const fits = length >= min && length <= max;
      const text = `${"x".repeat(length)}.`.slice(1);
      expect(
        allows({ type: "string", minLength: min, maxLength: max }, length === 1 ? "x" : text),
      ).toBe(fits);
      const list = patternFor({
        type: "array",
        items: { type: "integer" },
        minItems: min,
        maxItems: max,
      });
      expect(list.test(`[${Array(length).fill(1).join(", ")}]`)).toBe(fits);
    }),
  );
});

test("whatever passes as a string is valid JSON", () => {
  const pattern = patternFor({ type: "string" });
  const unit = fc.constantFrom("a", "n", "u", "熵", '"', "\\", "\n", "\t", " ");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 5 }), (inside) => {
      fc.pre(pattern.test(`"${inside}"`));
      expect(JSON.parse(`"${inside}"`)).toBeTypeOf("string");
    }),
  );
});
