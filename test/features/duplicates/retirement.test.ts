import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DuplicateFinder } from "../../../src/features/duplicates/duplicate-finder";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { planRetirement } from "../../../src/features/duplicates/retirement";
import { problem } from "../../core/ports/temp-folder";
import { nodeText } from "../../support/temp-vault";
import { ARCHIVE, ENTROPY, keepIn, open, run } from "./harness";

const crlf = (text) => text.replaceAll("\n", "\r\n");
const canvas = (...nodes) => JSON.stringify({ nodes });
const listed = (losses) => losses.map(({ kind, path, text }) => `${kind} ${path} ${text}`);

/** Plans the end of Old.md, and gives each new text by its path. */
function plan(files, survivor = {}) {
  const all = Object.entries({ "Kept.md": "", "Old.md": "", ...files }).map(([path, text]) => ({
    path,
    text,
  }));
  const paths = all.map(({ path }) => path);
  const mentions = { paths, files: all, symlinks: new Map(), unreadable: [] };
  const planned = planRetirement({ ...all[0], ...survivor }, [all[1]], mentions, "Archive");
  const after = Object.fromEntries(planned.files.map(({ path, after }) => [path, after]));
  const body = after["Kept.md"].replace(/^---\r?\n[^]*?\n---\r?\n/, "");
  return { ...planned, after, body };
}

describe("headings and blocks", () => {
  const NOTES = {
    "Kept.md": crlf("## Shared, part\n\nSame. ^same\n\nOne thing.\nSo. ^clash\n\n## Detail\n"),
    "Old.md":
      "## Shared part\n\nSame. ^same\n\nAnother.\nSo. ^clash\n\n### Detail\n\n## Own\n\n- Text.[^1] ^own\n\n[^1]: Foot.\n",
  };

  test.each([
    ["shared part", "Kept"],
    ["^same", "Kept"],
    ["Never there", "Kept"],
    ["^clash", "Old (archived)"],
    ["^OWN", "Old (archived)"],
    ["Own", "Old (archived)"],
    ["Shared part#Detail", "Old (archived)"],
  ])("#%s leads to %s", async (subpath, note) => {
    const { after, losses } = await keepIn({ ...NOTES, "S.md": `![[Old#${subpath}]]` });
    expect(after["S.md"]).toBe(`![[${note}#${subpath}]]`);
    expect(losses).toEqual([]);
  });

  test("an id in code is no block", () => {
    const { after } = plan({
      "Kept.md": "```\nx ^a\n```\n",
      "Old.md": "x ^a\n",
      "S.md": "![[Old#^a]]",
    });
    expect(after["S.md"]).toBe("![[Old (archived)#^a]]");
  });

  test("each card of a canvas goes its own way", () => {
    const cards = (own, whole) =>
      canvas({ subpath: "#Own", file: own }, { file: whole }, { file: own, subpath: "#^clash" });
    const { after } = plan({ ...NOTES, "M.canvas": cards("Old.md", "Old.md") });
    expect(after["M.canvas"]).toBe(cards("Archive/Old (archived).md", "Kept.md"));
  });

  test("a block that a merge carries over takes its links along", () => {
    const files = {
      "Kept.md": "K.\n",
      "Old.md": "See [[P]]. ^a\n",
      "P.md": "",
      "S.md": "![[Old#^a]]",
    };
    expect(plan(files, { merged: "K.\n\nSee [[P]]. ^a\n" }).after["S.md"]).toBe("![[Kept#^a]]");
  });

  test("an id that both blocks of a merged text have keeps both its meanings", () => {
    const [kept, old] = [
      "Mine. ^a\n\nAs ![[#^a]].\n",
      "Theirs. ^a\n\n## Own\n\nSo ![[#^a]], [[#Own]].\n",
    ];
    const { after, body } = plan(
      { "Kept.md": kept, "Old.md": old, "S.md": "![[Kept#^a]] ![[Old#^a]]" },
      { merged: `${old.replace("## Own\n\n", "")}\n${kept}` },
    );
    expect(body).toBe(
      `Theirs.\n\nSo ![[Old (archived)#^a]], [[Old (archived)#Own|Own]].\n\n${kept}`,
    );
    expect(after["S.md"]).toBe("![[Kept#^a]] ![[Old (archived)#^a]]");
    expect(after["Archive/Old (archived).md"]).toBe(old);
  });

  test("links to a heading that held a redirected link follow its new words", async () => {
    const links = (heading, shown) =>
      `[[S#${heading}${shown}]] ![[S#Top#${heading}]] [x](S.md#${heading.replaceAll(" ", "%20")}) [[S#Top]]`;
    const { after } = await keepIn({
      "S.md": "# Top\n\n## On [[Old]]\n\n[[#On Old]]",
      "T.md": links("On Old", ""),
      "M.canvas": canvas({ file: "S.md", subpath: "#On Old" }),
    });
    expect(after).toMatchObject({
      "S.md": "# Top\n\n## On [[Kept|Old]]\n\n[[#On Kept Old|On Old]]",
      "T.md": links("On Kept Old", "|S > On Old"),
      "M.canvas": canvas({ file: "S.md", subpath: "#On Kept Old" }),
    });
  });
});

