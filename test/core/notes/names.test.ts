import fc from "fast-check";
import { expect, test } from "vitest";
import { LinkResolver } from "../../../src/core/notes/link-resolver";
import { scanLinks } from "../../../src/core/notes/links";
import {
  applyNamingTemplate,
  checkNamingTemplate,
  nameKey,
  toFileName,
} from "../../../src/core/notes/names";
import { hostileText } from "./arbitraries";

test.each([
  ["TCP/IP: what is it?", "TCP／IP： what is it？"],
  ["C#", "C＃"],
  ["NUL", "ＮUL"],
  ["com1.txt", "ｃom1.txt"],
  ["..", "．．"],
  ["热力学", "热力学"],
  ["a\u202E\0b\nc", "ab c"],
  ["5%% 5%", "5％％ 5%"],
  ["README.md", "README．md"],
])("%j is filed as %j, under the same key", (name, fileName) => {
  expect(toFileName(name)).toBe(fileName);
  expect(nameKey(fileName)).toBe(nameKey(name));
});

test("long names are bounded and stay apart", () => {
  const [a, b] = ["a", "b"].map((end) => toFileName("热😀".repeat(99) + end));
  expect(a).not.toBe(b);
  expect(Buffer.byteLength(a)).toBeLessThanOrEqual(180);
  expect(a.isWellFormed()).toBe(true);
});

test("any name gives a legal file that a wikilink reaches", () => {
  fc.assert(
    fc.property(fc.oneof(hostileText, fc.string({ unit: "binary" }), fc.string()), (name) => {
      const fileName = toFileName(name);
      expect(fileName).not.toMatch(/^$|^[. ]|[. ]$|[\\/:*?"<>|\p{Cc}]/u);
      const path = `Notes/${fileName}.md`;
      const [link] = scanLinks(`[[${fileName}]]`);
      expect(new LinkResolver([path]).resolve(link.target, "a.md")).toBe(path);
    }),
    { numRuns: 500 },
  );
});

test.each([
  ["Café", "CAFE\u0301"],
  ["Straße", "STRASSE"],
  [" heat  death", "Ｈeat\u00A0death"],
  ["熵（Entropy）", "熵 (entropy)"],
])("%j and %j are one name", (a, b) => {
  expect(nameKey(a)).toBe(nameKey(b));
});

test("different names keep different keys", () => {
  expect(new Set(["C", "C#", "C++", "a part", "apart"].map(nameKey)).size).toBe(5);
});

test.each([
  ["{{name}} ({{english}})", "熵", "Entropy", "熵 (Entropy)"],
  ["{{name}} ({{english}})", "Entropy", "entropy", "Entropy"],
  ["{{english}} ({{name}})", "熵", "", "熵"],
  ["{{ Type }} - {{name}} - {{english}}", "f() $& {{type}}", "", "Entity - f() $& {{type}}"],
])("%j names %j, %j", (template, name, english, expected) => {
  expect(checkNamingTemplate(template)).toBe(true);
  expect(applyNamingTemplate(template, { name, english, type: "Entity" })).toBe(expected);
});

test.each(["", "{{type}}", "{{name}} {{date}}", "{{name}} {{type"])("%j is no template", (text) => {
  expect(checkNamingTemplate(text)).toBe(false);
});
