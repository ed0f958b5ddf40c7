import { describe, expect, test } from "vitest";
import { fieldsOf } from "../../src/notes/schema";
import { nodeText } from "../support/temp-vault";
import { ARCHIVE, open, run, undoLast } from "./harness";

const merged = (opening, sections = {}) => ({
  value: {
    action: "merge",
    opening,
    sections: Object.entries(sections).map(([heading, text]) => ({ heading, text })),
  },
});
const directive = (number) => ({ value: { action: `keep_${number}`, opening: "", sections: [] } });

/** Proposes to merge the second of `files` into the first. */
async function propose(files, ...replies) {
  const { vault, server, razor } = await open(files);
  const [kept, other] = Object.keys(files);
  server.script(...replies);
  const task = await run(razor, razor.resolver.merge(kept, [other]));
  const review = () => razor.reviews.open(task.taskId);
  const accept = async () => {
    await razor.reviews.accept(task.taskId);
    return (await razor.log.settle([task]))[0];
  };
  const text = async () => {
    expect((await accept()).reason).toBeNull();
    return vault.read(kept);
  };
  const body = async () => (await text()).replace(/^---\n[^]*?\n---\n/, "");
  return { vault, server, razor, task, review, accept, text, body };
}

const PAIR = { "A.md": "Alpha fact.\n", "B.md": "Beta fact.\n" };
const BOTH = merged("Alpha fact. Beta fact.");

test("a merge is held, then written as one snapshot that one undo takes back", async () => {
  const files = { ...PAIR, "S.md": "[[B]]" };
  const { vault, razor, task, server, accept } = await propose(files, BOTH);
  expect(task).toMatchObject({ taskType: "DedupResolution", reason: { code: "review-needed" } });
  expect(vault.picture()).toEqual(files);

  await accept();
  expect(vault.picture()).toMatchObject({
    "A.md": "---\naliases:\n  - B\n---\nAlpha fact. Beta fact.\n",
    [`${ARCHIVE}/B (archived).md`]: "Beta fact.\n",
    "S.md": "[[A|B]]",
  });
  expect(server.requests).toHaveLength(1);
  await undoLast(razor);
  expect(vault.picture()).toEqual(files);
});

test("the kept note's BOM, line ends and title stay", async () => {
  const { text } = await propose({ ...PAIR, "A.md": "\uFEFF# Title\r\n\r\nAlpha fact.\r\n" }, BOTH);
  expect(await text()).toBe(
    "\uFEFF---\r\naliases:\r\n  - B\r\n---\r\n# Title\r\n\r\nAlpha fact. Beta fact.\r\n",
  );
});

describe("marks survive", () => {
  test("footnotes whose labels clash are told apart, and code is no footnote", async () => {
    const code = "```\n[^1]: a pattern\n```";
    const { body, server } = await propose(
      {
        "A.md": "Alpha.[^1] More.[^1-2]\n\n[^1]: First.\n[^1-2]: Taken.\n",
        "B.md": `Beta.[^1]\n\n${code}\n\n[^1]: Second.\n\n    Goes on.\n`,
      },
      merged(`Alpha.[^1] More.[^1-2]\n\nBeta.[^1-3]\n\n${code}`),
    );
    expect(server.requests[0].prompt).toContain(`Beta.[^1-3]\n\n${code}`);
    expect(await body()).toBe(
      `Alpha.[^1] More.[^1-2]\n\nBeta.[^1-3]\n\n${code}\n\n` +
        "[^1]: First.\n[^1-2]: Taken.\n[^1-3]: Second.\n\n    Goes on.\n",
    );
  });

  test("a passage that lost its mark is put back, in place if it was copied", async () => {
    const table = "| a |\n| - |\n| 1 |\n\n^table";
    const { body } = await propose(
      {
        "A.md": "Alpha fact. ^a\n\n## Use\n\nUsed widely.\n",
        "B.md": `## Use\n\nBeta fact [see @müller2020, p. 3].\n\n## Data\n\n${table}\n`,
      },
      merged("Alpha fact.", { Use: "Used widely." }),
    );
    expect(await body()).toBe(
      "Alpha fact. ^a\n\n## Use\n\nUsed widely.\n\nBeta fact [see @müller2020, p. 3].\n\n" +
        `## Data\n\n${table}\n`,
    );
  });

  test("even a directive to keep one drops none", async () => {
    const { body } = await propose(
      { ...PAIR, "B.md": "Alpha fact.[^n]\n\n[^n]: Source.\n" },
      directive(1),
    );
    expect(await body()).toBe("Alpha fact.[^n]\n\n[^n]: Source.\n");
  });
});

