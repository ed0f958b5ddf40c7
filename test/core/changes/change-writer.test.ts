import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileChanges } from "../../../src/core/changes/change-set";
import { LIMITS } from "../../../src/core/ports/limits";
import { problem } from "../ports/temp-folder";
import { beforeEachWrite, diskFault, dyingAt } from "../../support/faults";
import { nodeHost } from "../../support/node-host";
import { nodeText, tempVault } from "../../support/temp-vault";
import { arbitraryText } from "./arbitraries";
import { create, KEYS, move, ruling, writerOn } from "./harness";

describe("laws", () => {
  const path = fc.constantFrom("a.md", "b.md", "x/a.md", "x/y/熵.md", "x/y/z/a.md", "kept/a.md");
  const step = fc.record({
    files: fc.dictionary(path, fc.option(arbitraryText, { freq: 3 }), { maxKeys: 3 }),
    records: fc.dictionary(fc.constantFrom(...KEYS), fc.jsonValue({ maxDepth: 1 }), { maxKeys: 2 }),
  });

  test("undo inverts any sequence of changes, and redo restores it", () =>
    fc.assert(
      fc.asyncProperty(
        fc.dictionary(path, arbitraryText),
        fc.array(step, { minLength: 1, maxLength: 4 }),
        async (files, steps) => {
          const writer = writerOn(tempVault({ ...files, "kept/": "" }));
          const states = [await writer.state()];
          let results = [];
          for (const wanted of steps) {
            const now = states.at(-1);
            const changes = {
              files: Object.entries(wanted.files).map(([path, after]) => {
                return { path, before: now.files[path] ?? null, after };
              }),
              records: Object.entries(wanted.records).map(([key, after]) => {
                return { ...ruling(key), before: now.records[KEYS.indexOf(key)], after };
              }),
              emptiedFolders: [],
            };
            results.push(await writer.commit(changes));
            states.push(await writer.state());
            for (const { path, after } of changes.files) {
              expect(states.at(-1).files[path] ?? null).toBe(after);
            }
          }
          // Back to the start, forward again, and back once more.
          for (let pass = 0; pass < 3; pass++) {
            states.reverse();
            const undone = [];
            for (const result of results.reverse()) {
              undone.push(await writer.undo(result));
              expect(await writer.state()).toEqual(states[undone.length]);
            }
            results = undone;
          }
        },
      ),
      { numRuns: 40 },
    ));

  test("changes planned at once never lose each other's writes", () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.nat(4), { minLength: 2, maxLength: 6 }), async (targets) => {
        const lines = ["a", "b", "c", "d", "e"];
        const before = lines.join("\n");
        const vault = tempVault({ "shared.md": before });
        const writer = writerOn(vault);
        const results = await Promise.all(
          targets.map((line, task) => {
            const after = lines.with(line, `task ${task}`).join("\n");
            const edits = [{ path: "shared.md", before, after }, create(`new/${task}.md`, "")];
            return writer.commit(fileChanges(...edits));
          }),
        );
        for (const [task, line] of targets.entries()) {
          const wasFirst = targets.indexOf(line) === task;
          expect(results[task].kind).toBe(wasFirst ? "applied" : "overlap");
          expect(vault.read("shared.md").includes(`task ${task}`)).toBe(wasFirst);
          expect(`new/${task}.md` in vault.picture()).toBe(wasFirst);
        }
      }),
      { numRuns: 25 },
    ));

  test("undoing one ruling keeps a later one", async () => {
    const writer = writerOn(tempVault());
    const rule = (key) =>
      writer.commit({ ...fileChanges(), records: [{ ...ruling(key), before: null, after: key }] });
    const first = await rule("a");
    await rule("b");
    await writer.undo(first);
    expect((await writer.state()).records).toEqual([null, "b", null]);
  });
});

