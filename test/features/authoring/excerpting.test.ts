import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { NodeType } from "../../../src/core/notes/node-types";
import { passagesOf } from "../../../src/core/search/passages";
import { builtInType } from "../../../src/core/notes/types/built-in";
import { shortlistsFor } from "../../../src/features/authoring/excerpting/shortlists";
import { builtInProfile } from "../../../src/hosts/cli/profiles.mts";
import { conceptReply } from "../../support/authoring-replies";
import { parseBody } from "../../support/built-in-types";
import type { Handler } from "../../support/model-server";
import { testServer } from "../../support/open-razor";
import { pictureOf } from "../../support/picture";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

function offered(text: string, name = "Rusting", type: NodeType = "Mechanism") {
  const lists = shortlistsFor(builtInType(type), [name], passagesOf("Source.md", text));
  return Object.fromEntries(
    lists.map(({ key, options }) => [
      key,
      options.flatMap(({ items }) => items.map((item) => item.join(" "))),
    ]),
  );
}

describe("a shortlist", () => {
  const STOPS = "Rusting stops when the iron is dry.";

  test("is not put off by the concept's own name", () => {
    const defined = "A false positive is an alarm that reports an absent condition.";
    expect(offered(`# False positive\n\n${defined}`, "False positive", "Entity")).toEqual({
      definition: [defined],
    });
  });

  test.each([
    ["is about something else", "Rusting needs water? Burning stops when the fuel is gone."],
    ["is about its absence", "Preventing rusting requires paint."],
    ["is only believed", `Some people think that paint is enough. ${STOPS}`],
    ["is then denied", `${STOPS} That is a myth.`],
    ["is denied in the next paragraph", `${STOPS}\n\nThis is false.`],
    ["is labelled a myth", `**Myth**\n\n${STOPS}`],
    [
      "lacks the steps after a formula",
      "Rusting has three steps:\n\n1. Iron gets wet.\n2. Iron loses electrons.\n\n$$x$$\n\n3. Rust forms.",
    ],
    ["stands under a heading that denies it", `## Common myths\n\n${STOPS}`],
    ["is governed by a lead-in", `Which of them hold:\n\n- ${STOPS}`],
    ["is an answer to choose from", `Which is right?\n\n- ${STOPS}\n\nPick one.\n\n1. ${STOPS}`],
    ["is a quotation", `> ${STOPS}`],
    ["is struck out", `~~${STOPS}~~`],
    ["is in a comment", `Iron is grey. %% ${STOPS} %%`],
    ["points at its neighbours", "Rusting stops when these are removed."],
    ["points at another process", "Rusting stops when this process is over."],
    ["adds to an earlier paragraph", "Iron is grey.\n\nRusting also produces heat."],
    ["answers a question", "What eats iron?\n\nRusting is the key."],
    ["means one case", "A nail was left out.\n\nThe rusting produces flakes."],
    ["means a thing named before", "Ships have hulls.\n\nRusting produces holes in the hull."],
    ["leans on one that leans", "A nail got wet.\n\nThe nail is red. The rusting produces pits."],
    ["means things named before", "Rusting produces flakes between the two plates."],
    ["sets them apart", "Rusting is slow in other metals."],
    ["counts on", "Rusting is another kind of oxidation."],
    ["answers an earlier paragraph", "Burning is fast.\n\nRusting is slow, however, in dry air."],
    ["has lost its figure", "Rusting produces flakes (seen in ) of oxide."],
    ["speaks of another process", "Burning is fast. The process stops when the fuel is gone."],
  ])("has no sentence that %s", (_, text) => expect(offered(text)).toEqual({}));

  test("keeps a sentence with the one that limits it, and offers it once", () => {
    const limited = `${STOPS} However, salt keeps it damp.`;
    expect(offered(`${limited}\r\n\r\n${limited}\r\n`)).toEqual({
      termination_conditions: [limited],
    });
  });

  test.each([
    "Iron is grey. Rusting also produces heat.",
    "A nail was left out. It got wet. The rusting produces flakes.",
    "Ships have hulls. Rusting produces holes in the hull.",
    "Salt forms a film. Rusting produces pits under this film.",
  ])("takes along what a sentence leans on: %s", (text) =>
    expect(offered(`Metals age.\n\n${text} Paint helps.`)).toEqual({ outputs: [text] }),
  );

  test.each([
    ["Iron is grey. ", "Rusting produces flakes."],
    ["## Rusting\n\nIron is grey. ", "The rusting produces flakes."],
    ["", "The rusting produces flakes."],
  ])("after %j, lets %j stand alone", (before, sentence) =>
    expect(offered(before + sentence)).toEqual({ outputs: [sentence] }),
  );

  test("takes a Chinese name for the one just spoken of, unless the section is on it", () => {
    const text = "两家工厂在去年合为一家。合并产生了新的品牌。";
    expect(offered(text, "合并").outputs).toEqual([text.replace("。", "。 ")]);
    expect(offered(`## 合并\n\n${text}`, "合并").outputs).toEqual(["合并产生了新的品牌。"]);
  });

  test("keeps a sentence whose second clause leans on its first", () => {
    const text = "Rusting produces flakes, and then it also produces pits.";
    expect(offered(text)).toEqual({ outputs: [text] });
  });

  test("has the concept's own steps, whole and in order", () => {
    const steps = "\n\n1. Iron gives up electrons.\n2. Oxygen takes them.\n";
    expect(offered(`Rusting has two steps:${steps}`).causal_chain).toEqual([
      "Iron gives up electrons.",
      "Oxygen takes them.",
    ]);
    expect(offered(`To stop rusting, follow two steps:${steps}`)).toEqual({});
    const prose = "Rusting has two stages. First, iron dissolves. It is slow. Finally, rust forms.";
    expect(offered(prose).causal_chain).toEqual([
      "First, iron dissolves. It is slow.",
      "Finally, rust forms.",
    ]);
  });

  test("is made from Chinese too", () => {
    const text =
      "对流是指流体流动传递热量的过程。对流层很厚。对流在温度均匀时停止。很多人以为热会上升。对流产生风。";
    expect(offered(text, "对流")).toEqual({
      definition: ["对流是指流体流动传递热量的过程。"],
      termination_conditions: ["对流在温度均匀时停止。"],
    });
  });
});

