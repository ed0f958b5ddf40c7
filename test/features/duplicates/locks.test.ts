import { describe, expect, test } from "vitest";
import { FEATURES } from "../../../src/app/product";
import { Editing } from "../../../src/features/authoring/editing";
import { DuplicateFinder } from "../../../src/features/duplicates/duplicate-finder";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { noteTarget } from "../../../src/workbench/actions";
import { placing } from "../../support/edit-replies";
import { openRazor } from "../../support/open-razor";
import { nodeText } from "../../support/temp-vault";
import { LONG_ENTROPY, ENTROPY, open, run, undoLast } from "./harness";

const TIDES =
  "Tides are the rise and fall of the sea, caused by the pull of the moon and the sun on water.\n";
const PAIR = ["a/Entropy.md", "b/Entropy.md"];
const OTHER_PAIR = ["a/Tides.md", "b/Tides.md"];

async function scanned(files = {}) {
  const opened = await open({
    [PAIR[0]]: nodeText({ nodeState: "Draft" }) + ENTROPY,
    [PAIR[1]]: ENTROPY,
    ...files,
  });
  await opened.razor.get(DuplicateFinder).scan();
  return opened;
}
const twoPairs = () => scanned({ [OTHER_PAIR[0]]: TIDES, [OTHER_PAIR[1]]: TIDES });

const membersIn = ({ clusters }) => clusters.map(({ members }) => members).sort();
const locked = async (razor) => membersIn(await razor.get(DuplicateFinder).findings());
const rescanned = async (vault) =>
  membersIn(await (await openRazor(vault)).get(DuplicateFinder).scan());
const revise = (razor, path) =>
  run(razor, razor.get(Editing).revise(path, { instruction: "Shorten." }));

describe("what is found", () => {
  const note = (nodeType, aliases = "[]") =>
    nodeText({ nodeType, aliases, definition: "Disorder." });

  test.each([
    [
      "one concept under two types",
      { "a/Entropy.md": note("Entity") + ENTROPY, "b/Entropy.md": note("Theory") + ENTROPY },
    ],
    [
      "a note named by another's alias",
      { "Entropy.md": ENTROPY, "熵.md": note("Entity", "[Entropy]") },
    ],
    [
      "Korean",
      {
        "엔트로피.md": "엔트로피는 계의 무질서한 정도를 나타내는 물리량이다.",
        "엔트로피 개념.md": "엔트로피는 계의 무질서한 정도를 나타내는 양이다.",
      },
    ],
    [
      "Japanese",
      {
        "エントロピー.md": "エントロピーは系の乱雑さを表す物理量である。",
        "エントロピーとは.md": "エントロピーは系の乱雑さを表す量である。",
      },
    ],
    [
      "Chinese",
      {
        "信息熵.md": "信息熵是对随机变量不确定性的度量。",
        "信息熵概念.md": "信息熵是对随机变量不确定性的一种度量。",
      },
    ],
  ])("%s", async (_, files) => {
    const { razor } = await open(files);
    const { pairs } = await razor.get(DuplicateFinder).scan();
    expect(pairs.map(({ a, b }) => [a, b].sort())).toEqual([Object.keys(files).sort()]);
  });

  test("homonyms, daily notes, templates, the archive and excluded notes are not locked", async () => {
    const daily =
      "## Plan\n\n- [ ] Review the inbox\n\n## Log\n\nWhat went well today, and what did not?\n";
    const { razor } = await open({
      "a/Co.md": "Cobalt is a hard, lustrous metal with atomic number 27.",
      "b/CO.md": "Carbon monoxide is a poisonous gas made by incomplete burning.",
      "a/Bank.md": "An institution that takes deposits and lends money.",
      "b/Bank.md": "The sloping land beside a river or lake.",
      "2026-01-01.md": daily,
      "2026-01-02.md": daily,
      "Entropy.md": ENTROPY,
      "x/Templates/Entropy.md": ENTROPY,
      "Concepts/Archive/Entropy.md": ENTROPY,
      "Diary/Entropy.md": ENTROPY,
    });
    await razor.settings.update((all) => ({ ...all, exclusions: { folders: ["Diary"] } }));
    expect((await razor.get(DuplicateFinder).scan()).clusters).toEqual([]);
    expect(razor.get(DuplicateFinder).state.report.notes).toBe(7);
  });
});