describe("a change of many parts", () => {
  const FILES = { "old/deep/a.md": "moved", "b.md": "b" };
  const changes = {
    files: [
      ...move("old/deep/a.md", "new/deep/a.md", "moved").files,
      { path: "b.md", before: "b", after: "B" },
    ],
    records: [{ ...ruling("a"), before: null, after: 1 }],
    emptiedFolders: ["old/deep", "old"],
  };
  const AFTER = {
    files: { "b.md": "B", "new/": "", "new/deep/": "", "new/deep/a.md": "moved" },
    records: [1, null, null],
  };

  test("is wholly applied or wholly absent after a death at any write", async () => {
    const outcomes = new Set();
    for (let fatal = 0, died = true; died; fatal++) {
      const vault = tempVault(FILES);
      const before = await writerOn(vault).state();
      const { disks, hasDied } = dyingAt(fatal, nodeHost(vault));
      await Promise.allSettled([writerOn(vault, disks).commit(changes)]);
      died = hasDied();

      const next = writerOn(vault);
      expect(await next.recover()).toEqual([]);
      const applied = Object.keys(vault.stored("data/snapshots/")).length > 0;
      expect(await next.state()).toEqual(applied ? AFTER : before);
      outcomes.add(applied);
    }
    expect(outcomes.size).toBe(2);
  });

  test("is taken back when the disk refuses any one write", async () => {
    for (let refused = 0; ; refused++) {
      const vault = tempVault(FILES);
      let writes = 0;
      const disks = beforeEachWrite(nodeHost(vault), () => {
        if (writes++ === refused) throw diskFault();
      });
      const writer = writerOn(vault, disks);
      const before = await writer.state();
      const result = await writer.commit(changes).catch((error) => error);
      if (writes <= refused) return expect(await writer.state()).toEqual(AFTER);
      expect(result).toMatchObject(problem("file-error"));
      expect(await writer.state()).toEqual(before);
    }
  });

  test("holds a file that the user edited between the death and the recovery", async () => {
    const vault = tempVault(FILES);
    let dead = false;
    const disks = beforeEachWrite(nodeHost(vault), (_name, [edit]) => {
      if ((dead ||= edit.path === "b.md")) throw diskFault();
    });
    await Promise.allSettled([writerOn(vault, disks).commit(changes)]);
    vault.write("new/deep/a.md", "moved, and edited");
    expect(await writerOn(vault).recover()).toMatchObject([{ paths: ["new/deep/a.md"] }]);
    expect(vault.picture()).toMatchObject({ ...FILES, "new/deep/a.md": "moved, and edited" });
  });

  test("writes nothing unless its snapshot reads back whole", async () => {
    const vault = tempVault(FILES);
    const before = vault.picture();
    const { data } = nodeHost(vault);
    const lying = Object.create(data);
    lying.write = (path, text) => data.write(path, text.replace("moved", "mixed"));
    await expect(writerOn(vault, { data: lying }).commit(changes)).rejects.toMatchObject(
      problem("damaged-file"),
    );
    expect(vault.picture()).toEqual(before);
  });
});

describe("the user's newer work", () => {
  const edit = fileChanges({ path: "a.md", before: "a\nb\nc\n", after: "a\nb\ntask\n" });

  test("is merged when it is saved between the last read and the write", async () => {
    const vault = tempVault({ "a.md": "a\nb\nc\n" });
    const disks = beforeEachWrite(nodeHost(vault), (name) => {
      if (name === "swap") vault.write("a.md", "mine\nb\nc\n");
    });
    await writerOn(vault, disks).commit(edit);
    expect(vault.picture()).toEqual({ "a.md": "mine\nb\ntask\n" });
  });

  test.each([
    [null, { "a.md": "a\nb\nmine\n" }],
    ["user", { "a.md": "a\nb\nmine\n" }],
    ["task", { "a.md": "a\nb\ntask\n", "Archive/": "", "Archive/a (copy 1).md": "a\nb\nmine\n" }],
  ])("survives an overlap when the preference is %s", async (prefer, picture) => {
    const vault = tempVault({ "a.md": "a\nb\nmine\n" });
    const { kind } = await writerOn(vault).commit(edit, prefer);
    expect(kind).toBe(prefer ? "applied" : "overlap");
    expect(vault.picture()).toEqual(picture);
  });

  test("at the end of a move keeps the note where it was", async () => {
    const files = { "from.md": "moved", "to.md": "mine" };
    const vault = tempVault(files);
    await writerOn(vault).commit(move("from.md", "to.md", "moved"), "user");
    expect(vault.picture()).toEqual(files);
  });

  test("may be the very move that was planned", async () => {
    const text = nodeText();
    const vault = tempVault({ "to.md": text });
    await writerOn(vault).commit(move("from.md", "to.md", text));
    expect(vault.picture()).toEqual({ "to.md": text });
  });
});

describe("paths", () => {
  test("a move that changes only letter case does not remove the note", async () => {
    const vault = tempVault({ "note.md": "text" });
    const writer = writerOn(vault);
    expect((await writer.commit(move("note.md", "Note.md", "text"))).kind).toBe("overlap");
    await writer.commit(move("note.md", "Note.md", "text"), "task");
    expect(vault.picture()).toEqual({ "note.md": "text" });
  });

  test("no folder gets a twin in another letter case", async () => {
    const vault = tempVault({ "old/": "" });
    await writerOn(vault).commit(
      fileChanges(create("OLD/new/a.md", ""), create("Old/NEW/b.md", "")),
    );
    expect(Object.keys(vault.picture())).toEqual([
      "old/",
      "old/new/",
      "old/new/a.md",
      "old/new/b.md",
    ]);
  });

  test.each([
    ["outside-vault", create("../a.md", "")],
    ["outside-vault", create(".obsidian/app.json", "")],
    ["note-too-large", create("a.md", "x".repeat(LIMITS.noteBytes + 1))],
  ])("%s is refused before anything is written", async (code, edit) => {
    const vault = tempVault();
    const committed = writerOn(vault).commit(fileChanges(create("first.md", ""), edit));
    await expect(committed).rejects.toMatchObject(problem(code));
    expect({ ...vault.picture(), ...vault.stored() }).toEqual({});
  });
});