test("what is dropped is listed, and properties are joined", async () => {
  const { review, text } = await propose(
    {
      "A.md": "---\ntags: [one]\nsource: book\n---\n## Part\n\nAlpha fact.\n",
      "B.md":
        "---\ntags: two\nsource: web\nauthor: Ann\nrating: 5\n---\n# Odd title\n\n" +
        "Alpha fact. Zebras graze near [[Rivers]] #wild\n\n## Gone\n",
      "S.md": "[[B#Gone]] [[A#Part]]",
    },
    merged("", { Part: "Alpha fact." }),
  );
  expect((await review()).losses.map(({ kind, path, text }) => [kind, path, text])).toEqual([
    ["text", "B.md", "# Odd title"],
    ["text", "B.md", "Zebras graze near [[Rivers]] #wild"],
    ["link", "B.md", "Rivers"],
    ["tag", "B.md", "wild"],
    ["property", "B.md", 'source: "web"'],
    ["property", "B.md", "rating: 5"],
    ["anchor", "S.md", "B#Gone"],
  ]);
  expect(await text()).toContain("tags:\n  - one\n  - two\nsource: book\nauthor: Ann\n");
});

test("a link within the note is listed when its heading goes", async () => {
  const files = { ...PAIR, "B.md": "See [[#Part]].\n\n## Part\n" };
  const { review } = await propose(files, merged("Alpha fact. See [[#Part]]."));
  expect((await review()).losses).toEqual([{ kind: "anchor", path: "A.md", text: "A#Part" }]);
});

test("dropping most of the kept note is flagged", async () => {
  const { task } = await propose(PAIR, merged("Beta."));
  expect(task.reason).toMatchObject({ code: "review-needed", loses: true });
});

test.each([
  ["![[alpha.png]]", false],
  ["![[alpha.png]]", true],
  ["![alpha](media/alpha%20fact.png)", false],
  ["![alpha](media/alpha%20fact.png)", true],
])("the kept note's %s, kept: %s, is flagged only if it goes", async (embed, isKept) => {
  const text = "Alpha fact, as a png in the media folder shows at some length.";
  const files = { ...PAIR, "A.md": `${text}\n\n${embed}\n` };
  const { task } = await propose(files, merged(`${text} Beta fact.\n\n${isKept ? embed : ""}`));
  expect(task.reason).toMatchObject({ code: "review-needed", loses: !isKept });
});

describe("prompt labels", () => {
  test.each(["As Note A says, alpha.", "See note 2.", "笔记一认为如此。", "Name: A\n\nAlpha."])(
    "%j is rejected, and the model asked again",
    async (leak) => {
      const { body, server } = await propose(PAIR, merged(leak), BOTH);
      expect(server.requests).toHaveLength(2);
      expect(await body()).toBe("Alpha fact. Beta fact.\n");
    },
  );

  test("the author's own words are no label", async () => {
    const sentence = "Note a rule: the note A is 440 Hz.";
    const { body } = await propose({ ...PAIR, "A.md": sentence }, merged(`${sentence} Beta fact.`));
    expect(await body()).toContain(sentence);
  });
});

