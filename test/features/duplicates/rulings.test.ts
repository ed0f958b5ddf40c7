import { describe, expect, test } from "vitest";
import { DuplicateFinder } from "../../../src/features/duplicates/duplicate-finder";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { openRazor } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { ENTROPY, LONG_ENTROPY, open, run, undoLast } from "./harness";

const DATA = ".obsidian/plugins/cognitive-razor/data";
const LOCKS_REWORDED = 0.7;

const ENGLISH = {
  name: "Entropy",
  text: LONG_ENTROPY,
  edit: (text: string) =>
    `${text.replace("waste", "always waste")} It is measured in joules per kelvin.`,
  reworded:
    "In an isolated system, entropy, the count of microscopic arrangements behind a state, " +
    "cannot fall, as Boltzmann showed. So heat goes from hot to cold, and engines waste energy.",
  other: "Tides are the rise and fall of the sea, caused by the pull of the moon and the sun.",
};
const CHINESE = {
  name: "光合作用",
  text: "绿色植物利用光能，把二氧化碳和水合成有机物并释放氧气的过程。它在叶绿体中进行，分为光反应和暗反应两个阶段。",
  edit: (text: string) => `${text.replace("两个", "两大")}温度也会影响它的速率。`,
  reworded:
    "植物吸收光能，将水与二氧化碳转化为有机物，同时放出氧气。场所是叶绿体，先有光反应，后有暗反应。",
  other: "潮汐是海水在月球和太阳引力作用下发生的周期性涨落现象。",
};

/** As a new process finds them. */
async function locksIn(vault) {
  const razor = await openRazor(vault);
  const { clusters } = await razor.get(DuplicateFinder).scan(LOCKS_REWORDED);
  await razor.close();
  return clusters.map(({ members }) => members).sort();
}

/** As a sync tool renames: a new file, and the old one removed. */
function recreate(vault, from: string, to: string, edit = (text: string) => text) {
  vault.write(to, edit(vault.read(from)));
  vault.remove(from);
}

async function ruled(files, rule: (resolver: DuplicateResolver) => Promise<unknown>) {
  const { razor, vault } = await open(files);
  expect((await razor.get(DuplicateFinder).scan(LOCKS_REWORDED)).clusters).not.toEqual([]);
  await run(razor, rule(razor.get(DuplicateResolver)) as never);
  await razor.close();
  return vault;
}