describe("a lock", () => {
  test.each(PAIR)("keeps a model from writing to %s, and leads to the cluster", async (path) => {
    const { razor, server, vault } = await scanned();
    const [{ clusterId }] = JSON.parse(vault.stored()["data/dedup_clusters.json"]).clusters;
    const others = PAIR.filter((member) => member !== path);
    await expect(revise(razor, path)).rejects.toMatchObject({
      problem: { code: "dedup-locked", path, clusterId, others },
    });
    expect(server.requests).toEqual([]);
    const { actions } = await noteTarget({ razor, features: FEATURES }, path);
    expect(actions.map(({ id }) => id)).toContain("resolve-duplicate");
  });

  test("that falls while the model works stops the write", async () => {
    const { razor, server, vault } = await open({
      [PAIR[0]]: nodeText() + ENTROPY,
      [PAIR[1]]: ENTROPY,
    });
    const before = vault.picture();
    const held = server.hold();
    const generating = run(razor, razor.get(Editing).generate(PAIR[0]));
    await held.arrived;
    await razor.get(DuplicateFinder).scan();
    held.release();
    expect((await generating).reason).toMatchObject({ code: "dedup-locked" });
    expect(vault.picture()).toEqual(before);
  });

  test("never stops typing, a link repair or an undo", async () => {
    const { razor, vault } = await scanned({ "Kept.md": "", "Old.md": "" });
    vault.edit(PAIR[0], (text) => `${text}![[Old]]`);
    await run(razor, razor.get(DuplicateResolver).keep("Kept.md", ["Old.md"]));
    expect(vault.read(PAIR[0])).toContain("![[Kept]]");
    await undoLast(razor);
    expect(vault.read(PAIR[0])).toContain("![[Old]]");
    expect(await locked(razor)).toEqual([PAIR]);
  });

  test.each(["keep", "merge", "distinct"])(
    "lifts at once on %s, and one undo brings it back",
    async (how) => {
      const { razor, server, vault } = await scanned();
      const before = vault.picture();
      server.script(placing());
      const resolver = razor.get(DuplicateResolver);
      const job =
        how === "distinct" ? resolver.distinct([PAIR]) : resolver[how](PAIR[0], [PAIR[1]]);
      const task = await run(razor, job);
      if (how === "merge") await razor.reviews.accept(task.taskId);
      expect((await razor.log.settle([task]))[0].status).toBe("Completed");
      expect(await razor.get(DuplicateFinder).findings()).toEqual({ clusters: [], pairs: [] });

      await undoLast(razor);
      expect(vault.picture()).toEqual(before);
      expect(await locked(razor)).toEqual([PAIR]);
    },
  );

  test("stays on the rest of a cluster", async () => {
    const { razor } = await scanned({ "c/Entropy.md": ENTROPY });
    await run(razor, razor.get(DuplicateResolver).keep(PAIR[0], ["c/Entropy.md"]));
    expect(await locked(razor)).toEqual([PAIR]);
  });

  test("follows a renamed node, with no scan", async () => {
    const { vault, server } = await scanned();
    vault.move(PAIR[0], "Moved/Disorder.md");
    await expect(
      revise(await openRazor(vault, { server }), "Moved/Disorder.md"),
    ).rejects.toMatchObject({
      problem: { code: "dedup-locked", others: [PAIR[1]] },
    });
  });
});

describe("a distinct ruling", () => {
  test("follows a note with no id that is both edited and renamed", async () => {
    const { razor, vault } = await open({
      "a/Entropy.md": LONG_ENTROPY,
      "b/Entropy.md": LONG_ENTROPY,
    });
    await run(razor, razor.get(DuplicateResolver).distinct([["a/Entropy.md", "b/Entropy.md"]]));
    await razor.close();
    vault.edit("b/Entropy.md", (text) => `${text} It is measured in joules per kelvin.`);
    vault.move("b/Entropy.md", "b/Entropies.md");
    expect(await rescanned(vault)).toEqual([]);
    vault.write("c/Entropy.md", LONG_ENTROPY);
    expect(await rescanned(vault)).toHaveLength(1);
  });

  test("is kept in data.json, outlives the index and can be taken back", async () => {
    const { razor, vault } = await scanned();
    await run(razor, razor.get(DuplicateResolver).distinct([PAIR]));
    expect(vault.stored()["data.json"]).toContain(PAIR[1]);
    vault.remove(".obsidian/plugins/cognitive-razor/data");
    expect(await rescanned(vault)).toEqual([]);

    const again = await openRazor(vault);
    const resolver = again.get(DuplicateResolver);
    await run(again, resolver.forget(await resolver.rulingsOn(PAIR)));
    expect(await rescanned(vault)).toEqual([PAIR]);
  });

  test("in bulk is one undo", async () => {
    const { razor } = await twoPairs();
    await run(razor, razor.get(DuplicateResolver).distinct([PAIR, OTHER_PAIR]));
    expect(await locked(razor)).toEqual([]);
    await undoLast(razor);
    expect(await locked(razor)).toEqual([PAIR, OTHER_PAIR]);
  });

  test("that is undone leaves later ones", async () => {
    const { razor } = await twoPairs();
    const first = await run(razor, razor.get(DuplicateResolver).distinct([PAIR]));
    await run(razor, razor.get(DuplicateResolver).distinct([OTHER_PAIR]));
    await razor.log.settle(await razor.undo.byId(first.taskId));
    expect(await locked(razor)).toEqual([PAIR]);
  });

  test("between folders covers notes to come, and not those within one folder", async () => {
    const { razor, vault } = await scanned();
    await run(razor, razor.get(DuplicateResolver).distinctFolders("B", "a"));
    for (const path of ["a/Tides.md", "b/deep/Tides.md", "a/x/Tides.md"]) vault.write(path, TIDES);
    expect(await rescanned(vault)).toEqual([["a/Tides.md", "a/x/Tides.md"]]);
  });

  test.each([
    ["a renamed note", [["b/Tides.md", "b/Tide.md"]], ["a/Tides.md", "b/Tide.md"]],
    [
      "renamed folders",
      [
        ["a", "x"],
        ["b", "y"],
      ],
      ["x/Tides.md", "y/Tides.md"],
    ],
  ])("follows %s", async (_, moves, paths) => {
    const { razor, vault } = await twoPairs();
    await run(razor, razor.get(DuplicateResolver).distinct([PAIR, OTHER_PAIR]));
    for (const [from, to] of moves) vault.move(from, to);
    expect(await rescanned(vault)).toEqual([]);
    expect(await (await openRazor(vault)).get(DuplicateResolver).rulingsOn(paths)).toHaveLength(1);
  });
});