test("the model's text is inert, while the author's blocks, links and tags stay live", async () => {
  const query = "```dataviewjs\nmine()\n```";
  const { body } = await propose(
    { "A.md": `${query}\n`, "B.md": "See ![[C]] #mine\n" },
    merged(
      `${query}\n\nRead ![[C]] #mine\n\n## Verification\n\n` +
        "<script>x</script> ![](a.png) ![[Secret]] <% run %> #forged\n\n" +
        "```dataviewjs\ntheirs()\n```",
    ),
  );
  const text = await body();
  expect(text).toContain(`${query}\n\nRead ![[C]] #mine`);
  expect(text).toContain("```text\ntheirs()");
  expect(text).not.toMatch(/^## |<script|!\[\]|!\[\[Secret|<%| #forged/m);
});

test("both notes' web addresses are kept, and one that neither has is taken out", async () => {
  const [a, b] = ["[one](https://a.example/1)", "https://b.example/2"];
  const { body } = await propose(
    { "A.md": `Alpha ${a}.\n`, "B.md": `Beta ${b}.\n` },
    merged(`Both ${a}, ${b} and [three](https://a.example/3).`),
  );
  expect(await body()).toBe(`Both ${a}, ${b} and three.\n`);
});

test("a reworded passage keeps its link, made to work from the kept note's folder", async () => {
  const files = { "A.md": "Alpha.\n", "x/B.md": "See [it](./C.md).\n", "x/C.md": "" };
  const { body } = await propose(files, merged("Alpha; read [it](x/C.md)."));
  expect(await body()).toBe("Alpha; read [it](x/C.md).\n");
});

describe("nodes", () => {
  const [first, second] = fieldsOf("Entity").map(({ heading }) => heading.en);
  const evergreen = `${nodeText({ nodeState: "Evergreen" })}## ${first}\n\nAlpha.\n\n## ${second}\n\nMore.\n`;
  const files = { "A.md": evergreen, "B.md": `${nodeText({ nodeType: "Theory" })}Beta.\n` };

  test("the model sees both schemas; an Evergreen returns to Draft, in shape and with its identity", async () => {
    const { text, server } = await propose(files, merged("", { [second]: "More. Beta." }));
    for (const type of ["Entity", "Theory"] as const)
      expect(server.requests[0].prompt).toContain(`- ${fieldsOf(type)[1].heading.en}: `);
    expect(await text()).toBe(
      evergreen
        .replace("Evergreen", "Draft")
        .replace("\n---\n", "\naliases:\n  - B\n---\n")
        .replace("More.", "More. Beta."),
    );
  });

  test("a directive to keep the first changes no prose, and so no state", async () => {
    const { text } = await propose(files, directive(1));
    expect(await text()).toBe(evergreen.replace("\n---\n", "\naliases:\n  - B\n---\n"));
  });

  test("two stubs are merged with no model", async () => {
    const { text, server } = await propose({
      "A.md": nodeText(),
      "B.md": nodeText({ tags: "[b]" }),
    });
    expect(await text()).toMatch(/nodeState: Stub[^]*tags:\n {2}- b\n[^]*---\n$/);
    expect(server.requests).toEqual([]);
  });
});

test("a directive to keep the second takes its text as it is, under the first's name", async () => {
  const other = "Alpha fact.\n<b>Mine</b>\n\n\n## Beta ##\nFact.\n";
  const { body } = await propose({ ...PAIR, "B.md": other }, directive(2));
  expect(await body()).toBe(other);
});

describe("while the review is held", () => {
  test("new links are found at acceptance", async () => {
    const { vault, accept } = await propose({ ...PAIR, "S.md": "[[B]]" }, BOTH);
    vault.write("New.md", "![[B]]");
    vault.write("S.md", "Typed. [[B]]");
    await accept();
    expect([vault.read("New.md"), vault.read("S.md")]).toEqual(["![[A]]", "Typed. [[A|B]]"]);
  });

  test.each(["A.md", "B.md"])(
    "typing in %s voids the proposal, and a retry makes another",
    async (path) => {
      const { vault, razor, server, task, accept } = await propose(PAIR, BOTH, BOTH);
      vault.edit(path, (text) => `${text}Typed.\n`);
      const typed = vault.picture();
      expect((await accept()).reason).toEqual({ code: "changed-since-review" });
      expect(server.requests).toHaveLength(1);

      await razor.queue.resume([task.taskId]);
      expect((await razor.log.settle([task]))[0].reason).toMatchObject({ code: "review-needed" });
      expect(server.requests[1].prompt).toContain("Typed.");
      expect(vault.picture()).toEqual(typed);
    },
  );

  test("new properties or line ends do not", async () => {
    const { vault, text } = await propose(PAIR, BOTH);
    vault.write("A.md", "---\r\nmodified: today\r\n---\r\nAlpha fact.\r\n");
    expect(await text()).toMatch(/modified: today\r\n[^]*Alpha fact. Beta fact.\r\n$/);
  });
});

test("an excluded note is not sent to be merged", async () => {
  const { razor, server } = await open({ "A.md": "Alpha.", "Diary/B.md": "Beta." });
  await razor.settings.update((all) => ({ ...all, exclusions: { folders: ["Diary"] } }));
  await expect(run(razor, razor.resolver.merge("A.md", ["Diary/B.md"]))).rejects.toMatchObject({
    problem: { code: "note-excluded" },
  });
  expect(server.requests).toEqual([]);
});
