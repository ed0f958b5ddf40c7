import { expect, test } from "vitest";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { FOLDER, lessonNote } from "./harness";

const DOSES = lessonNote("When writing about medicines or their doses.", "Say for whom.");
const WORDS = "antibiotic analgesic anticoagulant antiviral sedative statin opioid".split(" ");

test("a narrow lesson gains words and keeps its own, and no other lesson is sent", async () => {
  const path = `${FOLDER}/Doses.md`;
  const vault = tempVault({
    [path]: DOSES.replaceAll("\n", "\r\n"),
    [`${FOLDER}/Any.md`]: lessonNote("When revising any note", "Be brief."),
    [`${FOLDER}/Old.md`]: lessonNote("About glaciers", "Be cold.", "deprecated"),
    [`${FOLDER}/Private/Own.md`]: lessonNote("About my illness", "Be kind."),
    "Warfarin.md": "Warfarin is an anticoagulant.\n",
  });
  const server = await testServer();
  const cli = (...args: string[]) => runCli(vault, args, { server });
  await cli("config", "exclusions.folders", `["${FOLDER}/Private"]`);
  const fitting = async () => (await cli("lessons", "list", "Warfarin", "--json")).json.lessons;
  expect(await fitting()).toEqual([]);
  expect((await cli("lessons", "list")).stdout).toContain("lessons widen");
  expect((await cli("lessons")).stdout).toContain("lessons widen");

  server.script({ value: { words: ["Medicines", ...WORDS] } });
  expect((await cli("lessons", "widen", "--yes")).code).toBe(0);
  expect(vault.read(path)).toBe(
    DOSES.replace("doses.", `doses.\n\n${WORDS.join(", ")}`).replaceAll("\n", "\r\n"),
  );
  expect(await fitting()).toMatchObject([{ path }]);
  expect((await cli("lessons", "widen", "--yes")).stderr).toContain("nothing to widen");
  expect(server.requests).toHaveLength(1);
});
