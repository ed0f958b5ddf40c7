import fc from "fast-check";
import { expect, test } from "vitest";
import { fromHalf, Q4_0, Q8_0, toHalf } from "../../../../src/hosts/cli/embedded/quantise.mts";

test.each([
  [1, 0x3c00],
  [-2, 0xc000],
  [65504, 0x7bff],
  [2 ** -14, 0x0400],
  [2 ** -24, 0x0001],
])("%d is the half-precision number %d", (value, bits) => {
  expect([toHalf(value), fromHalf(bits)]).toEqual([bits, value]);
});

test.each([
  ["Q8_0", Q8_0, 1 / 200, (bytes, i) => bytes.readInt8(2 + i)],
  ["Q4_0", Q4_0, 1 / 7.9, (bytes, i) => ((bytes[2 + (i % 16)] >> (i < 16 ? 0 : 4)) & 15) - 8],
])("%s keeps every weight to within a step", (_, encoding, tolerance, level) => {
  const weight = fc.integer({ min: -4000, max: 4000 }).map((n) => n / 1000);
  fc.assert(
    fc.property(fc.array(weight, { minLength: 32, maxLength: 32 }), (weights) => {
      const bytes = Buffer.from(encoding.encode(Float32Array.from(weights)));
      const scale = fromHalf(bytes.readUInt16LE());
      const worst = Math.max(...weights.map((w, i) => Math.abs(w - scale * level(bytes, i))));
      expect(worst).toBeLessThanOrEqual(Math.max(...weights.map(Math.abs)) * tolerance + 1e-5);
    }),
  );
});
