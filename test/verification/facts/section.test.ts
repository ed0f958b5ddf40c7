import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { scanLinks } from "../../../src/notes/links";
import { splitSections } from "../../../src/notes/sections";
import { factStandingOf, withRun } from "../../../src/verification/facts/section";

const CLAIM = "Tin is a soft metal.";
const run = (findings, at = "2026-01-01T00:00:00.000Z", language = "en") =>
  ({ findings, at, fingerprint: "abc", isWholeNote: true, language }) as never;
const finding = (verdict, sources: object[] = []) => ({ claim: CLAIM, verdict, sources });
const page = { url: "https://a.example/x", title: "A", quote: null };

test("the user's own lines stay, the section moves last, and two become one", () => {
  const note = `\uFEFF${CLAIM}\r\n\r\n## verification\r\n\r\nMy remark.\r\n\r\n## Later\r\n\r\nText\r\n\r\n## Verification\r\nAnother`;
  const written = withRun(note, run([finding("supported", [page])]));
  expect(splitSections(written).map(({ heading }) => heading)).toEqual(["Later", "Verification"]);
  expect(written).toMatch(/^\uFEFFTin[^]*My remark\.\r\nAnother\r\n\r\n- \*\*Supported/);
  expect(written).not.toMatch(/[^\r]\n/);

  const remarked = `${written}  - I doubt this source.\r\n`;
  const later = "2027-01-01T00:00:00.000Z";
  expect(withRun(remarked, run([finding("supported", [page])], later))).toBe(
    remarked.replace("2026", "2027"),
  );
});

test("a changed verdict is appended, and the last one counts, in either language", () => {
  const verdicts = ["supported", "refuted", "supported"];
  const note = verdicts.reduce(
    (text, verdict, at) =>
      withRun(text, run([finding(verdict, [page])], undefined, at ? "zh" : "en")),
    CLAIM,
  );
  expect(note.match(/^- /gm)).toHaveLength(3);
  expect(factStandingOf(note)?.findings).toEqual([finding("supported", [page])]);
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
      expect(factStandingOf(note)?.findings[0].sources).toHaveLength(1);
      expect(withRun(note, sourced)).toBe(note);
    }),
  );
});
