import { expect, test } from "vitest";
import { inertRevision } from "../../src/notes/revised-text";
import { problem } from "../ports/temp-folder";
import { setUp, statusesOf } from "../queue/harness";
import { nodeText } from "../support/temp-vault";

const LONG = "Heat flows from hot bodies to cold ones, and never the other way of its own accord.";
const BODY = `# Heat\n\n## Definition\n\nEnergy in transit.\n\n## My notes\n\nMine alone.\n\n## Examples\n\n- A stove\n`;
const heat = (nodeState = "Draft", body = BODY) => nodeText({ nodeId: "heat", nodeState }) + body;

const rewriting = (sections: Record<string, string>) => ({
  value: { sections: Object.entries(sections).map(([heading, text]) => ({ heading, text })) },
});

/** Revises Heat.md up to the review. */
async function held(text: string, sections: Record<string, string>, options = {}, others = {}) {
  const rig = await setUp({ "Heat.md": text, ...others });
  const { razor, server, vault } = rig;
  server.script(rewriting(sections));
  const [task] = await rig.start(
    await razor.editing.revise("Heat.md", { instruction: "Improve it", ...options }),
  );
  expect(task.reason?.code).toBe("review-needed");
  expect(vault.read("Heat.md")).toBe(text);
  const accept = async (positions?: number[]) => {
    await razor.reviews.accept(task.taskId, positions);
    return (await razor.log.settle([task]))[0];
  };
  return { ...rig, task, accept, review: await razor.reviews.open(task.taskId) };
}

test("only the accepted hunks are written, and the user's section is not even sent", async () => {
  const changes = { Definition: "Energy on the move.", Examples: "- A stove\n- The Sun" };
  const { review, accept, vault, server } = await held(heat(), changes);
  expect(review.hunks.map(({ heading }) => heading)).toEqual(["Definition", "Examples"]);
  await accept([1]);
  expect(vault.read("Heat.md")).toBe(`${heat()}- The Sun\n`);
  expect(server.requests[0].prompt).not.toContain("Mine alone");
});

test("a section that only repeats what was asked of it is not offered", async () => {
  const { razor, server, start } = await setUp({ "Heat.md": heat() });
  server.script(
    rewriting({ Definition: "Its whole new text, in Markdown." }),
    rewriting({ Definition: "Energy on the move." }),
  );
  const [task] = await start(await razor.editing.revise("Heat.md", { instruction: "Improve it" }));
  expect(JSON.stringify((await razor.reviews.open(task.taskId)).hunks)).toContain("on the move");
});

test("accepting no hunk leaves an Evergreen as it was", async () => {
  const { accept, vault } = await held(heat("Evergreen"), { Definition: "Other." });
  await accept([]);
  expect(vault.read("Heat.md")).toBe(heat("Evergreen"));
});

test.each([[undefined], [[0]]])("BOM, CRLF and properties survive hunks %j", async (positions) => {
  const asSaved = (text: string) =>
    `\uFEFF${text.replace("---\n", "---\n# Mine\nrating:   5\n").trimEnd().replaceAll("\n", "\r\n")}`;
  const changes = { Definition: "Energy.\nIn transit.", Examples: "- A fire" };
  const { accept, vault, razor } = await held(asSaved(heat()), changes);
  await accept(positions);
  const revised = heat().replace("Energy in transit.", changes.Definition);
  expect(vault.read("Heat.md")).toBe(
    asSaved(positions ? revised : revised.replace("A stove", "A fire")),
  );
  await razor.log.settle(await razor.undo.last());
  expect(vault.read("Heat.md")).toBe(asSaved(heat()));
});

test.each([
  "See ![[stove.png|200]] and ![a](https://example.com/a.png) now ^stove",
  "Tagged #physics/heat now %%check this%%",
  "It is `= this.rating` now<br>and $E = mc^2$",
  "[^1]: A footnote, now",
  "- [[Heat pump]]: moves heat now",
  "Open [it](obsidian://open?file=A) now",
])("the user's own syntax stays live when its paragraph is reworded: %s", (original) => {
  const reworded = original.replace("now", "today");
  expect(inertRevision(reworded, [original])).toBe(reworded);
});

test("what the model adds beside it stays inert", () => {
  const original = "See [it](https://example.com/a) and [[Heat]].";
  const added = "![it](https://example.com/a) [[Heat]](javascript:x) ![[Other]] #new <img src=x>";
  expect(inertRevision(added, [original])).toBe(
    "!\\[it](https://example.com/a) [[Heat]]\\(javascript:x) !\\[[Other]] \\#new &lt;img src=x>",
  );
});

test("a revision may cite what the note or the instruction does, and nothing else", async () => {
  const cited = "See https://note.example/a, https://typed.example/b and";
  const { accept, vault } = await held(
    heat("Draft", "## Definition\n\nFrom https://note.example/a.\n"),
    { Definition: `${cited} https://invented.example/c.` },
    { instruction: "Also cite https://typed.example/b" },
  );
  await accept();
  expect(vault.read("Heat.md")).toBe(heat("Draft", `## Definition\n\n${cited} ….\n`));
});

