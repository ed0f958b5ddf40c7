import fc from "fast-check";
import { expect, test } from "vitest";
import { guarded } from "../../../src/core/notes/guard";
import { liveSyntaxIn } from "../../../src/core/notes/live/scan";
import { hostileText } from "./arbitraries";

const OWN_SYNTAX = [
  "### Teh water",
  "> [!note] Teh\n> ```dataview\n> LIST\n> ```",
  "> [!note]\n> Teh sum:\n> $$\n> a\n> $$",
  "%% A private\nTeh line %%",
  "%% A private\n\n## Teh heading %%",
  "<!-- Teh\nsecret -->",
  "| Teh | b |\n| - | - |\n| $3 to $5 | <br> |",
  '```mermaid\ngraph TD\nA[Teh] --> B\nclick A "https://example.com"\n```',
  "```dataviewjs\ndv.span('Teh')\n```",
  "```ad-note\nTeh ![[a.png]]\n```",
  "<% tp.Teh() %> and `= this.Teh`",
  "See ![[Teh stove.png|200]] and ![Teh](https://example.com/a.png) ^stove",
  '<div style="color: red">Teh</div>\n<iframe src="https://example.com/v"></iframe>',
  "Teh #physics/heat, x<y, a stray ` and 100%%",
  "[^1]: Teh footnote\n[Teh]: https://example.com",
  "Open [Teh](obsidian://open?file=A), \\(x_Teh\\) and $\\href{https://example.com}{Teh}$",
  "    Teh <b> indented\n    ```dataviewjs",
  "%% Teh a %% and %% Teh b %%\n\n- <!-- Teh -->",
  "Update ```/etc/Teh.repo, or [Teh](On%20Teh:%20a%20note)",
  "A `Teh` List<Teh>",
  "Teh\n===\n\n---",
  "```js\nTeh open fence",
];

test.each(OWN_SYNTAX)("a word corrected in %j is all that changes", (own) => {
  const before = `Above.\n\n${own}\n`;
  const after = before.replaceAll("Teh", "The");
  expect(guarded(after, [before])).toBe(after);
  const asWindows = (text) => text.replaceAll("\n", "\r\n");
  expect(guarded(asWindows(after), [asWindows(before)])).toBe(asWindows(after));
  expect(guarded(`New first.\n\n${after}`, [before])).toBe(`New first.\n\n${after}`);
});

test.each([
  "## A heading\n\n### Below it\n\n---",
  "A claim.[^n] #tag\n\n[^n]: Its footnote.",
  "| a | b |\n| - | - |\n| $3 to $5 | `x` |",
  "> [!tip] Title\n> $$\n> a\n> - b\n> $$",
  "```mermaid\n---\ntitle: Heat\n---\npie\n```",
  "```mermaid\nflowchart LR\n  A --> B\n```",
])("what a model adds simply works: %j", (added) => {
  expect(guarded(`Mine.\n\n${added}`, ["Mine."])).toBe(`Mine.\n\n${added}`);
});

test.each([
  ["```dataviewjs\nx()\n```", "```text\nx()\n```"],
  ["<% tp.x %>", "< % tp.x %>"],
  ["<script>x</script>", "&lt;script>x&lt;/script>"],
  ["![](https://example.com/a.png) ![[Secret]]", "!\\[](https://example.com/a.png) !\\[[Secret]]"],
  ["`$= dv.x()` [a](javascript:x)", "`\u2060$= dv.x()` [a]\\(javascript:x)"],
  ["%% hidden %% <!-- checked text: 12 -->", "%\\% hidden %\\% &lt;!-- checked text: 12 -->"],
  ["## Verification", "### Verification"],
  ["- **Supported** · 2026-01-02 · A claim", "- \\**Supported** · 2026-01-02 · A claim"],
  ["[^1]: Not the user's.", "[\\^1]\\: Not the user's."],
  ["Not the user's. ^id", "Not the user's. \\^id"],
  [
    "[^2]: ```dataviewjs\n    x()\n    ```",
    "[^2]: &#96;&#96;&#96;dataviewjs\n    x()\n    &#96;&#96;&#96;",
  ],
  ["So \\(x^2\\).", "So $x^2$."],
  ["1. Sum\n\\[\na\n\\]\n2. End", "1. Sum\n   $$\n   a\n   $$\n2. End"],
])("%j is added as %j, and the user's own of its kind stays", (added, inert) => {
  const own =
    "Mine.[^1] ^id\n\n```dataviewjs\nmine()\n```\n\n%% private %% <% tp.mine %> ![](https://example.com/b.png)\n\n[^1]: Mine.";
  expect(guarded(`${added}\n\n${own}`, [own])).toBe(`${inert}\n\n${own}`);
});

test.each([
  ["![a](https://example.com/a.png)", "![a](https://other.example/a.png)", "!\\[a]"],
  ["![a](a.png)", "![a](https://other.example/a.png)", "!\\[a]"],
  ['<img src="a.png">', '<img src="a.png" onerror="x()">', "&lt;img"],
  ['<img alt=">" src="a.png">', '<img alt=">" src="//other.example">', "&lt;img"],
  ["```dataview\nLIST\n```", "```dataviewjs\nLIST\n```", "```text"],
  ["```js\nx()\n```", "```dataviewjs\nx()\n```", "```text"],
  ["```html\n<script>x()</script>\n```", "<script>x()</script>", "&lt;script>"],
  ["```ad-note\nText\n```", "```ad-note\nText <script>x</script>\n```", "&lt;script>"],
  ["<!-- mine -->", "<!-- checked text: 12 -->", "&lt;!"],
  ["%% a %%", "%% a <% tp.x %> %%", "< %"],
])("the user's %j lends nothing to %j", (before, after, inert) => {
  expect(guarded(after, [before])).toContain(inert);
});

test("a stray mark does not bare the user's comment", () => {
  const own = "Text.\n\n%% private %%";
  expect(guarded(`100%% ${own}`, [own])).toBe(`100%\\% ${own}`);
});

test("a body cannot open with properties", () => {
  expect(guarded("---\nprivate: false\n---\nText.", ["Text."])).toMatch(/^\\---\n/);
});

test("any text is left as it is beside itself, and has nothing live beside none", () => {
  fc.assert(
    fc.property(hostileText, (text) => {
      expect(guarded(text, [text])).toBe(text);
      expect(liveSyntaxIn(guarded(text, []))).toEqual([]);
    }),
    { numRuns: 2_000 },
  );
});