describe("the kept note's earlier text", () => {
  const files = {
    "Kept.md": "## Gone\n\n[p](./P.md) [[#Gone]] ^a\n\n## Stays\n",
    "P.md": "",
    "S.md": "![[Kept#Gone]] ![[Kept#^a]] ![[Kept#Stays]] [[Kept]] [[Kept (archived)]]",
  };
  const merged = "## Stays\n\n[[#Gone]]\n";

  test("is archived when it loses any, and links to what went lead there", () => {
    const { after, body, losses, files: edits } = plan(files, { merged, losesText: true });
    expect(edits[0].path).toBe("Kept.md");
    expect(after["Archive/Kept (archived 2).md"]).toBe(files["Kept.md"].replace("./P", "../P"));
    expect(after["S.md"]).toBe(
      "![[Kept (archived 2)#Gone]] ![[Kept (archived 2)#^a]] ![[Kept#Stays]] [[Kept]] [[Kept (archived)]]",
    );
    expect(body).toBe("## Stays\n\n[[Kept (archived 2)#Gone|Gone]]\n");
    expect(losses).toEqual([]);
  });

  test("is otherwise not, and such links are listed", () => {
    const { after, losses } = plan(files, { merged });
    expect(Object.keys(after)).toEqual(["Kept.md", "Archive/Old (archived).md", "Old.md"]);
    expect(listed(losses)).toContain("anchor S.md Kept#Gone");
  });
});