describe("a model that is too small to compose", () => {
  const SOURCE = "Sources/How heat travels.md";
  const NOTE = "Concepts/Mechanisms/Convection.md";

  async function setUp() {
    const vault = tempVault(pictureOf(join(import.meta.dirname, "../../../examples/vault")));
    const server = await testServer();
    const create = (name: string, ...flags: string[]) =>
      runCli(vault, ["create", name, "--from", SOURCE, "--excerpts-only", "--yes", ...flags], {
        server,
      });
    return { vault, server, create };
  }

  /** Takes every sentence twice, last first. */
  const greedy: Handler = ({ schema }) => ({
    value: Object.fromEntries(
      Object.entries(schema.properties).map(([key, { items }]) => [
        key,
        [...items.enum, ...items.enum].reverse(),
      ]),
    ),
  });

  test("writes only the source's sentences, each once and cited, and says so", async () => {
    const { vault, server, create } = await setUp();
    server.script(conceptReply("Convection", "Mechanism", ["Advection"]));
    server.handle(greedy);
    const { code, stdout } = await create("convection");
    expect(code).toBe(0);
    expect(server.requests).toHaveLength(3);
    expect(stdout).toContain("could not compose");

    const [note, source] = [vault.read(NOTE), vault.read(SOURCE)];
    expect(note).toMatch(/aliases: \[\]\ntags: \[\]/);
    expect(note).toMatch(/# Convection\n\n> \[!quote\] .*could not compose/);
    expect(note).toMatch(/notInSources:\n(?: {2}- .*\n)* {2}- Side effects\n/);
    expect(note).toMatch(
      /1\. The fluid next.*\n2\. \[\[Thermal expansion.*\n3\. .*\n4\. The risen/,
    );
    expect(parseBody("Mechanism", note).missing).toEqual([]);
    const quotes = Array.from(note.matchAll(/^\[\^\d+\]: “(.*)”/gm), ([, quote]) => quote);
    expect(quotes.filter((quote) => !source.includes(quote))).toEqual([]);
    const statements = note
      .split(/^## .*/m)
      .slice(1)
      .join("")
      .match(/^(?!\[\^|\*Not).+/gm);
    expect(statements.map((line) => /\[\^(\d+)\]$/.exec(line)?.[1])).toEqual(
      quotes.map((_, at) => `${at + 1}`),
    );
    expect(server.requests[2].messages[0].content).not.toContain("viscosity");
  });

  test("is asked again when it writes a sentence of its own", async () => {
    const { vault, server, create } = await setUp();
    server.script({ value: { definition: ["Convection is the rising of heat."] } });
    await create("Convection", "--type", "Mechanism");
    expect(server.requests[1].prompt).toContain("copy a sentence of its list exactly");
    expect(vault.read(NOTE)).not.toContain("rising of heat");
  });

  test("makes notes that are not taken for duplicates of each other, or of their source", async () => {
    const { vault, create } = await setUp();
    for (const name of ["Convection", "Thermal radiation"])
      expect((await create(name, "--type", "Mechanism")).code).toBe(0);
    expect((await runCli(vault, ["duplicates", "--json"])).json.clusters).toMatchObject([
      { members: ["Concepts/Entities/Entropy.md", "Inbox/Entropy (lecture).md"] },
    ]);
  });

  test("writes nothing on what the source does not speak of, and says why in Chinese", async () => {
    const { vault, server, create } = await setUp();
    const before = vault.picture();
    const { code, stderr } = await create("Osmosis", "--type", "Mechanism", "--lang", "zh");
    expect([code, server.requests.length]).toEqual([1, 0]);
    expect(stderr).toContain("只能挑选原句");
    expect(vault.picture()).toEqual(before);
  });

  test("takes nothing from under a heading that denies it, at any depth", async () => {
    const { vault, create } = await setUp();
    vault.write(
      SOURCE,
      "Rusting is a slow oxidation of iron.\n\n## Common myths\n\n### Paint\n\nRusting stops when iron is painted.\n\n## Facts\n\n### Air\n\nRusting consumes oxygen.\n",
    );
    await create("Rusting", "--type", "Mechanism");
    expect(vault.read("Concepts/Mechanisms/Rusting.md")).toContain("consumes oxygen");
    expect(vault.read("Concepts/Mechanisms/Rusting.md")).not.toContain("painted");
  });

  test("spells out no link to a note that is withheld", async () => {
    const { vault, create } = await setUp();
    vault.write("Private/Zorb.md", "Mine.\n");
    vault.write(SOURCE, "Heat is a flow of [[Entropy|entropy]]. Heat acts on [[Zorb]].\n");
    await runCli(vault, ["config", "exclusions.folders", '["Private"]']);
    await create("Heat", "--type", "Mechanism");
    expect(vault.read("Concepts/Mechanisms/Heat.md")).toContain("Heat is a flow of entropy.");
    expect(vault.read("Concepts/Mechanisms/Heat.md")).not.toContain("Zorb");
  });

  test("is the built-in one, unless a larger is named", () => {
    const names = [null, "Qwen/Qwen2.5-0.5B-Instruct", "HuggingFaceTB/SmolLM2-1.7B-Instruct"];
    expect(names.map((name) => builtInProfile(name).excerptsOnly)).toEqual([true, true, false]);
  });
});
