import { describe, expect, test } from "vitest";
import { LinkResolver } from "../../../src/core/notes/link-resolver";
import { scanLinks } from "../../../src/core/notes/links";

describe("cases that the captures lack, unverified in the app", () => {
  test.each([
    ["`[[a]]` $[[b]]$ <!-- [[c]] --> %% [[d]] %%\n```\n[[e]]\n```", ["d"]],
    ["[[a [[b]] c]] [[d\ne]] [x](f g.md) [y](https://e.org)", ["b"]],
    ["[x](Old%20Name.md#Part) ![y](<a b.png>) [z](100%.md)", ["Old Name.md", "a b.png", "100%.md"]],
    ["| a |\n|---|\n| [[热\\|text]] |\n\n[^1]: [[b]]", ["热", "b"]],
    ["---\r\na: 'see [[It''s]]' # [[no]]\r\nb: |\r\n    [[c]]\r\n---\r\n[[d]]", ["It's", "c", "d"]],
    ['---\na: "[[x]]\n---\n[[b]]', ["b"]],
  ])("%j links to %j", (text, targets) => {
    expect(scanLinks(text).map((link) => link.target)).toEqual(targets);
  });

  const paths = ["Root.md", "a/Root.md", "a/b/N.md", "long-name/N.md", "a/v1.2.md", "a/p.png"];
  test.each([
    ["root", "a/x.md", "Root.md"],
    ["./Root", "a/x.md", "a/Root.md"],
    ["../Root.md", "a/b/x.md", "a/Root.md"],
    ["../Root", "x.md", null],
    ["N", "long-name/x.md", "long-name/N.md"],
    ["N", "long-name/deep/x.md", "a/b/N.md"],
    ["b/n#Part", "x.md", "a/b/N.md"],
    ["v1.2", "x.md", "a/v1.2.md"],
    ["p", "x.md", null],
  ])("%j from %j reaches %j", (target, source, path) => {
    expect(new LinkResolver(paths).resolve(target, source)).toBe(path);
  });

  test("answers follow files as they come and go", () => {
    const resolver = new LinkResolver(["long/N.md"]);
    const answers = () => [resolver.resolve("N", "x.md"), resolver.linkTextFor("long/N.md")];
    expect(answers()).toEqual(["long/N.md", "N"]);
    resolver.add("a/n.md");
    expect(answers()).toEqual(["a/n.md", "long/N"]);
    resolver.remove("a/n.md");
    expect(answers()).toEqual(["long/N.md", "N"]);
  });
});

test.each(["\n", " "])("every link of a huge paragraph is found, joined by %j", (gap) => {
  const text = Array.from(
    { length: 3_000 },
    (_, n) => `*a* [my_b](Note_${n}.md) ![[c_d ${n}]]`,
  ).join(gap);
  expect(scanLinks(text)).toHaveLength(6_000);
});