describe("links that Obsidian does not index", () => {
  test.each([
    "[a]\n\n[a]: NAME.md",
    '> [a b]: <NAME.md#A part> "Title"',
    "[a]:\n  NAME.md 'Title'\n[b]: NAME.md",
    "```ad-note\ntitle: ![[NAME]]\n\n[x](NAME.md) `[[Old]]`\n```",
    "````ad-tip\n```ad-note\n![[NAME]]\n```\n```\n[[Old]]\n```\n````",
    "- a\n  - b\n    ```ad-note\n    ![[NAME]]\n    ```",
    "> ```ad-note\n> ![[NAME]]\n> ```",
    "<details>\n<summary>![[NAME]]</summary>\n    ![[NAME]] <code>[[Old]]</code> <!-- [[Old]] -->\n</details>",
    "![[NAME]]\n\n```\n[a]: Old.md\n```\n\n[^a]: Old.md\n\n[a]: Old is no link\n\n<pre>\n[[Old]]\n</pre>",
  ])("%j", (text) => {
    for (const saved of [text, `\uFEFF${crlf(text)}`]) {
      const { after, losses } = plan({ "S.md": saved.replaceAll("NAME", "Old") });
      expect(after["S.md"]).toBe(saved.replaceAll("NAME", "Kept"));
      expect(losses).toEqual([]);
    }
  });

  test.each([
    ["S.md", "```dataview\nLIST FROM [[Old]] WHERE secret\n```", "dataview: Old"],
    ["S.md", '```dataviewjs\ndv.page("Old.md")\n```', "dataviewjs: Old.md"],
    ["S.md", "```query\nfile:Old\n```", "query: Old"],
    ["S.md", "Due `= [[old]].due`.", "dataview: old"],
    ["S.md", "```button\naction [[Old]]\n```", "button: Old"],
    ["S.md", 'See <a class="internal-link" href="Old">it</a>.', "HTML: Old"],
    ["S.md", "[x](obsidian://open?vault=V&file=Old)", "obsidian://: Old"],
    ["M.canvas", canvas({ text: "```dataview\nLIST FROM [[Old]]\n```" }), "dataview: Old"],
    ["B.base", 'filters: file.name == "Old"', "base: Old"],
  ])("%s with %j is listed", async (path, text, label) => {
    const { after, losses } = await keepIn({ [path]: text });
    expect(after[path]).toBe(text);
    expect(listed(losses)).toEqual([`unchecked ${path} ${label}`]);
  });

  test("a link whose pipe splits a table cell is listed", () => {
    const { losses } = plan({
      "S.md": "| a |\n| - |\n| [[Old|x]] |\n",
      "T.md": "| a |\n| - |\n| [[Old\\|x]] |\n",
    });
    expect(losses.map(({ path }) => path)).toEqual(["S.md"]);
  });

  test("code and queries about other notes are not", () => {
    const text =
      '`[[Old]]`\n\n```js\n"Old"\n```\n\n```dataview\nLIST FROM [[Kept]] OR "Older"\n```';
    expect(plan({ "S.md": text }).losses).toEqual([]);
  });
});

describe("a symbolic link and its target", () => {
  async function linked(text = ENTROPY) {
    const rig = await open({ "a/Real.md": text, "Other.md": "Other.\n" });
    fs.symlinkSync("a/Real.md", join(rig.vault.root, "Link.md"));
    return rig;
  }

  test("are no duplicates, and one node", async () => {
    const { razor } = await linked(nodeText({ nodeId: "n" }) + ENTROPY);
    expect(await razor.get(DuplicateFinder).scan()).toEqual({ clusters: [], pairs: [] });
    expect((await razor.catalog.open("n"))?.path).toBe("a/Real.md");
    expect((await razor.catalog.find("link")).path).toBe("a/Real.md");
  });

  test.each([
    ["Link.md", "a/Real.md", "same-note"],
    ["a/Real.md", "Link.md", "same-note"],
    ["Other.md", "a/Real.md", "symlinked-note"],
    ["Other.md", "Link.md", "symlinked-note"],
  ])("%s does not take the place of %s", async (kept, other, code) => {
    const { razor } = await linked();
    await expect(razor.get(DuplicateResolver).keep(kept, [other])).rejects.toMatchObject(
      problem(code),
    );
    await expect(razor.get(DuplicateResolver).merge(kept, [other])).rejects.toMatchObject(
      problem(code),
    );
  });

  test("are edited once, and stay linked", async () => {
    const { razor, vault } = await linked("[[Other]]\n");
    const task = await run(razor, razor.get(DuplicateResolver).keep("Link.md", ["Other.md"]));
    expect(task.paths).toEqual(["a/Real.md", `${ARCHIVE}/Other (archived).md`, "Other.md"]);
    expect(vault.read("Link.md")).toBe("---\naliases:\n  - Other\n---\n[[Real|Other]]\n");
    expect(fs.readlinkSync(join(vault.root, "Link.md"))).toBe("a/Real.md");
  });
});
