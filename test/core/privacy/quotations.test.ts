import { expect, test } from "vitest";
import { Consistency } from "../../../src/features/consistency/consistency";
import { IN_SOURCES, honestJudge, tinFiles, verify } from "../../features/facts/harness";
import { excluding, withRemoteModel } from "./harness";

const QUOTE = "“Tin melts at 232 degrees Celsius.”";
const OWN = "# Tin\n\nTin is a soft metal.\n\n";
const RULES = [
  [excluding("Sources"), "note-excluded"],
  [{ localOnlyFolders: ["Sources"] }, "local-only"],
] as const;

test.each([
  ["evidence", QUOTE, "\n"],
  ["reason", "**Why** ·", "\n"],
  ["reason, in CRLF,", "**Why** ·", "\r\n"],
])("an edited %s that outlives an undo is still never sent", async (_, words, lineEnd) => {
  const { vault, razor, server, setRules, revise, sent } = await withRemoteModel(tinFiles());
  server.handle(honestJudge);
  const { task } = await verify(razor);
  vault.edit("Tin.md", (text) =>
    text.replace(words, `${words} (I looked it up)`).replaceAll("\n", lineEnd),
  );
  await razor.log.settle(await razor.undo.byId(task.taskId));
  expect(vault.read("Tin.md")).toMatch(/## Verification[^]*I looked it up/);

  await setRules(excluding("Sources"));
  server.requests.length = 0;
  await revise("Tin.md");
  expect(sent()).toContain("soft metal");
  expect(sent()).not.toMatch(/232 degrees|I looked it up/);
});

test("an edited reason under a renamed heading keeps its evidence through an undo", async () => {
  const { vault, razor, server, setRules } = await withRemoteModel(tinFiles());
  server.handle(honestJudge);
  const { task } = await verify(razor);
  vault.edit("Tin.md", (text) =>
    text.replace("## Verification", "## Checked").replace("**Why** ·", "**Why** · Indeed."),
  );
  await razor.log.settle(await razor.undo.byId(task.taskId));
  await setRules(excluding("Sources"));
  await razor.privacy.look();
  expect(await razor.privacy.objection("Tin.md", false)).toMatchObject({ code: "note-excluded" });
});

test.each([
  `  - [[Metals]] — ${QUOTE}`,
  `      - [Metals](Sources/Metals.md) — ${QUOTE} Really?`,
  `> - **[[Metals|it]]** (p. 4) – *${QUOTE}*`,
  `- \`Sources/C# metals.md\` — ${QUOTE}`,
  `- [[Paper.pdf#page=2]] — ${QUOTE}`,
  `1. ${QUOTE} — [[Metals#Tin|Metals › Tin]]`,
  `It is so: ${QUOTE} - [[Metals]], and I agree.`,
  `> ${QUOTE}\n> — [[Metals]]`,
  `  [^1]: ${QUOTE} — [[Metals]]`,
  `Soft.^[${QUOTE} — [[Metals]]]`,
  `| a | ${QUOTE} — [[Metals\\|it]] |`,
  `> ${QUOTE}\n> ——[[Metals]]`,
  `${QUOTE}\u00a0— [[Metals]]`,
  `> - 来源：${QUOTE}[^1] — [[Metals]]`,
  `\`\`\`\n- [[Metals]] — ${QUOTE}\n\`\`\``,
  `- [[Metals]] — "Tin melts at 232 degrees Celsius."`,
])("a note is as private as the source of %j", async (line) => {
  const { razor, setRules } = await withRemoteModel({
    ...tinFiles(),
    "Sources/C# metals.md": "x",
    "Sources/Paper.pdf": "x",
    "LF.md": `${OWN}${line}\n`,
    "CRLF.md": `\uFEFF${OWN}${line}\n`.replaceAll("\n", "\r\n"),
  });
  for (const [rules, code] of RULES) {
    await setRules({ ...excluding(), ...rules });
    await razor.privacy.look();
    for (const path of ["LF.md", "CRLF.md"])
      expect(await razor.privacy.objection(path, false)).toMatchObject({ code });
  }
});

test.each([
  "See [[Metals]] — it is “good”.",
  "He said “no” — see [[Metals]].",
  "“Tin” and [[Metals]], then “lead”.",
  "- [[Metals]]\n- “Tin”\n- [[Metals]]",
  '- [[Metals]] - "My list"',
  "“Tin” — [[Lead]], not [[Metals]].",
  "“Tin” — `tin`",
  '- `README.md` — "start here"',
])("%j only links", async (line) => {
  const files = { ...tinFiles(), "Lead.md": "x", "Tin.md": `${OWN}${line}\n` };
  const { revise, sent } = await withRemoteModel(files, excluding("Sources"));
  await revise("Tin.md");
  expect(sent()).toContain("soft metal");
  expect(sent()).not.toContain("Metals");
});

test("a checked note can still be sent, without its checks", async () => {
  const { vault, razor, server, start, setRules, revise, embedAll, sent } = await withRemoteModel({
    ...tinFiles(),
    "Other/Lead.md": "Lead is a soft metal, like tin.\n",
  });
  server.handle(honestJudge);
  await verify(razor);
  expect(vault.read("Tin.md")).toContain(QUOTE);
  await setRules(excluding("Sources"));
  server.requests.length = 0;
  server.handle(undefined);

  await embedAll();
  await revise("Other/Lead.md", { sources: [{ path: "Tin.md" }] });
  await revise("Tin.md");
  await start(razor.get(Consistency).check("Tin.md"));
  await verify(razor, { evidence: { ...IN_SOURCES.evidence, folder: "Other" } });
  expect(sent()).toContain("Bees adore");
  expect(sent()).not.toContain("232 degrees");
});

test("a line that is pasted into an instruction is withheld whole", async () => {
  const { revise, sent } = await withRemoteModel(tinFiles(), excluding("Sources"));
  await revise("Tin.md", { instruction: `Mind ${QUOTE} — [[Metals]] and [[Metals]] — ${QUOTE}!` });
  expect(sent()).toContain("Mind [[withheld note 1]] and [[withheld note 2]]!");
});

test("evidence hides the name of a withheld note that its source links to", async () => {
  const { revise, sent } = await withRemoteModel(
    {
      "Diary/Zanzibar.md": "x",
      "Metals.md": "Tin of [[Zanzibar]] melts.\n",
      "Tin.md": `${OWN}- [[Metals]] — “Tin of Zanzibar melts.”\n`,
    },
    excluding("Diary"),
  );
  await revise("Tin.md");
  expect(sent()).toContain("Tin of [[withheld note 1]] melts.");
});

test.each(["`f[0](x)`", "`tin.md`"])("so does a citation that holds %s", async (code) => {
  const quote = `Tin of Zanzibar is ${code} here.`;
  const { revise, sent } = await withRemoteModel(
    {
      "Diary/Zanzibar.md": "x",
      "Metals.md": quote.replace("Zanzibar", "[[$&]]"),
      "Tin.md": `${OWN}It is.[^1]\n\n[^1]: “${quote}” — [[Metals]]\n`,
    },
    excluding("Diary"),
  );
  await revise("Tin.md", { instruction: `Mind “${quote}” — [[Metals]]` });
  expect(sent()).toContain("Tin of [[withheld note 1]] is");
  expect(sent()).not.toContain("Zanzibar");
});

test.each(["`f[0](x)`", "`tin.md`", "[[Lead]]"])(
  "a pasted quotation that holds %s is withheld whole",
  async (inner) => {
    const { revise, sent } = await withRemoteModel(tinFiles(), excluding("Sources"));
    const quote = `“Before ${inner} after.”`;
    await revise("Tin.md", { instruction: `Mind ${quote} — [[Metals]]\n[[Metals]] — ${quote}!` });
    expect(sent()).toContain("Mind [[withheld note 1]]\\n[[withheld note 2]]!");
  },
);
