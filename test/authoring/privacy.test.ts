import { expect, test } from "vitest";
import { Privacy } from "../../src/notes/privacy";
import { problem } from "../ports/temp-folder";
import { setUp } from "../queue/harness";
import { nodeHost } from "../support/node-host";
import { openRazor, testServer } from "../support/open-razor";
import { nodeText, tempVault } from "../support/temp-vault";
import { changing } from "../support/edit-replies";

const RULES = {
  exclusions: {
    folders: ["Journal"],
    tags: ["private", "🔒"],
    properties: ["secret", 'visibility: "me"'],
  },
  localOnlyFolders: ["Work"],
};

test.each([
  ["journal/2026/A.md", "", true],
  ["Journalism/A.md", "", false],
  ["A.md", "\uFEFF---\r\nTags: Private/health\r\n---\r\n", true],
  ["A.md", "Text **#private**", true],
  ["A.md", "日记，#private。", true],
  ["A.md", "Text #🔒", true],
  ["A.md", "#privateer and [[B#private]]", false],
  ["A.md", "---\nsecret: true\n---\n", true],
  ["A.md", "---\nsecret: false\n---\n", false],
  ["A.md", "---\nVisibility: [Me]\n---\n", true],
  ["A.md", "---\nvisibility: all\n---\n", false],
  ["A.md", "---\ntags: [\n---\n", true],
])("%s with %j is excluded: %s", (path, text, expected) => {
  const { vault } = nodeHost(tempVault());
  expect(new Privacy(vault, () => RULES).excludes(path, text)).toBe(expected);
});

/** Everything that must stay back has "Zorb" in its name and its text. */
const HIDDEN = {
  "Journal/Heat Zorb diary.md": "Zorb one.",
  "Heat Zorb tag.md": "Zorb two. #private",
  "Heat Zorb property.md": "---\nsecret: yes\n---\nZorb three.",
  "Work/Heat Zorb job.md": "Zorb four.",
};
const LINKS =
  "[[Heat Zorb diary|my Zorb]], ![[Heat Zorb tag#Part]], [Zorb](Heat%20Zorb%20property.md), " +
  "[[Heat Zorb job]], ![[Journal/Zorb.png]] and [[Heat pump]]";

/** The profile has a remote address, and its requests are carried to the loopback server. */
async function withRemoteModel(files) {
  const vault = tempVault({ ...HIDDEN, "Heat pump.md": "Public.", ...files });
  const server = await testServer();
  const { http } = nodeHost(vault);
  const toServer = (url: string) => server.origin + new URL(url).pathname;
  const razor = await openRazor(vault, {
    forcedProfile: () => server.profile("openai", { baseUrl: "https://models.invalid/v1" }),
    host: { http: (request) => http({ ...request, url: toServer(request.url) }) },
  });
  await razor.settings.update((settings) => ({ ...settings, ...RULES }));
  const start = async (job) => razor.log.settle(await razor.jobs.start(await job));
  const sent = () => JSON.stringify(server.requests.map(({ body }) => body));
  return { vault, server, razor, start, sent };
}

test("no way of writing sends a withheld note, its name or a link to it", async () => {
  const { razor, start, sent, server } = await withRemoteModel({
    "Heat.md": `${nodeText()}${LINKS}\n`,
    "Book.md": `${LINKS}\n`,
    "Cut.md": `${"a".repeat(985)} [[Heat Zorb diary]]`,
    "Gas.md": `${nodeText({ nodeType: "Theory", nodeState: "Draft" })}## entities\n\n- [[Heat Zorb tag]]: x\n- [[Heat sink]]: see ${LINKS}\n`,
  });
  const { authoring, editing } = razor;
  const sources = [{ path: "Book.md" }];
  const tasks = [
    ...(await start(editing.generate("Heat.md", `Like ${LINKS}`))),
    ...(await start(authoring.create([{ name: "Heat engine", nodeType: "Entity", sources }]))),
    ...(await start(authoring.deepen("Gas.md"))),
    ...(await start(authoring.identifyAbove(["Book.md", "Cut.md"]))),
  ];
  expect(tasks.filter(({ status }) => status !== "Completed")).toEqual([]);
  expect(server.requests).toHaveLength(6);
  expect(sent()).toContain("[[Heat pump]]");
  expect(sent()).toContain("- Heat pump");
  expect(sent()).not.toContain("Zorb");
});

test("a revision gets its withheld links back, in headings too", async () => {
  const text = `## On [[Heat Zorb tag]]\n\nOld: ${LINKS}, not [[withheld note 2]]\n`;
  const { razor, start, sent, server, vault } = await withRemoteModel({ "Mine.md": text });
  server.script(({ prompt }) => changing([2, "", `New${/^Old(.*)/m.exec(prompt)[1]}`]));
  const [task] = await start(razor.editing.revise("Mine.md", { instruction: "Renew" }));
  await razor.reviews.accept(task.taskId);
  await razor.log.settle([task]);
  expect(sent()).not.toContain("Zorb");
  expect(vault.read("Mine.md")).toBe(text.replace("Old", "New"));
});

test.each(Object.keys(HIDDEN))("%s is refused as a subject and as a source", async (path) => {
  const stub = nodeText({ sources: `"[[${path}]]"` });
  const { razor, start, server } = await withRemoteModel({ "Stub.md": stub });
  const { authoring, editing } = razor;
  const sources = [{ path }];
  const refusal = problem(path.startsWith("Work") ? "local-only" : "note-excluded");
  for (const job of [
    await editing.revise(path, { instruction: "x" }),
    await editing.revise("Heat pump.md", { instruction: "x", sources }),
    await editing.generate("Stub.md"),
    authoring.createFromPhrases(["Heat"], { sources }),
    authoring.identifyAbove([path]),
  ]) {
    await expect(razor.jobs.preview(job)).rejects.toMatchObject(refusal);
    await expect(start(job)).rejects.toMatchObject(refusal);
  }
  expect(server.requests).toEqual([]);
});

test("adopting a folder passes over the notes that may not be sent", async () => {
  const { razor, start, sent } = await withRemoteModel({});
  const plan = await razor.editing.planAdoption(await razor.editing.notesIn(""), null);
  await start(plan.job);
  expect(plan.skipped.map(({ code }) => code)).toEqual(Array(4).fill("type-needed"));
  expect(sent()).toContain("Public.");
  expect(sent()).not.toContain("Zorb");
});

test("a local model gets local-only notes, and a note excluded while its task waits stays back", async () => {
  const { razor, vault, server, start, queue } = await setUp({
    "Work/Job.md": nodeText(),
    "Later.md": nodeText(),
  });
  await razor.settings.update((settings) => ({ ...settings, ...RULES }));
  await start(await razor.editing.generate("Work/Job.md"));
  await queue.pauseAll();
  const tasks = await razor.jobs.start(await razor.editing.generate("Later.md"));
  vault.move("Later.md", "Journal/Later.md");
  await queue.resumeAll();
  expect(await razor.log.settle(tasks)).toMatchObject([{ reason: { code: "note-excluded" } }]);
  expect(server.requests).toHaveLength(1);
});
