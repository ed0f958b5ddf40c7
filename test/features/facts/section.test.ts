import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { scanLinks } from "../../../src/core/notes/links";
import { proseSectionsOf } from "../../../src/core/notes/prose-sections";
import {
  verificationSections,
  withoutVerification,
} from "../../../src/core/notes/verification-section";
import { builtInType } from "../../../src/core/notes/types/built-in";
import { addSections } from "../../../src/features/authoring/add-sections";
import { claimsOf } from "../../../src/features/facts/claims";
import { factsIn, withRun } from "../../../src/features/facts/section";
import { fieldsOf } from "../../support/built-in-types";

const CLAIM = "Tin is a soft metal.";
const run = (findings, at = "2026-01-01T00:00:00.000Z", language = "en") =>
  ({ findings, at, fingerprint: "abc", isWholeNote: true, language }) as never;
const finding = (verdict, sources: object[] = []) => ({ claim: CLAIM, verdict, sources });
const page = { url: "https://a.example/x", title: "A", quote: null };

const OWN = "## Verification\n\nWe weighed every ingot twice.\n";
const ENTRY = `- **Supported** · 2026-01-01T00:00:00.000Z · ${CLAIM}\n`;
const CHECKS = `## Verification\n\n<!-- checked text: abc -->\n\n${ENTRY}`;
const supported = run([finding("supported")]);
const crlf = (text) => text.replaceAll("\n", "\r\n");

test.each([
  OWN,
  `${OWN}\n## Later\n\nMore text follows here.\n`,
  "## verification\n",
  "Verification\n---\n\n- **Supported** by the board\n",
  "### Verification\n",
  `## Verification\n\n\`\`\`md\n${CHECKS}\`\`\`\n`,
])("the user's section stays theirs, and ours has another heading: %j", (section) => {
  for (const saved of [String, crlf]) {
    const note = saved(`\uFEFF${CLAIM}\n\n${section}`);
    expect(withoutVerification(note)).toBe(note);
    expect(factsIn(note)).toBeNull();
    const checked = withRun(note, supported);
    expect(checked).toBe(note + saved(`\n${CHECKS.replace("tion", "tion (fact check)")}`));
    expect(withRun(checked, supported)).toBe(checked);
    expect(claimsOf(checked)).toEqual(claimsOf(note));
  }
});

test("the user's section, and their text below ours, can be revised and checked", () => {
  const note = `${CLAIM}\n\n${CHECKS}  - I doubt it.\nTin cries when bent.\n\n${OWN}`;
  const own = [CLAIM, "Tin cries when bent.", "We weighed every ingot twice."];
  expect(claimsOf(note).map(({ text }) => text)).toEqual(own);
  expect(proseSectionsOf(note).map(({ start, end }) => note.slice(start, end))).toEqual(own);
});

test.each([
  "My line.\n",
  "\nMy paragraph.\n\n[^1]: A footnote",
  "\n## Later\n\nText\n",
  "\n# Part\n",
])("a run changes our section where it stands, above %j", (below) => {
  const again = run([finding("refuted")]);
  const above = `${CLAIM}\n\n${CHECKS}  - I doubt it.\n`;
  for (const saved of [String, crlf]) {
    expect(withRun(saved(above + below), again)).toBe(
      saved(above + ENTRY.replace("Supported", "Refuted") + below),
    );
  }
});

test("ours is renamed once the user adds a section of its name", () => {
  const note = `${CLAIM}\n\n${CHECKS}\n${OWN}`;
  expect(withRun(note, supported)).toBe(note.replace("tion", "tion (fact check)"));
  const inChinese = withRun(`${CLAIM}\n\n${OWN}`, run([finding("supported")], undefined, "zh"));
  expect(verificationSections(inChinese)).toMatchObject([{ heading: "Verification（事实核查）" }]);
});

test("ours is known without its mark or its entries, and with the user's lines among them", () => {
  const note = `${CLAIM}\n\n${CHECKS}`;
  expect(withRun(note.replace(/<!--.*\n\n/, ""), supported)).toBe(note);
  expect(withRun(note.replace(ENTRY, "").replace(/\n$/, ""), supported)).toBe(note);
  const mixed = note.replace(ENTRY, `My remark.\n\n${ENTRY}`);
  expect(withRun(mixed, supported)).toBe(mixed);
});

test("new sections go before fact checks that are last, and move nothing", () => {
  const genus = "## Definition\n\nA metal.\n";
  const add = (text) =>
    addSections(text, builtInType("Entity"), `# Tin\n\n${genus}`, [fieldsOf("Entity")[0].key]);
  expect(add(`# Tin\n\n${CHECKS}`)).toBe(`# Tin\n\n${genus}\n${CHECKS}`);
  for (const note of [`# Tin\n\n${OWN}`, `# Tin\n\n${CHECKS}\n## Mine\n\nText\n`])
    expect(add(note)).toBe(`${note}\n${genus}`);
});

test("a changed verdict is appended, and the last one counts, in either language", () => {
  const verdicts = ["supported", "refuted", "supported"];
  const note = verdicts.reduce(
    (text, verdict, at) =>
      withRun(text, run([finding(verdict, [page])], undefined, at ? "zh" : "en")),
    CLAIM,
  );
  expect(note.match(/^- /gm)).toHaveLength(3);
  expect(factsIn(note)?.findings).toEqual([finding("supported", [page])]);
});

test("whatever a page says, an entry links to its source alone, loads nothing and reads back", () => {
  const hostile = fc
    .array(
      fc.constantFrom(
        ...["\n## Verification\n", "<script>", "<% x %>", "%%", "`", "$", "\\", " ", "word", "”"],
        ...["![](https://evil.example/a)", "[x](https://evil.example)", "https://evil.example"],
        ...["www.evil.example", "a@evil.example", "[[", "]]", "[", "]", "(", ")", "#tag", "**"],
      ),
    )
    .map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(hostile, hostile, hostile, (title, quote, tail) => {
      const url = `https://a.example/?${tail.replace(/\s/g, "")}`;
      const sourced = run([finding("supported", [{ url, title, quote }])]);
      const note = withRun(`${CLAIM}\n`, sourced);
      const html = marked.parse(note, { async: false });
      expect(html.match(/<a href="[^"?]*/g)).toEqual(['<a href="https://a.example/']);
      expect(html).not.toMatch(/<img|<script/);
      expect(note).not.toContain("<%");
      expect(note).not.toContain("%%");
      expect(scanLinks(note)).toEqual([]);
      expect(factsIn(note)?.findings[0].sources).toHaveLength(1);
      expect(withRun(note, sourced)).toBe(note);
    }),
  );
});
