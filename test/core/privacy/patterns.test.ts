import { describe, expect, test, vi } from "vitest";
import { manualClock } from "../../support/manual-clock";
import { openRazor } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault, type TempVault } from "../../support/temp-vault";
import { problem } from "../ports/temp-folder";
import { withRemoteModel } from "./harness";

const APP = ".obsidian/app.json";
const filtering = (...filters: string[]) => JSON.stringify({ userIgnoreFilters: filters });
const FILES = {
  "Work/Diary 2024/Monday.md": "Zorb one.",
  "Work/Diary 2024/Scan.pdf": "",
  "Notes/Tuesday.secret.md": "Zorb, the second.",
  "Notes/Heat.md": "Public.",
};

/** As sync and git rename a file. */
function remade(vault: TempVault, from: string, to: string) {
  vault.write(to, vault.read(from));
  vault.remove(from);
}

async function seen(filter: string) {
  const rig = await withRemoteModel({ ...FILES, [APP]: filtering(filter) });
  expect(await rig.razor.rules.fault()).toBeNull();
  return rig;
}

describe("what leaves a pattern of Obsidian's excluded files", () => {
  const folder = (vault: TempVault) => vault.move("Work/Diary 2024", "Work/Days");
  const note = (vault: TempVault) => vault.move("Notes/Tuesday.secret.md", "Notes/Tuesday.md");

  test.each<[string, string, (vault: TempVault) => unknown, string[], number]>([
    ["a renamed folder", "/diary \\d+/", folder, ["Work/Days"], 0],
    ["a folder under the start of a path", "Work/Diary", folder, ["Work/Days"], 0],
    ["a renamed parent", "/^Work.Diary/", (v) => v.move("Work", "Job"), ["Job/Diary 2024"], 0],
    [
      "a folder whose name another has taken",
      "/diary/",
      (vault) => (folder(vault), vault.write("Work/Diary 2024/New.md", "")),
      ["Work/Days"],
      0,
    ],
    [
      "a folder that sync has renamed",
      "/diary/",
      (vault) => {
        vault.write("Days/Monday.md", "Zorb one.");
        vault.remove("Work/Diary 2024");
      },
      [],
      1,
    ],
    ["the notes of a folder", "/diary.*\\.md$/", folder, ["Work/Days/Monday.md"], 0],
    ["the attachments of a folder", "/diary.*\\.pdf$/", folder, ["Work/Days/Scan.pdf"], 0],
    ["a renamed note", "/\\.secret/", note, ["Notes/Tuesday.md"], 0],
    [
      "a note that sync has renamed",
      "/\\.secret/",
      (vault) => remade(vault, "Notes/Tuesday.secret.md", "Day.md"),
      ["Day.md"],
      0,
    ],
  ])("stops all sending: %s", async (_, filter, change, moved, lostFolders) => {
    const { razor, vault, revise, embedAll, sent } = await seen(filter);
    change(vault);
    const escape = { code: "excluded-match-moved", filter, moved, lostFolders } as const;
    await expect(revise("Notes/Heat.md")).rejects.toMatchObject({ problem: escape });
    await embedAll().catch(() => null);
    expect(sent()).toBe("[]");
    expect(await (await openRazor(vault)).rules.fault()).toEqual(escape);
    await razor.rules.accept(escape);
    expect(await razor.rules.fault()).toBeNull();
  });

  test.each<[string, string, (vault: TempVault) => unknown]>([
    ["a rename within the pattern", "/diary/", (v) => v.move("Work/Diary 2024", "Diary")],
    ["a deleted note", "/\\.secret/", (v) => v.remove("Notes/Tuesday.secret.md")],
    ["a copied note", "/\\.secret/", (v) => v.write("Copy.md", FILES["Notes/Tuesday.secret.md"])],
    ["a note taken out of a folder", "/diary/", (v) => v.move("Work/Diary 2024/Monday.md", "M.md")],
    ["a corrected pattern", "/diary/", (v) => (folder(v), v.write(APP, filtering("/days/")))],
    ["a second entry", "/diary/", (v) => (folder(v), v.write(APP, filtering("/diary/", "Work/")))],
  ])("and nothing else does: %s", async (_, filter, change) => {
    const { razor, vault } = await seen(filter);
    change(vault);
    expect(await razor.rules.fault()).toBeNull();
  });

  test("may be a PDF", async () => {
    const { razor, vault } = await seen("/scan/");
    vault.move("Work/Diary 2024/Scan.pdf", "Letter.pdf");
    expect(await razor.rules.fault()).toMatchObject({ moved: ["Letter.pdf"] });
  });

  test("is still known if a look falls between its going and its coming", async () => {
    const { razor, vault } = await seen("/\\.secret/");
    vault.remove("Notes/Tuesday.secret.md");
    expect(await razor.rules.fault()).toBeNull();
    vault.write("Day.md", FILES["Notes/Tuesday.secret.md"]);
    expect(await razor.rules.fault()).toMatchObject({ moved: ["Day.md"] });
  });

  test("is told and accepted on the command line", async () => {
    const vault = tempVault({ ...FILES, [APP]: filtering("/\\.secret/") });
    await runCli(vault, ["privacy"]);
    note(vault);
    expect(await runCli(vault, ["privacy"])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Notes\/Tuesday\.md[^]*privacy accept/),
    });
    expect(await runCli(vault, ["privacy", "accept"])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("may now be sent: Notes/Tuesday.md"),
    });
  });

  test("in a large vault costs no listing for each look, and still cannot be sent", async () => {
    const many = Array.from({ length: 600 }, (_, number) => [`Many/${number}.md`, ""]);
    const files = { ...FILES, ...Object.fromEntries(many), [APP]: filtering("/diary/") };
    const vault = tempVault(files);
    const razor = await openRazor(vault, { host: { clock: manualClock() } });
    const list = vi.spyOn(razor.vault, "list");
    const web = { isLocal: async () => false };
    for (let look = 0; look < 5; look++) await razor.wayOut.assertSendable(web, ["Notes/Heat.md"]);
    expect(list).toHaveBeenCalledTimes(1);
    folder(vault);
    await expect(razor.wayOut.assertSendable(web, ["Work/Days/Monday.md"])).rejects.toMatchObject(
      problem("excluded-match-moved"),
    );
  });
});
