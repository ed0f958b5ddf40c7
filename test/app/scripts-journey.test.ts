// One note's life in each language, through the command line. The texts are model-written.
import { expect, test } from "vitest";
import { citedShareOf } from "../../src/core/notes/cited-share";
import { judging } from "../features/facts/harness";
import { conceptReply, metadataReply } from "../support/authoring-replies";
import { changing, placing } from "../support/edit-replies";
import { sampleOf, type ModelRequest } from "../support/model-server";
import { testServer } from "../support/open-razor";
import { runCli } from "../support/run-cli";
import { tempVault } from "../support/temp-vault";

/** `quote` and `find` are spelt as a model might copy them, and not as they stand. */
const CASES = [
  {
    name: "Tin",
    again: "tin",
    source: "Dr. Weber calls it “white lead”, e.g. in Vol. 2.",
    quote: 'calls it "white lead".',
    says: "Dr. Weber names it “white lead”.",
    find: 'names it "white lead"',
    replace: 'once names it "white lead"',
    revised: "Dr. Weber once names it “white lead”.",
    question: "Is it really so soft?",
    melts: ["It melts at 232 degrees.", "It melts at 900 degrees."],
    differs: "number",
  },
  {
    name: "Weißzinn",
    again: "WEISSZINN",
    source: "Im 19. Jahrhundert hieß es „weißes Blei“, z. B. Weber zufolge.",
    quote: 'hieß es "weißes Blei".',
    says: "Im 19. Jahrhundert nannte es z. B. Weber „weißes Blei“.",
    find: 'Weber "weißes Blei"',
    replace: 'Weber oft "weißes Blei"',
    revised: "Im 19. Jahrhundert nannte es z. B. Weber oft „weißes Blei“.",
    question: "„Ist es wirklich so weich?“",
    melts: ["Es ist mit 1,500 kg der größte Fund.", "Es ist mit 1500 kg der größte Fund."],
    differs: "number",
  },
  {
    name: "ホワイト・ピューター",
    again: "ﾎﾜｲﾄﾋﾟｭｰﾀｰ",
    source: "ウェーバーは「これは白い鉛だ。」と１８６５年に書いた。",
    quote: "と1865年に書いた。",
    says: "ウェーバーは「白い鉛だ。」と述べた。",
    find: "と述べた",
    replace: "と既に述べた",
    revised: "ウェーバーは「白い鉛だ。」と既に述べた。",
    question: "本当に柔らかいのか！？",
    melts: ["この金属は低温で溶けた。", "この金属は低温で溶けなかった。"],
    differs: "negation",
  },
  {
    name: "Чёрное олово",
    again: "черное олово",
    source: "В 1865 г. Вебер назвал её «белым свинцом», т. е. Plumbum album.",
    quote: 'Вебер назвал ее "белым свинцом".',
    says: "В 1865 г. Вебер дал ему имя «белый свинец».",
    find: 'имя "белый свинец"',
    replace: 'новое имя "белый свинец"',
    revised: "В 1865 г. Вебер дал ему новое имя «белый свинец».",
    question: "«Правда ли оно мягкое?»",
    melts: ["В пробе было 5 мг олова.", "В пробе было 5 г олова."],
    differs: "number",
  },
  {
    name: "قَصْدِير",
    again: "قصدير",
    source: "وَسَمَّاهُ د. فيبر «الرَّصاص الأبيض» سنة ١٨٦٥.",
    quote: 'سماه د. فيبر "الرصاص الابيض" سنة 1865۔',
    says: "أطلق د. فيبر عليه اسمَ «الرَّصاص الأبيض».",
    find: 'اسم "الرصاص الأبيض"',
    replace: 'قديما اسم "الرصاص الأبيض"',
    revised: "أطلق د. فيبر عليه قديما اسمَ «الرَّصاص الأبيض».",
    question: "هل هو لين حقا؟",
    melts: ["ينصهر عند ٢٣٢ درجة.", "ينصهر عند ٩٠٠ درجة."],
    differs: "number",
  },
];

const blockWith = ({ prompt }: ModelRequest, words: string): number =>
  Number([...prompt.matchAll(/^¶(\d+)\n(.*)/gm)].findLast((one) => one[2].includes(words))?.[1]);

test.each(CASES)("$name is written from a source, revised, checked and merged", async (texts) => {
  const { name, source, quote, says, find, replace, revised, question, melts } = texts;
  const vault = tempVault({ "Sources/Book.md": `${question} ${source} ${melts[0]}\n` });
  const handler = (request: ModelRequest) => {
    const { schema = {} } = request;
    const fields = schema.properties ?? {};
    if (fields.kinds) return conceptReply(name, "Entity");
    if (fields.tags) return metadataReply({ definition: says });
    if (fields.insertions) return changing([blockWith(request, says), find, replace]);
    if (fields.blocks)
      return placing([blockWith(request, melts[1]), "covered", blockWith(request, melts[0])]);
    if (fields.findings) {
      const said = { verdict: "supported", words: quote, passage: 1 };
      return judging((claim) => (claim === revised ? said : { verdict: "unverifiable" }))(request);
    }
    const holistic_understanding = `${says}[^q1] ${question} ${melts[0]}`;
    const quotations = [{ mark: "q1", passage: 1, quote }];
    return { value: { ...(sampleOf(schema) as object), holistic_understanding, quotations } };
  };
  const server = await testServer({ handler });
  const run = async (...args: string[]) => {
    const { code, json, stderr } = await runCli(vault, [...args, "--json"], { server });
    expect(code, stderr + JSON.stringify(json)).toBe(0);
    return json;
  };

  const created = await run("create", name, "--type", "Entity", "--from", "Book", "--yes");
  const [path] = created.tasks.at(-1).paths;
  // Only the sentence with a quotation is left, and all of it.
  expect(vault.read(path)).toContain(`\n${says}[^1]\n`);
  expect(vault.read(path)).toContain(`[^1]: “${source}” — [[Book]]`);
  expect(citedShareOf(vault.read(path))).toEqual({ cited: 1, statements: 1 });
  vault.write(path, vault.read(path).replace("[^1]\n", `[^1]\n\n${question} ${melts[0]}\n`));

  const calls = server.requests.length;
  const repeat = await runCli(vault, ["create", texts.again, "--type", "Entity", "--yes"], {
    server,
  });
  expect([repeat.stdout + repeat.stderr, server.requests.length]).toEqual([
    expect.stringContaining(path),
    calls,
  ]);

  await run("revise", path, "Add a word.", "--yes");
  expect(vault.read(path)).toContain(`${revised}[^1]`);

  const { claims } = await run("verify", path, "--evidence", "vault:Sources");
  expect(claims).toContainEqual({
    claim: revised,
    verdict: "supported",
    reason: "",
    sources: [expect.objectContaining({ quote: source })],
  });
  expect(claims.map(({ claim }) => claim)).not.toContain(question);

  vault.write("Other.md", `${melts[1]}\n`);
  const merge = await runCli(vault, ["merge", path, "Other", "--yes"], { server });
  expect(merge.stderr).toContain(
    `Covered by: ${melts[0]}\n    ! They differ in a ${texts.differs}`,
  );
  expect(vault.read("Other.md")).toBe(`${melts[1]}\n`);
});
