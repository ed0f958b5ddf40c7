import { describe, expect, test } from "vitest";
import { apiOf } from "../../../src/app/api";
import { languageOfNote } from "../../../src/core/notes/note-language";
import { Authoring } from "../../../src/features/authoring/authoring";
import { setUp as setUpApp } from "../../core/queue/harness";
import { conceptReply, metadataReply } from "../../support/authoring-replies";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { nodeText, tempVault } from "../../support/temp-vault";

const GERMAN =
  "Das Verfahren schätzt den Wert eines Zustands aus der Belohnung und aus dem geschätzten Wert des folgenden Zustands. Es lernt also, bevor das Ergebnis bekannt ist.";
const ENGLISH = "The energy that passes from a warmer body to a colder one by itself.";
const DATA = ".obsidian/plugins/cognitive-razor";

async function setUp(files = {}) {
  const [vault, server] = [tempVault(files), await testServer()];
  return {
    vault,
    server,
    cli: (...args) => runCli(vault, [...args, "--yes"], { server }),
    /** The language that each request asked for. */
    asked: () =>
      server.requests.map(({ messages }) =>
        /, in ([A-Z][^.]*)\.[^\n]*$|reasons in ([A-Z][^.]*)\.$/
          .exec(messages.at(-1).content)
          ?.slice(1)
          .join(""),
      ),
    languageOf: (name) => /^lang: (.*)$/m.exec(vault.read(`Concepts/Entities/${name}.md`))?.[1],
  };
}

const identified = (name, language) => ({
  value: { ...(conceptReply(name, "Entity").value as object), language },
});

describe("a new vault follows what was typed", () => {
  test.each([
    ["Zeitdifferenzlernen", "en", "de", "de"],
    ["Zeitdifferenzlernen", "zh", "DE-de", "de"],
    ["heat engine", "zh", "en", "en"],
    ["Transformer", "zh", "", "zh"],
    ["backpressure", "zh", "en", "zh"],
    ["SARSA", "zh", "en", "zh"],
    ["λ", "zh", "el", "zh"],
    ["強化学習", "zh", undefined, "ja"],
    ["強化學習", "en", "zh", "zh-Hant"],
    ["情報理論", "en", "ja", "ja"],
    ["量子力学", "zh", "ja", "zh"],
    ["Transformer模型", "en", "en", "zh"],
    ["α-β pruning", "en", "en", "en"],
    ["ΔΔCt", "en", "", "en"],
    ["Εντροπία", "en", "", "el"],
    ["the Taoist idea of wu wei (无为)", "en", "en", "en"],
    ["二噁英", "zh", "zh", "zh"],
    ["量子力學", "zh", "zh-TW", "zh-Hant"],
    ["Ентропія", "en", "uk", "uk"],
    ["Энтропия", "en", "de", "ru"],
    ["إنتروبيا", "en", 7, "ar"],
    ["Entropie", "en", "German!", "en"],
    ["Entropie", "en", "ja", "en"],
  ])("%s, with the interface in %s and a model that says %j: %s", async (phrase, ui, told, tag) => {
    const { server, cli, languageOf } = await setUp();
    server.script(identified(phrase, told));
    expect((await cli("create", phrase, "--lang", ui)).code).toBe(0);
    expect(languageOf(phrase)).toBe(tag);
    expect(server.requests).toHaveLength(3);
  });

  test("with a type, the Stub's call tells the language, and each item of a list has its own", async () => {
    const { server, cli, asked, languageOf } = await setUp();
    server.handle(({ schemaName, messages }) =>
      schemaName === "metadata" && messages.at(-1).content.includes("Wärme")
        ? metadataReply({ language: "de" })
        : undefined,
    );
    await cli("create", "Wärme", "エントロピー", "--type", "Entity");
    expect([languageOf("Wärme"), languageOf("エントロピー")]).toEqual(["de", "ja"]);
    expect(server.requests).toHaveLength(4);
    expect(asked()).toContain("German");
  });

  test("a bare name follows its source, and words of another language do not", async () => {
    const { cli, languageOf } = await setUp({ "Skript.md": GERMAN });
    await cli("create", "SARSA", "强化学习", "--type", "Entity", "--stub", "--from", "Skript");
    expect([languageOf("SARSA"), languageOf("强化学习")]).toEqual(["de", "zh"]);
  });
});

test.each([
  [
    "settings without the key",
    { [`${DATA}/data.json`]: '{"format":"cognitive-razor/settings","formatVersion":1}' },
  ],
  ["a queue and no settings", null],
])("a vault of the last release, with %s, follows the interface", async (_, files) => {
  const { vault, server, cli, languageOf } = await setUp(files ?? {});
  if (!files) {
    await cli("create", "Heat", "--type", "Entity", "--stub");
    vault.remove(`${DATA}/data/vault.json`);
  }
  expect((await cli("config", "noteLanguage")).stdout).toContain('"auto"');
  server.script(identified("Entropy", "de"));
  await cli("create", "Entropie");
  expect(languageOf("Entropy")).toBe("en");
});

