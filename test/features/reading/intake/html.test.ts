import { expect, test } from "vitest";
import { savingEdits } from "../../../../src/features/reading/intake";
import { intake, outside } from "./harness";
import { ARTICLE, caseIn, CASES, pageOfCase, pageWith } from "./pages";

async function noteOf(html: string | Uint8Array) {
  const { razor, one } = await intake();
  const [edit] = await savingEdits(razor, await one(outside("page.html", html)));
  return edit.after;
}

test.each(Object.entries(CASES))("%s", async (_, [html, markdown]) => {
  expect(caseIn(await noteOf(pageOfCase(html)))).toBe(markdown);
});

test("only the article is kept", async () => {
  const note = await noteOf(pageWith(ARTICLE));
  expect(note).toMatch(/^---\ntitle: Entropy\n[^]*---\n\n# Entropy\n\nHeat is[^]*## Work/);
  expect(note).not.toMatch(/NAVIGATION|SIDEBAR|FOOTER|Physics Pages/);
});

test("a heading loses its anchor's sign, and keeps one of its own", async () => {
  const headings =
    '<h2>In C#</h2><p>One.<h2>In F#<a href="#f">#</a></h2><p>Two.<h2>End ¶</h2><p>Three.';
  expect((await noteOf(pageWith(ARTICLE + headings))).match(/^## .*/gm).slice(-3)).toEqual([
    "## In C#",
    "## In F#",
    "## End",
  ]);
});

test("a long text in sections is kept whole, without the comments below it", async () => {
  const sections = Array.from(
    { length: 80 },
    (_, at) => `<section><h2>Part ${at}</h2>${ARTICLE.repeat(at === 3 ? 30 : 1)}</section>`,
  );
  const comments = `<div id="comments">${"<p>COMMENT: I read all of this, and I do not agree, at all.</p>".repeat(300)}</div>`;
  const note = await noteOf(`<body><div>${sections.join("")}</div>${comments}`);
  expect(note.match(/^## Part/gm)).toHaveLength(80);
  expect(note).not.toContain("COMMENT");
});

test("a page that a table or a form lays out is prose", async () => {
  const note = await noteOf(
    `<form><table><tr><td><a href=/>Home</a><td>${ARTICLE}<tr><td>a<td>b</table></form>`,
  );
  expect(note).toContain("\n\n## Work\n\nWork is");
});

test("elements nested without end are refused, and deep ones read", async () => {
  const { problemOf } = await intake();
  expect(await problemOf(outside("a.html", "<div>".repeat(200_000)))).toMatchObject({
    code: "page-without-article",
  });
  expect(await noteOf(`${"<x-y>".repeat(20_000)}Text`)).toContain("Text");
  expect(await noteOf("<div>".repeat(300) + ARTICLE)).toContain("Pressure is measured");
});

test.each([
  ["Windows", `<meta charset="iso-8859-1"><p>5\x9610 \x80`, "5–10 €"],
  ["a late tag", `<link href="${"a".repeat(3000)}"><meta charset=gbk><p>\xC8\xC8\xC1\xA6`, "热力"],
  ["a tag in a comment", `<!-- <meta charset="gbk"> --><p>caf\xC3\xA9`, "café"],
  ["a tag that cannot be true", `<meta charset="utf-16"><p>caf\xC3\xA9`, "café"],
])("an encoding is read as a browser reads it: %s", async (_, bytes, text) => {
  expect(await noteOf(Buffer.from(bytes, "latin1"))).toContain(`\n${text}\n`);
});

test("a server's error page is refused also as a file", async () => {
  const page = "<title>404 Not Found</title><p>The requested URL was not found.";
  expect(await (await intake()).problemOf(outside("a.html", page))).toMatchObject({
    code: "page-without-article",
  });
});

test("prose about references stays, though it names a year", async () => {
  const { one, textOf } = await intake();
  const prose = "In 2011 the language gained references that bind to temporaries.";
  const { passages } = await textOf(await one(outside("a.html", `<h2>References</h2><p>${prose}`)));
  expect(passages).toMatchObject([{ text: prose }]);
});