test("indented text and fences that the model copies keep their bytes", () => {
  const original = "    indented\n    code\n\n```dataview\nLIST\n```\n\n- a\n\t- b";
  expect(inertRevision(`${original}\n- c`, [original])).toBe(`${original}\n- c`);
});

test("a section that loses most of its text is flagged", async () => {
  const text = heat("Draft", `## Definition\n\n${LONG} ${LONG}\n`);
  const { task, review } = await held(text, { Definition: "Heat flows." });
  expect(task.reason).toMatchObject({ loses: true });
  expect(review.hunks).toMatchObject([{ shrinks: true }]);
});

test("so is a dropped embed or block id, however short", async () => {
  const text = heat("Draft", `## Definition\n\n${LONG} ^law\n\n![[a.png]]\n`);
  const { task, review } = await held(text, { Definition: LONG });
  expect(task.reason).toMatchObject({ loses: true });
  expect(review.losses.map((loss) => loss.text)).toEqual(["![[a.png]]", "^law"]);
});

test("typing, promoting and renaming during the review are kept, and the note returns to Draft", async () => {
  const { accept, vault } = await held(heat(), { Definition: "Energy on the move." });
  const typed = (text: string) => text.replace("Mine alone.", "Mine, and more.");
  vault.write("Heat.md", typed(heat("Evergreen")));
  vault.move("Heat.md", "Physics/Warmth.md");
  expect(await accept()).toMatchObject({ status: "Completed" });
  expect(vault.read("Physics/Warmth.md")).toBe(typed(heat()).replace("in transit", "on the move"));
  expect(vault.picture()).not.toHaveProperty(["Heat.md"]);
});

test("typing in the very passage holds the task again", async () => {
  const { accept, vault } = await held(heat(), { Definition: "Energy on the move." });
  const typed = heat().replace("in transit", "that I reworded");
  vault.write("Heat.md", typed);
  expect(await accept()).toMatchObject({ status: "Paused", reason: { code: "overlap" } });
  expect(vault.read("Heat.md")).toBe(typed);
});

test("a source is sent and linked after the user's own, in an ordinary note too", async () => {
  const text = "---\nsources: https://example.com\n---\nOld words.\n";
  const sources = [{ path: "Book.md", excerpt: "The chosen part." }];
  const book = { "Book.md": "The chosen part. The rest." };
  const { accept, vault, server } = await held(text, { "(opening)": "New." }, { sources }, book);
  await accept();
  expect(server.requests[0].prompt).toContain("The chosen part.");
  expect(server.requests[0].prompt).not.toContain("The rest.");
  expect(vault.read("Heat.md")).toBe(
    '---\nsources:\n  - https://example.com\n  - "[[Book]]"\n---\nNew.\n',
  );
});

test("text under a later first-level heading can be revised", async () => {
  const text = "# One\n\n## A\n\nFirst.\n\n# Two\n\nSecond.\n";
  const { accept, vault } = await held(text, { Two: "Later." }, { section: "two" });
  await accept();
  expect(vault.read("Heat.md")).toBe(text.replace("Second.", "Later."));
});

test("a note longer than the context is refused whole, and revised by section", async () => {
  const text = `## Long\n\n${`${LONG}\n\n`.repeat(2000)}## Short\n\nOld.\n`;
  const { razor, server, start, accept, vault } = await held(
    text,
    { Short: "New." },
    { section: "Short" },
  );
  await accept();
  const whole = await start(await razor.editing.revise("Heat.md", { instruction: "Shorten" }));
  expect(whole).toMatchObject([{ status: "Failed", reason: { code: "prompt-too-long" } }]);
  expect(server.requests).toHaveLength(1);
  expect(vault.read("Heat.md")).toBe(text.replace("Old.", "New."));
});

test("a waiting revision never lands on another note that has taken the path", async () => {
  const { razor, vault, queue, server } = await setUp({ "Heat.md": heat() });
  await queue.pauseAll();
  const tasks = await razor.jobs.start(await razor.editing.revise("Heat.md", { instruction: "x" }));
  vault.write("Heat.md", "A diary.\n");
  await queue.resumeAll();
  expect(statusesOf(await razor.log.settle(tasks))).toEqual(["Failed"]);
  expect(server.requests).toEqual([]);
});

test("an archived copy is refused, since its id would lead to the live note", async () => {
  const path = "Concepts/Archive/Heat (copy 1).md";
  const { razor } = await setUp({ "Heat.md": heat(), [path]: heat() });
  const archived = problem("note-archived");
  await expect(razor.editing.revise(path, { instruction: "x" })).rejects.toMatchObject(archived);
  await expect(razor.editing.promote(path)).rejects.toMatchObject(archived);
  expect((await razor.standingOf(path)).actions).toEqual([]);
});
