import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { Linking } from "../../../../src/core/engine/linking";
import { LinkResolver } from "../../../../src/core/notes/link-resolver";
import { linkWriter } from "../../../../src/core/notes/linking/link-writer";
import { scanLinks } from "../../../../src/core/notes/links";
import { liveSyntaxIn } from "../../../../src/core/notes/live/scan";
import { headingKey } from "../../../../src/core/notes/names";
import { openRazor } from "../../../support/open-razor";
import { tempVault } from "../../../support/temp-vault";

const FILES = { "a/b/Heat engine.md": "", "a/c/Work.md": "", "Papers/x.pdf": "" };
const app = (settings: object) => ({ ".obsidian/app.json": JSON.stringify(settings) });
const using = (link: string) => ({ "a/c/Old.md": `${link} ${link} [[Nowhere]] ![[Work]]` });

const writerIn = async (files: object, from = "a/c/New.md") =>
  (await openRazor(tempVault({ ...FILES, ...files }))).get(Linking).writer(from);

test.each([
  [{}, "[[Heat engine|it]]"],
  [{ ".obsidian/app.json": "{" }, "[[Heat engine|it]]"],
  [app({ newLinkFormat: "absolute" }), "[[a/b/Heat engine|it]]"],
  [app({ useMarkdownLinks: true }), "[it](Heat%20engine.md)"],
  [app({ useMarkdownLinks: true, newLinkFormat: "relative" }), "[it](../b/Heat%20engine.md)"],
  [using("[x](Work.md)"), "[it](../b/Heat%20engine.md)"],
  [using("[x](Heat%20engine.md)"), "[it](Heat%20engine.md)"],
  [using("[[a/c/Work]]"), "[[a/b/Heat engine|it]]"],
  [{ ...using("[x](Work.md)"), ...app({ useMarkdownLinks: false }) }, "[[../b/Heat engine|it]]"],
])("in a vault with %j a link is %s", async (files, link) => {
  expect((await writerIn(files))({ path: "a/b/Heat engine.md" }, "it")).toBe(link);
});

test("a link leads to a heading or a page", async () => {
  const write = await writerIn({});
  expect(write({ path: "a/c/Work.md", heading: "Units: [SI]" }, "Work")).toBe(
    "[[Work#Units SI|Work]]",
  );
  expect(write({ path: "Papers/x.pdf", heading: "Top", page: 3 }, "p. 3")).toBe(
    "[[x.pdf#page=3|p. 3]]",
  );
});

test("a name that another file has, or will have, is not enough", async () => {
  const write = await writerIn({ "x.pdf": "", "a/y.png": "", "y.png.md": "" }, "Work.md");
  expect(write({ path: "Papers/x.pdf" }, "it")).toBe("[[Papers/x.pdf|it]]");
  expect(write({ path: "a/c/Work.md" }, "it")).toBe("[[a/c/Work|it]]");
  expect(write({ path: "y.png.md" }, "it")).toBe("[[y.png.md|it]]");
});

test("a file that no link can reach is only named", async () => {
  expect((await writerIn({ "C#.md": "" }))({ path: "C#.md" }, "*C#*")).toBe("\\*C\\#\\*");
});

test("any link reaches its file and heading, and shows its label as text", () => {
  const signs = [..."a熵 []()|^%$&:;`<>*_!'\"=~.?+", "%%", "%20", "<%", "&amp;", "]]"];
  const textOf = (...more: string[]) =>
    fc
      .array(fc.constantFrom(...signs, ...more), { maxLength: 6 })
      .map((parts) => `x${parts.join("")}y`);
  const style = fc.record({
    syntax: fc.constantFrom("wikilink", "markdown"),
    format: fc.constantFrom("shortest", "relative", "absolute"),
  });
  const [name, words] = [textOf(), textOf("#", "\\", "\n", "obsidian://", "![[a]]")];
  const entities = { amp: "&", lt: "<", gt: ">", quot: '"' };
  fc.assert(
    fc.property(style, name, name, words, words, (style, folder, file, heading, label) => {
      const path = `${folder}/${file}.md`;
      const link = linkWriter("n/New.md", style, () => [])({ path, heading }, label);
      const [read] = scanLinks(link);
      expect(new LinkResolver([path]).resolve(read.target, "n/New.md")).toBe(path);
      expect(headingKey(read.subpath)).toBe(headingKey(heading));
      expect(liveSyntaxIn(`${link} ${link}`)).toEqual([]);
      const html = /^<a [^>]*>([^<]*)<\/a>$/.exec(marked.parseInline(link) as string)?.[1];
      const shown =
        read.syntax === "wikilink"
          ? read.display
          : html?.replace(
              /&(#?\w+);/g,
              (_, key) => entities[key] ?? String.fromCharCode(Number(key.slice(1))),
            );
      expect(shown).toBe(label.replace(/\s+/g, " "));
    }),
    { numRuns: 500 },
  );
});