describe.each([ENGLISH, CHINESE])("about $name", ({ name, text, edit, reworded, other }) => {
  const at = (folder: string) => `${folder}/${name}.md`;
  const [A, B] = [at("a"), at("b")];
  const pair = () => ruled({ [A]: text, [B]: text }, (resolver) => resolver.distinct([[A, B]]));

  test.each([
    ["one note", [[B, `c/${name} (2).md`]]],
    [
      "both notes",
      [
        [A, `x/${name} (1).md`],
        [B, `y/${name} (2).md`],
      ],
    ],
  ])("a ruling follows %s, edited, renamed and made anew on another device", async (_, moves) => {
    const vault = await pair();
    for (const [from, to] of moves) recreate(vault, from, to, edit);
    vault.remove(DATA);
    expect(await locksIn(vault)).toEqual([]);
    const { stdout } = await runCli(vault, ["distinct", "--list"]);
    for (const [, to] of moves) expect(stdout).toContain(to);

    vault.write(at("new"), text);
    expect((await locksIn(vault)).flat()).toContain(at("new"));
  });

  test("a ruling follows a note that was rewritten, and later renamed", async () => {
    const vault = await pair();
    vault.write(B, reworded);
    expect(await locksIn(vault)).toEqual([]);
    recreate(vault, B, at("c"));
    expect(await locksIn(vault)).toEqual([]);
  });

  test("a ruling follows both files through a move and a rewrite", async () => {
    // Files that were made in one instant are told apart by their names.
    const paths = [A, `b/${name} (2).md`];
    const files = Object.fromEntries(paths.map((path) => [path, text]));
    const vault = await ruled(files, (resolver) => resolver.distinct([paths]));
    for (const path of paths) {
      vault.move(path, `new/${path}`);
      vault.write(`new/${path}`, reworded);
    }
    expect(await locksIn(vault)).toEqual([]);
  });

  test("a deleted note's ruling does not pass to a copy of the note that stays", async () => {
    const files = { [A]: text, [B]: edit(text) };
    const vault = await ruled(files, (resolver) => resolver.distinct([[A, B]]));
    vault.write(at("c"), text);
    vault.remove(B);
    expect(await locksIn(vault)).toEqual([[A, at("c")]]);
  });

  test("a ruling stays with its renamed file, though a copy has more of its old text", async () => {
    const vault = await pair();
    vault.write(at("copy"), text);
    vault.move(B, at("moved"));
    vault.write(at("moved"), reworded);
    expect(await locksIn(vault)).toEqual([[A, at("copy")]]);
  });

  test("a ruling waits for a note that a sync has yet to bring back", async () => {
    const vault = await pair();
    vault.remove(B);
    await locksIn(vault);
    vault.write(at("c"), edit(text));
    expect(await locksIn(vault)).toEqual([]);
  });

  test("a ruling goes with its note when another takes the old name", async () => {
    const vault = await pair();
    recreate(vault, B, at("c"));
    vault.write(B, other);
    expect(await locksIn(vault)).toEqual([]);
  });

  test("a deleted note's ruling does not pass to a new note on the subject", async () => {
    const vault = await pair();
    vault.write(at("c"), reworded);
    vault.remove(B);
    expect(await locksIn(vault)).toEqual([[A, at("c")]]);
  });

  const folders = () =>
    ruled({ [A]: text, [B]: text, "b/deep/Tides.md": other }, (resolver) =>
      resolver.distinctFolders("a", "b"),
    );

  test.each([["b"], ["a", "b"]])(
    "a folder rule follows renamed folders: %s %s",
    async (...moved) => {
      const vault = await folders();
      const now = (folder: string) => (moved.includes(folder) ? `Moved/${folder}2` : folder);
      for (const folder of moved) recreate(vault, at(folder), at(now(folder)), edit);
      recreate(vault, "b/deep/Tides.md", `${now("b")}/deep/Tides.md`);
      vault.remove(DATA);
      vault.write(`${now("a")}/Tides.md`, other);
      expect(await locksIn(vault)).toEqual([]);

      await runCli(vault, ["distinct", "--forget", "--folders", now("a"), now("b")]);
      expect(await locksIn(vault)).toHaveLength(2);
    },
  );

  test("a folder rule does not pass to a large folder that took the notes in", async () => {
    const vault = await folders();
    for (let note = 0; note < 12; note++) vault.write(`big/${note}.md`, `Note ${note}.`);
    recreate(vault, B, at("big"));
    recreate(vault, "b/deep/Tides.md", "big/deep/Tides.md");
    expect(await locksIn(vault)).toEqual([[A, at("big")]]);
  });

  test.each([
    ["top", "top/sub"],
    ["top/sub", "top"],
    ["", "top/sub"],
  ])("a rule between %j and %j hides no pair within either", async (x, y) => {
    const [inner, outer] = [
      [at("top/sub/a"), at("top/sub")],
      [at("top/a"), at("top")],
    ];
    const files = Object.fromEntries([...inner, ...outer].map((path) => [path, text]));
    const vault = await ruled(files, (resolver) => resolver.distinctFolders(x, y));
    expect(await locksIn(vault)).toEqual([inner.sort(), outer.sort()].sort());
  });
});

test.each(["--preview", "--dry-run"])("a scan with %s changes no lock", async (flag) => {
  const { razor, vault } = await open({ "a/Entropy.md": ENTROPY, "b/Entropy.md": ENTROPY });
  await razor.close();
  const clustersOf = async (...words: string[]) =>
    JSON.parse((await runCli(vault, [...words, "--json"])).stdout).clusters;
  expect(await clustersOf("duplicates", flag)).toHaveLength(1);
  expect(await clustersOf("status")).toEqual([]);
  await clustersOf("duplicates");
  await clustersOf("duplicates", flag, "--threshold", "1");
  expect(await clustersOf("status")).toHaveLength(1);
});

test("a ruling that a scan has followed is still undone in one step", async () => {
  const paths = ["a/Entropy.md", "b/Entropy.md"];
  const files = { [paths[0]]: ENTROPY, [paths[1]]: ENTROPY };
  const vault = await ruled(files, (resolver) => resolver.distinct([paths]));
  recreate(vault, paths[1], "c/Entropy.md", ENGLISH.edit);
  expect(await locksIn(vault)).toEqual([]);
  const razor = await openRazor(vault);
  await undoLast(razor);
  await razor.close();
  expect(await locksIn(vault)).toEqual([[paths[0], "c/Entropy.md"]]);
});

test("nothing of an excluded note's wording enters a ruling", async () => {
  const { razor } = await open({ "Diary/Entropy.md": ENTROPY, "Entropy.md": ENTROPY });
  await razor.settings.update((all) => ({ ...all, exclusions: { folders: ["Diary"] } }));
  const resolver = razor.get(DuplicateResolver);
  await run(razor, resolver.distinct([["Diary/Entropy.md", "Entropy.md"]]));
  const [{ notes }] = resolver.rulings() as { notes: { print?: string }[] }[];
  expect(notes.map(({ print }) => print !== undefined)).toEqual([false, true]);
});
