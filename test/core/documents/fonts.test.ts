import { expect, test } from "vitest";
import { FontReader } from "../../../src/core/documents/drawing/fonts";

/** Each glyph is its code, what the font's map says of it, and its name. */
function read(name: string, shown: [code: number, mapped?: string, name?: string][]): string {
  const [_map, differences] = [[], []];
  for (const [code, mapped, own] of shown) [_map[code], differences[code]] = [mapped, own];
  const reader = new FontReader("f", { name: `ABCDEF+${name}`, toUnicode: { _map }, differences });
  const glyphs = shown.map(([code, unicode = String.fromCharCode(code)]) => ({
    ...{ originalCharCode: code, unicode, width: 500, isSpace: false },
  }));
  reader.learn(glyphs);
  return glyphs.map((glyph) => reader.textOf(glyph)).join("");
}

test("TeX's fonts are read without a map", () => {
  expect(read("CMSY10", [[0], [20], [49], [50]])).toBe("−≤∞∈");
  expect(read("CMMI10", [[11], [58], [61]])).toBe("α./");
  expect(read("CMR10", [[12], [108], [101], [123]])).toBe("file–");
});

test("and despite the maps that Ghostscript writes for them", () => {
  expect(
    read("LMMathSymbols10-Regular", [
      [106, "♣", "bar"],
      [20, "f", "lessequal"],
    ]),
  ).toBe("|≤");
  expect(
    read("LMMathItalic10-Regular", [
      [18, "¹", "theta"],
      [120, "x"],
    ]),
  ).toBe("θx");
});

test("but not by their codes, once those have been changed", () => {
  expect(read("CMSY10", [[1, "∈"], [2, "≤"], [3]])).toBe("∈≤\uFFFD");
});

test("the code of an unknown font's sign is not taken for a letter", () => {
  expect(read("MathPi", [[49], [53], [109]])).toBe("\uFFFD\uFFFD\uFFFD");
});

test.each([
  ["SymbolMT", "m", undefined],
  ["Symbol", "£", undefined],
  ["Wingdings-Regular", "J", undefined],
  ["MT-Extra", "\uF061", undefined],
  ["AdvP4C4E74", "¼", undefined],
  ["AdvEls-ent5", "1", "one"],
  ["Minion", "m", "mu"],
  ["Minion", "2", "minus"],
  ["Minion", "7", "one.oldstyle"],
])("a map is not believed that has %s draw %s with the glyph %s", (font, mapped, name) => {
  expect(read(font, [[65, mapped, name]])).toBe("\uFFFD");
});

test("nor one that has many glyphs for one letter", () => {
  expect(
    read(
      "Minion",
      Array.from("1234567", (code) => [Number(code), "a"]),
    ),
  ).toBe("\uFFFD".repeat(7));
});

test("a map is believed where nothing speaks against it", () => {
  expect(
    read("Symbol", [
      [109, "μ", "mu"],
      [49, "1", "one"],
      [177, "±"],
    ]),
  ).toBe("μ1±");
  expect(
    read("SegoeUISymbol", [
      [1, "A", "a.sc"],
      [2, "ж", "b"],
    ]),
  ).toBe("Aж");
  expect(read("Wingdings", [[1, "\uF0A7"]])).toBe("•");
  expect(read("AdvOT863180fb", Array.from(["F", "i", "g", " .", "1"].entries()))).toBe("Fig.1");
});

test("a variant or ligature is known by its name", () => {
  expect(
    read("Minion", [
      [1, undefined, "T_h"],
      [2, undefined, "e.sc"],
      [39, undefined, "quotesingle.ts1"],
      [3, undefined, "one.oldstyle"],
      [4, undefined, "g4"],
    ]),
  ).toBe("The'1\uFFFD");
});

test("a pdf.js that keeps its maps and codes to itself gives no wrong letter", () => {
  const reader = new FontReader("f", { isType3Font: true });
  const glyphs = Array.from("Heat", (unicode) => ({ unicode, width: 500, isSpace: false }));
  for (const codeOf of [(at: number) => 43 + at, () => undefined]) {
    const shown = glyphs.map((glyph, at) => ({ ...glyph, originalCharCode: codeOf(at) }));
    reader.learn(shown);
    expect(shown.map((glyph) => reader.textOf(glyph)).join("")).toBe("Heat");
  }
});

test("a name with few vowels does not discredit its font, however often it stands", () => {
  const reader = new FontReader("f", { name: "Consolas", toUnicode: { _map: [] } });
  const glyphsOf = (text: string) =>
    Array.from(text, (unicode, at) => ({ originalCharCode: at, unicode, width: 500 }));
  for (const text of ["load the graphics file", ...Array(40).fill("run xdvipdfmx -V")])
    reader.learn(glyphsOf(text));
  expect(reader.textOf(glyphsOf("x")[0])).toBe("x");
});
