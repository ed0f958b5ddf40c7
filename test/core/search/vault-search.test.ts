import { linkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { NodeVault } from "../../../src/hosts/cli/node-vault.mts";
import { runCli } from "../../support/run-cli";
import { passagesOf } from "../../../src/core/search/passages";
import { nodeText, PLUGIN_DIR, tempVault } from "../../support/temp-vault";
import { openSearch, storedIndex } from "./harness";

describe("ranking", () => {
  const heat =
    "# Heat\n\nIt flows.\n\n## Engines\n\nA piston moves.\n\n## Pumps\n\nA piston, a piston.\n";

  test("gives a note's best passages, and counts notes towards the limit", async () => {
    const files = { "Heat.md": heat, "Cars.md": `They have wheels, doors and a piston.` };
    const { find, paths } = await openSearch(tempVault(files));
    const [, engines, pumps] = passagesOf("Heat.md", heat);
    expect(await find("pistons", { limit: 1, perNote: 5 })).toMatchObject([pumps, engines]);
    expect(await paths("pistons")).toEqual(["Heat.md", "Cars.md"]);
    expect(await paths("pistons", { limit: 1, within: (path) => path !== "Heat.md" })).toEqual([
      "Cars.md",
    ]);
    expect(await find("engine")).toMatchObject([engines]);
  });

  test.each([
    ["file name", "q-learning.md", ""],
    ["title", "a.md", "---\ntitle: Q learning\n---\n"],
    ["alias", "a.md", "---\naliases: [Q_Learning]\n---\n"],
    ["definition", "a.md", nodeText({ definition: "A kind of Q-learning." })],
    ["heading", "a.md", "## On Q-learning\n"],
  ])("a note with no body is found by its %s", async (_, path, text) => {
    const { find } = await openSearch(tempVault({ [path]: text, "b.md": "Other." }));
    expect(await find("Q-learning")).toMatchObject([{ path, text: "", line: 1, heading: null }]);
  });

  test("a note's name finds its opening, before notes that say the name more", async () => {
    const files = {
      "Entropy.md": "A measure of disorder.\n\n## More\n\nEntropy grows.",
      "Entropy and more entropy.md": "Entropy, entropy, entropy.",
    };
    const [first] = await (await openSearch(tempVault(files))).find("entropy");
    expect(first).toMatchObject({ path: "Entropy.md", text: "A measure of disorder." });
  });

  test("ties go by path, however far down", async () => {
    const names = Array.from({ length: 300 }, (_, n) => `${1000 + n}.md`);
    const files = names.map((name, n) => [name, `Heat ${"again ".repeat(Math.floor(n / 7))}`]);
    const { paths } = await openSearch(tempVault(Object.fromEntries(files)));
    expect(await paths("heat", { limit: 1000 })).toEqual(names);
  });

  test("a bad note is listed, and stops nothing", async () => {
    const vault = tempVault({
      "Broken properties.md": "---\na: [\n---\nHeat.",
      "Huge.md": "heat ".repeat(1_100_000),
      "Latin-1.md": Buffer.from("heat é", "latin1"),
    });
    const { razor, paths } = await openSearch(vault);
    expect(await paths("heat")).toEqual(["Broken properties.md"]);
    const { skipped } = await razor.search.refresh();
    expect(skipped.map(({ problem }) => problem.code)).toEqual(["note-too-large", "not-utf8"]);
  });
});

describe("withholding", () => {
  const storedText = (vault) => Object.values(storedIndex(vault)).join();

  test("withheld notes and comments are neither found nor stored", async () => {
    const vault = tempVault({
      "Open.md": "---\ntitle: A %%zebra%%\n---\nHeat. %%zebra%% <!-- zebra -->",
      "Near/Local.md": "Heat.",
      "Diary/Secret.md": "Heat.",
      "Tagged secret.md": "Heat. #private",
      "Filtered/Secret.md": "Heat.",
      "Forms/Secret.md": "Heat.",
      "Templates/Secret.md": "Heat.",
      "Old/Secret.md": "Heat.",
      ".obsidian/app.json": JSON.stringify({ userIgnoreFilters: ["Filtered/"] }),
      ".obsidian/templates.json": JSON.stringify({ folder: "Forms" }),
    });
    const { paths, configure } = await openSearch(vault);
    const exclusions = { folders: ["Diary"], tags: ["private"] };
    await configure({ exclusions, localOnlyFolders: ["Near"], archiveFolder: "Old" });
    expect((await paths("heat")).sort()).toEqual(["Near/Local.md", "Open.md"]);
    expect(await paths("zebra secret")).toEqual([]);
    expect(storedText(vault)).toContain("Open.md");
    expect(storedText(vault)).not.toMatch(/secret|heat/i);
  });

  test.each([{ folders: ["Diary"] }, { tags: ["private"] }, { properties: ["secret"] }])(
    "the rule %j holds from the next query, and leaves no trace of its notes",
    async (exclusions) => {
      // So many that stamps are not looked at for every query.
      const others = Array.from({ length: 300 }, (_, n) => [`${n}.md`, "Other."]);
      const files = Object.fromEntries(others);
      const vault = tempVault({ ...files, "Diary/A.md": "---\nsecret: true\n---\nZebra #private" });
      const { paths, configure } = await openSearch(vault);
      expect(await paths("zebra")).toEqual(["Diary/A.md"]);

      await (await openSearch(vault)).configure({ exclusions });
      await paths("other");
      const segments = (one) =>
        Object.entries(storedIndex(one)).filter(([at]) => !/stamps/.test(at));
      const never = tempVault(files);
      await (await openSearch(never)).paths("other");
      expect(segments(vault)).toEqual(segments(never));

      await configure({ exclusions: {} });
      expect(await paths("zebra")).toEqual(["Diary/A.md"]);
    },
  );

  const DIARY = { "Diary/Secret.md": "Zebra #private", "Open.md": "Heat." };

  test.each([
    ["exclusions.folders", '["Diary"]'],
    ["exclusions.folders", '["Diary", "Mistyped"]'],
    ["exclusions.tags", '["private"]'],
  ])("setting %s to %s takes the note off the disk, and adds none", async (key, value) => {
    const vault = tempVault(DIARY);
    await runCli(vault, ["search", "zebra"]);
    expect(storedText(vault)).toContain("Secret");
    vault.write("Later.md", "New.");
    await runCli(vault, ["config", key, value]);
    expect(storedText(vault)).toContain("Open.md");
    expect(storedText(vault)).not.toMatch(/Secret|Later|Diary/);
  });

  test("a rule of Obsidian's is followed at the next load, and then no note is read", async () => {
    const vault = tempVault(DIARY);
    await runCli(vault, ["search", "zebra"]);
    vault.write(".obsidian/app.json", JSON.stringify({ userIgnoreFilters: ["Diary/"] }));
    await (await openSearch(vault)).razor.close();
    expect(storedText(vault)).not.toContain("Secret");
    const { razor, reads } = await openSearch(vault);
    await razor.close();
    expect(reads).toEqual([]);
  });

  describe.each([
    ["tagged", "Plan.md", (vault) => vault.write("Plan.md", "Zebra. #private")],
    ["moved", "Diary/Plan.md", (vault) => vault.move("Plan.md", "Diary/Plan.md")],
  ])("a note that is %s under a rule leaves the disk", (_how, path, hide) => {
    async function indexed() {
      const vault = tempVault({ ...DIARY, "Plan.md": "Zebra." });
      const files = new NodeVault(vault.root);
      const watch = vi.spyOn(files, "watch");
      const { razor, paths, configure } = await openSearch(vault, { vault: files });
      await configure({ exclusions: { folders: ["Diary"], tags: ["private"] } });
      expect(await paths("zebra")).toEqual(["Plan.md"]);
      return { vault, razor, report: watch.mock.calls[0][0] };
    }

    test("when its host reports the change", async () => {
      const { vault, razor, report } = await indexed();
      hide(vault);
      for (const changed of ["Plan.md", path]) report(changed);
      await razor.close();
      expect(storedText(vault)).toContain("Open.md");
      expect(storedText(vault)).not.toContain("Plan");
    });

    test("with the next command of any kind", async () => {
      const { vault, razor } = await indexed();
      await razor.close();
      hide(vault);
      await runCli(vault, ["queue", "list"]);
      expect(storedText(vault)).toContain("Open.md");
      expect(storedText(vault)).not.toContain("Plan");
    });
  });

  test("a new rule builds no index where there is none", async () => {
    const vault = tempVault(DIARY);
    await runCli(vault, ["config", "exclusions.tags", "private"]);
    expect(storedIndex(vault)).toEqual({});
  });

  test("another name for an excluded file is not found", async () => {
    const vault = tempVault({ "Diary/A.md": "Zebra." });
    linkSync(join(vault.root, "Diary/A.md"), join(vault.root, "B.md"));
    const { paths, configure } = await openSearch(vault);
    await configure({ exclusions: { folders: ["Diary"] } });
    expect(await paths("zebra")).toEqual([]);
  });

  test.each([
    ["needs-repair", (vault) => vault.write(`${PLUGIN_DIR}/data.json`, "{")],
    ["rule-folder-missing", (vault) => vault.move("Diary", "Journal")],
  ])("while the rules are in doubt, a search fails with %s", async (code, spoil) => {
    const vault = tempVault({ "Diary/Secret.md": "Zebra.", "Open.md": "Heat." });
    const { paths, configure } = await openSearch(vault);
    await configure({ exclusions: { folders: ["Diary"] } });
    await paths("zebra");
    spoil(vault);
    for (const find of [paths, (await openSearch(vault)).paths])
      await expect(find("zebra")).rejects.toMatchObject({ problem: { code } });
    expect(storedText(vault)).not.toContain("Secret");
  });
});
