import { expect, test } from "vitest";
import { excerptOf } from "../../../src/features/search/finding";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { FILES, QUESTION, TIN } from "./harness";

const pathsOf = ({ hits }) => hits.map(({ path }) => path);
const search = (vault, ...args: string[]) => runCli(vault, ["search", ...args, "--json"]);

test("each note comes once, with its best passage and no comment", async () => {
  const { json } = await search(tempVault(FILES), QUESTION);
  expect(pathsOf(json)).toEqual(["Metals/Tin.md", "Metals/Lead.md"]);
  expect(json.hits[0]).toMatchObject({ heading: "Heat", page: null, line: 10 });
  expect(json.hits[0].text).toContain("232 degrees");
  expect(json.hits[0].text).not.toContain("kiln");
  expect(json.hits[0].score).toBeGreaterThan(json.hits[1].score);
});

test("a note saved with CRLF and a BOM gives the same hit", async () => {
  const windows = { ...FILES, "Metals/Tin.md": `\uFEFF${TIN.replaceAll("\n", "\r\n")}` };
  const [one, other] = [
    await search(tempVault(FILES), "melts"),
    await search(tempVault(windows), "melts"),
  ];
  expect(other.json).toEqual(one.json);
});

test("a person gets the place and the words, and needs no quotes", async () => {
  const vault = tempVault(FILES);
  const { stdout } = await runCli(vault, ["search", "tin", "melts", "--limit", "1"]);
  expect(stdout).toBe(
    "Metals/Tin.md:10 › Heat\n  Tin melts at 232 degrees Celsius. It boils far later.\n",
  );
  expect(await runCli(vault, ["search", "zyzzyva", "--lang", "zh"])).toMatchObject({
    code: 0,
    stdout: "没有匹配的笔记。\n",
  });
});

test("--in keeps to a folder, however a shell spells it", async () => {
  const vault = tempVault({ ...FILES, "Metals old/Owl.md": "An owl of metal." });
  for (const folder of ["Metals", "./Metals/", "metals"])
    expect(pathsOf((await search(vault, "heavy owl", "--in", folder)).json)).toEqual([
      "Metals/Lead.md",
    ]);
});

test("a folder that is missing or excluded is an error, not an empty result", async () => {
  const vault = tempVault(FILES);
  await runCli(vault, ["config", "exclusions.folders", '["Birds"]']);
  expect((await search(vault, "owls")).json.hits).toEqual([]);
  expect((await search(vault, "owls", "--in", "Birds")).json.error.code).toBe(
    "folder-not-searched",
  );
  expect((await search(vault, "owls", "--in", "Brids")).json.error.code).toBe("no-notes-in-folder");
});

test("--each answers every line as a single search would", async () => {
  const vault = tempVault({ ...FILES, "q.txt": `\uFEFFowls\r\n\r\nzyzzyva\r\n${QUESTION}` });
  const { results } = (await search(vault, "--each", "q.txt")).json;
  expect(results.map(({ query }) => query)).toEqual(["owls", "zyzzyva", QUESTION]);
  expect(results[1].hits).toEqual([]);
  expect(results[2]).toEqual((await search(vault, QUESTION)).json);
});

test.each([
  [[], 2, "usage"],
  [["tin", "--each", "q.txt"], 2, "usage"],
  [["tin", "--limit", "0"], 2, "usage"],
  [[" "], 1, "empty-input"],
  [["x".repeat(10_001)], 1, "input-too-long"],
  [["--each", "absent.txt"], 1, "file-error"],
])("bad input %# is refused", async (args, code, problem) => {
  expect(await search(tempVault(FILES), ...args)).toMatchObject({
    code,
    json: { error: { code: problem } },
  });
});

test("a long passage is shown from the sentence that matches", () => {
  const text = `${"Some words stand here. ".repeat(20)}The **[[Owl|owl]]** hunts. ${"More follow. ".repeat(40)}`;
  expect(excerptOf(text, "owl")).toMatch(/^…The owl hunts\. More.{200,270}…$/);
});
