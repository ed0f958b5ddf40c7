import { expect, test } from "vitest";
import { Authoring } from "../../../src/features/authoring/authoring";
import { contentRequest } from "../../../src/features/authoring/content-task";
import { Editing } from "../../../src/features/authoring/editing";
import { problem } from "../../core/ports/temp-folder";
import { pathOf, setUp, statusesOf } from "../../core/queue/harness";
import { changing } from "../../support/edit-replies";
import { nodeText } from "../../support/temp-vault";

const [BOOK, WORDS] = ["Reading/Book.md", "Heat is what the book says."];
const FILES = { [BOOK]: `${WORDS} The rest was not chosen.\n` };
const stubFrom = (link: string) => nodeText({ nodeId: "heat", sources: `"${link}"` });

/** Queues a job, lets the user act before it starts, and runs it in a later process. */
async function queued(files, jobOf, act) {
  const rig = await setUp({ ...FILES, ...files });
  const { razor, queue, vault } = rig;
  await queue.pauseAll();
  const tasks = await razor.jobs.start(await jobOf(razor));
  await act(vault, rig);
  const later = await rig.restart();
  await later.queue.resumeAll();
  return { ...rig, razor: later, tasks: await later.log.settle(tasks) };
}

const STUB = { "Heat.md": stubFrom("[[Book]]") };
const generate = (razor) => razor.get(Editing).generate("Heat.md");
const rename = (vault) => vault.move(BOOK, "Reading/Tome.md");

test.each([
  [
    "its name",
    (razor, sources) =>
      razor.get(Authoring).create([{ name: "Heat", nodeType: "Entity", sources }]),
  ],
  [
    "a phrase",
    (razor, sources) =>
      razor
        .get(Authoring)
        .createFromPhrases(["Heat"], { name: "Heat", nodeType: "Entity", sources }),
  ],
])(
  "a note created from %s follows a renamed source, and sends only the selection",
  async (_, create) => {
    const sources = [{ path: BOOK, excerpt: WORDS }];
    const { server, vault } = await queued({}, (razor) => create(razor, sources), rename);
    expect(vault.read(pathOf("Heat"))).toMatch(/nodeState: Draft[^]*"\[\[Tome\]\]"/);
    expect(server.requests.at(-1).prompt).toContain(WORDS);
    expect(server.requests.at(-1).prompt).not.toContain("not chosen");
  },
);

test("a revision follows a renamed source", async () => {
  const revise = (razor) =>
    razor.get(Editing).revise("Old.md", { instruction: "x", sources: [{ path: BOOK }] });
  const { razor, tasks, server, vault } = await queued(
    { "Old.md": "Old.\n" },
    revise,
    (files, rig) => {
      rename(files);
      rig.server.script(changing([1, "", "New."]));
    },
  );
  await razor.reviews.accept(tasks[0].taskId);
  await razor.log.settle(tasks);
  expect(server.requests[0].prompt).toContain(WORDS);
  expect(vault.read("Old.md")).toContain("[[Tome]]");
});

test("a waiting Stub follows a source whose link was updated", async () => {
  const { tasks, server } = await queued(STUB, generate, (vault) => {
    rename(vault);
    vault.write("Heat.md", stubFrom("[[Tome]]"));
  });
  expect(statusesOf(tasks)).toEqual(["Completed"]);
  expect(server.requests[0].prompt).toContain(WORDS);
});

const namesake = (vault) => vault.write("Book.md", "Another book.");
const exclude = (_, { razor }) =>
  razor.settings.update((all) => ({
    ...all,
    exclusions: { ...all.exclusions, folders: ["Reading"] },
  }));

test.each([
  ["renamed, and its link was not", rename, "source-unclear"],
  ["outranked by a namesake", namesake, "source-unclear"],
  ["deleted", (vault) => vault.remove(BOOK), "source-unclear"],
  ["emptied", (vault) => vault.write(BOOK, "---\na: b\n---\n# Book\n"), "source-empty"],
  ["excluded", exclude, "note-excluded"],
])("a Stub is not written, now or later, once its source is %s", async (_, act, code) => {
  const { tasks, server, vault, razor } = await queued(STUB, generate, act);
  expect(tasks[0].reason).toMatchObject({ code });
  const again = generate(razor).then((job) => razor.jobs.preview(job));
  await expect(again).rejects.toMatchObject(problem(code));
  expect(server.requests).toEqual([]);
  expect(vault.read("Heat.md")).toBe(STUB["Heat.md"]);
});

test("a note that took a renamed source's name is not read, and the remedy works", async () => {
  const { tasks, server, vault, razor } = await queued(STUB, generate, (files) => {
    rename(files);
    namesake(files);
  });
  expect(tasks[0].reason).toMatchObject({ choices: ["[[/Book]]", "[[Reading/Tome]]"] });
  vault.write("Heat.md", stubFrom("[[Reading/Tome]]"));
  await razor.queue.resume([tasks[0].taskId]);
  expect(statusesOf(await razor.log.settle(tasks))).toEqual(["Completed"]);
  expect(server.requests.map(({ prompt }) => prompt.includes(WORDS))).toEqual([true]);
});

test("a selection's note is not sent whole when it cannot be followed", async () => {
  const sources = [{ path: BOOK, excerpt: WORDS }];
  const job = () => ({ requests: [contentRequest("Heat", { nodeId: "heat", sources })] });
  const { tasks, server } = await queued(STUB, job, (vault) => {
    rename(vault);
    vault.write("Heat.md", stubFrom("[[Tome]]"));
  });
  expect(tasks[0].reason).toMatchObject({ code: "source-gone", path: BOOK });
  expect(server.requests).toEqual([]);
});

test("a source that no link can reach is still read for a new note", async () => {
  const { razor, start, server } = await setUp({ "C# notes.md": WORDS });
  const sources = [{ path: "C# notes.md" }];
  await start(razor.get(Authoring).create([{ name: "Heat", nodeType: "Entity", sources }]));
  expect(server.requests.map(({ prompt }) => prompt.includes(WORDS))).toEqual([true, true]);
});
