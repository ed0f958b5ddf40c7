import { describe, expect, test } from "vitest";
import { Linking } from "../../../src/core/engine/linking";
import { Editing } from "../../../src/features/authoring/editing";
import { excluding, withRemoteModel } from "../../core/privacy/harness";
import { setUp } from "../../core/queue/harness";
import { sampleOf } from "../../support/model-server";
import { openRazor } from "../../support/open-razor";
import { nodeText, tempVault } from "../../support/temp-vault";

async function generated(files, fields) {
  const { razor, server, start, vault } = await setUp(files);
  server.script(({ schema }) => ({ value: { ...sampleOf(schema), quotations: [], ...fields } }));
  await start(await razor.get(Editing).generate("New.md"));
  return { text: vault.read("New.md"), request: server.requests[0] };
}

describe("the writer's word", () => {
  const FILES = {
    "New.md": nodeText({ definition: "A linear model of who eats whom in an ecosystem." }),
    "Linear model.md": "A linear model predicts by a weighted sum. See [[Energy flow]].",
    "Energy flow.md": "How energy passes through an ecosystem, unlike a [[Linear model]].",
  };
  const definition = "It is a linear model of the energy flow.";

  test("links the notes that it meant, and no other, however they are tied", async () => {
    const { text } = await generated(FILES, { definition, notesMeant: ["energy flow", "Ecology"] });
    expect(text).toContain("It is a linear model of the [[Energy flow|energy flow]].");
    expect(text).not.toContain("notesMeant");
  });

  test.each(["[[Energy flow]]", "[[Ecology/Energy flow|flow]]"])(
    "may name a note as %s",
    async (name) => {
      const { text } = await generated(FILES, { definition, notesMeant: [name] });
      expect(text).toContain("It is a linear model of the [[Energy flow|energy flow]].");
    },
  );

  test.each(
    [
      ["Energy flow", "Lindeman et al. (1942)"],
      ["Energy flow", "withheld note 1"],
      ["Energy flow", "https://example.org/flow", "Flow [3]"],
      "Energy flow",
      null,
      [{ name: "Energy flow" }, 3],
    ].map((one) => [one]),
  )("costs no second call as %j", async (notesMeant) => {
    const files = { ...FILES, "Diary/Walk.md": "x" };
    files["Energy flow.md"] += " An ecosystem is in [[Walk]].";
    const { vault, razor, server, start } = await withRemoteModel(files, excluding("Diary"));
    server.handle(({ schema }) => ({
      value: { ...sampleOf(schema), quotations: [], definition, notesMeant },
    }));
    await start(razor.get(Editing).generate("New.md"));
    expect(server.requests).toHaveLength(1);
    expect(vault.read("New.md")).toContain("It is a ");
  });

  test("counts for a note that a passage only links to", async () => {
    const files = {
      "New.md": FILES["New.md"],
      "Ecosystem.md": "In an ecosystem, who eats whom sets the [[Trophic level]].",
      "Trophic level.md": "Rank.",
    };
    const written = async (notesMeant: string[]) =>
      (await generated(files, { definition: "Each step is a trophic level.", notesMeant })).text;
    expect(await written(["Trophic level"])).toContain("[[Trophic level|trophic level]]");
    expect(await written([])).toContain("is a trophic level.");
  });

  test("does not count for a note that it was not shown, and is not asked for if it saw none", async () => {
    const files = { "New.md": FILES["New.md"], "Product rule.md": "Differentiates." };
    const fields = { definition: "Use the product rule.", notesMeant: ["Product rule"] };
    const { text, request } = await generated(files, fields);
    expect(text).toContain("Use the product rule.");
    expect(request.schema.properties).not.toHaveProperty("notesMeant");
  });
});

describe("with no word from a writer", () => {
  const linked = async (files, text: string, start = 0) =>
    (await openRazor(tempVault({ "New.md": "", ...files })))
      .get(Linking)
      .linkWritten("New.md", text, [{ start, end: text.length }]);
  const TEXT = "A heat pump is no heat engine.";
  const BOTH = "A [[Heat pump|heat pump]] is no [[Heat engine|heat engine]].";

  test.each([
    ["nothing ties the notes", "Moves.", TEXT],
    ["one links to the other", "See [[Heat engine|its reverse]].", BOTH],
    ["one names the other", "Undoes what a heat engine did.", BOTH],
    ["one links to the new note", "See [[New]].", TEXT.replace("heat pump", "[[Heat pump|$&]]")],
  ])("where %s", async (_, pump, expected) => {
    expect(await linked({ "Heat pump.md": pump, "Heat engine.md": "Works." }, TEXT)).toBe(expected);
  });

  test("a shared source vouches for a note, and its mere use of a word does not", async () => {
    const sources = '---\nsources: ["[[Book]]"]\n---\n';
    const files = { "Book.md": TEXT, "Heat pump.md": sources, "Heat engine.md": "Works." };
    expect(await linked(files, sources + TEXT)).toBe(
      `${sources}A [[Heat pump|heat pump]] is no heat engine.`,
    );
  });

  test("words with several senses do not vouch for each other", async () => {
    const files = {
      "Crossover.md": "Joins the genes of two parents, before a [[Mutation]].",
      "Mutation.md": "Flips the genes of two parents, after a [[Crossover]].",
    };
    const text = "The genes of two parents meet in crossover, and change by mutation.";
    const linking = (await openRazor(tempVault(files))).get(Linking);
    expect(await linking.linksFor("New.md", text)).toHaveLength(2);
    expect(await linked(files, text)).toBe(text);
  });

  test("a note that only points to another has its name in that one's sense alone", async () => {
    const files = {
      "Phenotype.md": "See [[Genetic algorithm]].",
      "Genetic algorithm.md": "Evolves.",
    };
    expect(await linked(files, "Phenotype is borrowed by a genetic algorithm.")).toBe(
      "Phenotype is borrowed by a [[Genetic algorithm|genetic algorithm]].",
    );
  });

  test("words that the two notes share vouch for a name with one sense", async () => {
    const files = { "Heat pump.md": "A compressor drives refrigerant through an evaporator." };
    const text = "A heat pump has a compressor, an evaporator and a refrigerant.";
    expect(await linked(files, text)).toBe(text.replace("heat pump", "[[Heat pump|$&]]"));
  });

  test("only the ranges that a model wrote gain a link", async () => {
    const files = { "Heat pump.md": "See [[New]]." };
    expect(await linked(files, "A heat pump. A heat pump.", 12)).toBe(
      "A heat pump. A [[Heat pump|heat pump]].",
    );
  });
});

describe("a child whose name has several senses", () => {
  const IMAGES =
    "A generative technique that denoises random tensors into images or audio, trained with neural networks on large datasets.";
  const GASES =
    "Molecules spread from crowded regions into sparse ones, through collisions, until the gas is evenly mixed in its vessel.";
  const listed = async (diffusion: string) => {
    const files = { "New.md": nodeText({ nodeType: "Theory" }), "diffusion.md": diffusion };
    const mechanisms = [{ name: "Diffusion", function: GASES }];
    return (await generated(files, { mechanisms })).text;
  };

  test("is told apart from a note on another subject", async () => {
    expect(await listed(IMAGES)).toContain("- [[Diffusion (Mechanism)]]");
  });

  test.each([GASES, "To do."])("is the note that says %j", async (text) => {
    expect(await listed(text)).toContain("- [[diffusion|Diffusion]]");
  });
});
