import { expect, test } from "vitest";
import { LIMITS } from "../../../src/core/ports/limits";
import { runBuiltCli, runCli } from "../../support/run-cli";
import { nodeText, tempVault } from "../../support/temp-vault";

test.each([
  [2, "usage", ["frobnicate"]],
  [2, "usage", ["create", "heat", "--type", "Gadget"]],
  [2, "usage", ["undo"]],
  [2, "usage", ["status", "--vault", "absent"]],
  [1, "note-not-found", ["generate", "Absent"]],
  [1, "task-not-found", ["undo", "../../../Stub"]],
  [1, "illegal-transition", ["promote", "Stub"]],
  [1, "input-too-long", ["create", "--yes", "x".repeat(LIMITS.typedCharacters + 1)]],
])(
  "exit %i for %s (%#), with one JSON document and the cause on stderr",
  async (exit, code, args) => {
    const result = await runCli(tempVault({ "Stub.md": nodeText() }), [...args, "--json"]);
    expect(result).toMatchObject({ code: exit, json: { tasks: [], error: { code } } });
    expect(result.stderr).toContain(result.json.error.message);
  },
);

test("the built file prints and exits as a run in process does", async () => {
  const vault = tempVault({ "Stub.md": nodeText() });
  for (const args of [["--help"], ["frobnicate"], ["promote", "Stub", "--json"]])
    expect(await runBuiltCli(vault, args)).toEqual(await runCli(vault, args));
});

test("help and problems follow the locale, or --lang", async () => {
  const [vault, env] = [tempVault(), { LANG: "zh_CN.UTF-8" }];
  const [help, problem, english] = await Promise.all([
    runCli(vault, ["create", "--help"], { env }),
    runCli(vault, ["generate", "Absent"], { env }),
    runCli(vault, ["generate", "Absent", "--lang", "en"], { env }),
  ]);
  expect(help).toMatchObject({ code: 0, stdout: expect.stringMatching(/--type.*\p{sc=Han}/u) });
  expect(problem.stderr).toMatch(/\p{sc=Han}/u);
  expect(english.stderr).toContain('No note "Absent"');
});

test("status lists faulty notes, goes on with the rest, and writes nothing", async () => {
  const vault = tempVault({
    "Broken.md": "---\ntitle: fine\nlist: [open\n---\n",
    "Gutted.md": `${nodeText({ nodeState: "draft", nodeType: "theory" })}Only this.\n`,
    "Latin.md": Buffer.from([0xe9]),
    "Stub.md": nodeText(),
  });
  const before = vault.picture();
  expect(await runCli(vault, ["status", "--json"])).toMatchObject({
    code: 0,
    json: {
      nodes: { Theory: { Draft: 1 } },
      stubs: ["Stub.md"],
      outOfSchema: [{ path: "Gutted.md" }],
      faults: [{ path: "Broken.md", line: expect.any(Number) }, { code: "not-utf8" }],
    },
  });
  expect({ ...vault.picture(), ...vault.stored() }).toEqual(before);
});