describe("a tag", () => {
  test.each(["german!", "Deutsch", "jp", "und", ""])(
    "%j is refused with the remedy",
    async (tag) => {
      const { cli, server } = await setUp();
      for (const args of [
        ["create", "heat", "--language", tag],
        ["config", "noteLanguage", tag],
      ]) {
        const { code, stderr } = await cli(...args);
        expect(code).not.toBe(0);
        expect(stderr).toContain("language tag such as de");
      }
      expect(server.requests).toEqual([]);
    },
  );

  test.each([
    ["EN_gb", "en-GB", "## Definition"],
    ["zh-cn", "zh-CN", "## 定义"],
  ])("%s is %s, and has our own headings", async (typed, tag, heading) => {
    const { vault, cli, languageOf } = await setUp();
    expect((await cli("config", "noteLanguage", typed)).stdout).toContain(`"${tag}"`);
    await cli("create", "Wärme", "--type", "Entity");
    expect(languageOf("Wärme")).toBe(tag);
    expect(vault.read("Concepts/Entities/Wärme.md")).toContain(heading);
    expect(Object.keys(vault.picture()).filter((path) => path.endsWith(".md"))).toHaveLength(1);
  });

  test("is named in the preview, and the API takes it", async () => {
    const { cli } = await setUp();
    const preview = (...args) => cli("create", "heat", "--preview", ...args);
    expect((await preview("--language", "de")).stdout).toContain("Written in German");
    expect((await preview()).stdout).toContain("language you typed, or else in English");
    const { json } = await preview("--language", "zh-tw", "--json");
    expect(json.languages).toEqual([{ tag: "zh-TW", isOpen: false }]);

    const { estimate } = apiOf((await setUpApp()).razor);
    const asked = { command: "create", concepts: ["heat"] };
    expect((await estimate({ ...asked, language: "de" })).tokens).toBeGreaterThan(0);
    await expect(estimate({ ...asked, language: "Deutsch" })).rejects.toThrow();
  });
});

describe("what is written into a note follows that note", () => {
  test.each([
    ["states it", nodeText({ lang: "fr", definition: ENGLISH }), "French"],
    ["is the user's own German", nodeText({ definition: "" }) + GERMAN, "German"],
    ["is an English Stub of the last release", nodeText({ definition: ENGLISH }), "English"],
    ["says nothing yet", nodeText({ definition: "" }), "Japanese"],
  ])("which %s", async (_, text, name) => {
    const { cli, asked } = await setUp({ "Heat.md": text });
    await cli("config", "noteLanguage", "ja");
    expect((await cli("generate", "Heat")).code).toBe(0);
    expect(asked()).toEqual([name]);
  });

  test("unless another language is chosen, which the Stub then keeps", async () => {
    const { vault, cli, asked } = await setUp({ "Heat.md": nodeText({ lang: "fr" }) });
    await cli("generate", "Heat", "--language", "zh");
    expect(asked()).toEqual(["Simplified Chinese"]);
    expect(vault.read("Heat.md")).toContain("lang: zh\n");
  });

  test("and so do its children", async () => {
    const body = "## Subfields\n\n- [[Kinetik]]: Tempo.\n- [[Statik]]: Ruhe.\n";
    const { vault, cli } = await setUp({
      "Mechanik.md": nodeText({ nodeType: "Domain", nodeState: "Draft", lang: "de" }) + body,
    });
    await cli("deepen", "Mechanik", "--stub", "--only", "Kinetik");
    await cli("deepen", "Mechanik", "--stub", "--language", "zh");
    expect(vault.read("Concepts/Domains/Kinetik.md")).toContain("lang: de\n");
    expect(vault.read("Concepts/Domains/Statik.md")).toContain("lang: zh\n");
  });
});

test("a task keeps its language when the setting changes, and one of the last release has the vault's", async () => {
  const { razor, vault, start } = await setUpApp();
  const note = { nodeType: "Entity", stubOnly: true } as const;
  const job = razor.get(Authoring).create([
    { ...note, name: "Wärme", language: { tag: "de" } },
    { ...note, name: "Arbeit" },
  ]);
  await razor.settings.update((all) => ({ ...all, noteLanguage: "fr" }));
  await start(JSON.parse(JSON.stringify(job)));
  expect(vault.read("Concepts/Entities/Wärme.md")).toContain("lang: de\n");
  expect(vault.read("Concepts/Entities/Arbeit.md")).toContain("lang: fr\n");
});

test.each([
  ["Chinese idiom 塞翁失马，焉知非福, a blessing in disguise.", "en", "en"],
  ["Vaswani et al. 2017, Attention Is All You Need", "zh", "zh"],
  ["λ = c/ν", "en", "en"],
  [ENGLISH, "zh", "en"],
  [`---\nlang: ts\n---\n${ENGLISH}`, "en", "en"],
  ["---\nlang: cs\n---\n这是一段关于委托的说明。", "zh", "zh"],
  [`---\nlang: de\n---\n${GERMAN}`, "en", "de"],
  [nodeText({ lang: "de", definition: ENGLISH }), "en", "de"],
])("%j, where %s is expected, is in %s", (text, expected, tag) => {
  expect(languageOfNote(text, expected)).toBe(tag);
});

test.each(["python", "[de, en]"])("the user's own lang: %s stays", async (lang) => {
  const { vault, cli } = await setUp({ "Wert.md": nodeText({ lang, definition: GERMAN }) });
  await cli("generate", "Wert");
  expect(vault.read("Wert.md")).toMatch(/^razorWords: de \| /m);
  expect(vault.read("Wert.md")).toContain(`\nlang: ${lang}\n`);
});

test("sections in another language than their note's give that language's headings to no other note", async () => {
  const { vault, server, cli } = await setUp({
    "Wert.md": `${nodeText({ lang: "de", nodeState: "Draft" })}${GERMAN}\n`,
  });
  await cli("generate", "Wert", "--language", "fr");
  expect(vault.read("Wert.md")).toMatch(/^razorWords: fr \| /m);
  await cli("create", "Optik", "--type", "Entity", "--language", "de", "--force");
  expect(server.requests.at(-1).schema.required).toContain("headings");
});
