import { describe, expect, test } from "vitest";
import { nodeText } from "../../support/temp-vault";
import {
  likelyIn,
  OSMOSIS,
  OSMOSIS_AGAIN,
  OSMOSIS_REWORDED,
  scanned,
  unrelatedNotes,
  wordEmbedding,
} from "./harness";

const ESSAY =
  "Sourdough rises because wild yeast and lactic bacteria ferment flour slowly, which gives the crumb its sour taste and long keeping.";
const daily = (entry) =>
  `# Daily log\n\n## Plan\n- [ ] Review the inbox and calendar\n- [ ] Stretch, walk and drink water\n\nWhat made today worthwhile, which habit slipped, whom could I thank, and what single thing matters tomorrow morning?\n\n${entry}\n`;

describe.each([
  ["alone", {}],
  ["among other notes", unrelatedNotes(60)],
])("%s", (_, others) => {
  test.each([
    [
      "one name in two folders",
      "same-name",
      { "a/Osmosis.md": OSMOSIS, "b/osmosis.md": OSMOSIS_AGAIN },
    ],
    [
      "one concept under two types",
      "same-name",
      {
        "Entity/Osmosis.md": nodeText({ definition: OSMOSIS }),
        "Mechanism/渗透 (Osmosis).md": nodeText({
          nodeType: "Mechanism",
          definition: OSMOSIS_AGAIN,
        }),
      },
    ],
    [
      "another note's alias",
      "alias",
      { "Osmosis.md": OSMOSIS, "Water flow.md": `---\naliases: [osmosis]\n---\n${OSMOSIS_AGAIN}` },
    ],
    [
      "a copy under another name",
      "same-text",
      { "Bread.md": ESSAY, "Leaven.md": `\uFEFF${ESSAY}\r\n` },
    ],
    ["the copy that Obsidian makes", "same-text", { "Bread 1.md": ESSAY, "Bread.md": ESSAY }],
    [
      "a sync conflict",
      "same-name",
      { "Bread (conflicted copy 2026-01-02).md": `${ESSAY} Bake it hot.`, "Bread.md": ESSAY },
    ],
  ])("likely: %s", async (_, kind, files) => {
    const index = await scanned({ ...others, ...files });
    expect(likelyIn(index)).toEqual([Object.keys(files)]);
    expect(index.pairs()[0].reasons.map((reason) => reason.kind)).toContain(kind);
  });

  test("an acronym whose note is in other words is suggested", async () => {
    const index = await scanned({
      ...others,
      "CNN.md":
        "A neural network that slides learned filters over an image, with pooling layers between them.",
      "Convolutional Neural Network.md":
        "Learned filters slide over an image, and pooling layers shrink the result.",
    });
    expect(index.pairs()).toMatchObject([{ a: "CNN.md", reasons: [{ kind: "acronym" }, {}] }]);
    expect(likelyIn(index)).toEqual([]);
  });

  test.each([
    ["English", { "a/Osmosis.md": OSMOSIS, "b/osmosis.md": OSMOSIS_REWORDED }],
    [
      "Chinese",
      {
        "a/光合作用.md": "绿色植物利用光能，把二氧化碳和水合成有机物并释放氧气的过程。",
        "b/光合作用.md": "植物吸收光能，将二氧化碳和水转化为有机物，同时释放氧气。",
      },
    ],
    [
      "Japanese",
      {
        "a/光合成.md": "植物が光エネルギーを使って二酸化炭素と水から有機物を作る反応。",
        "b/光合成.md": "光エネルギーにより、水と二酸化炭素から有機物を合成すること。",
      },
    ],
    [
      "Korean, with a decomposed file name",
      {
        "a/광합성.md": "식물이 빛에너지를 이용하여 이산화탄소와 물로 포도당을 만드는 과정이다.",
        [`b/${"광합성".normalize("NFD")}.md`]:
          "빛에너지로 이산화탄소와 물에서 포도당을 합성하는 식물의 작용.",
      },
    ],
    [
      "Russian",
      {
        "a/Осмос.md":
          "Диффузия растворителя через полупроницаемую мембрану в сторону большей концентрации.",
        "b/осмос.md":
          "Движение растворителя сквозь полупроницаемые мембраны туда, где концентрация выше.",
      },
    ],
  ])("a reworded definition is suggested, and one that grew is likely: %s", async (_, files) => {
    const [a, b] = Object.keys(files);
    const index = await scanned({ ...others, ...files });
    expect(index.pairs()).toMatchObject([{ a, b, reasons: [{ kind: "same-name" }, {}] }]);
    expect(likelyIn(index)).toEqual([]);
    const grown = await scanned({ ...others, ...files, [b]: `${files[a]} ${files[b]}` });
    expect(likelyIn(grown)).toEqual([[a, b]]);
  });

  const notLikely = [
    [
      "Co and CO",
      {
        "a/Co.md":
          "Chemical symbol of cobalt, a hard magnetic metal used in batteries, which is toxic in large doses.",
        "b/CO.md":
          "Chemical formula of carbon monoxide, a colourless gas from burning fuel, which is toxic in small doses.",
      },
    ],
    [
      "two senses of Bank",
      {
        "Finance/Bank.md":
          "A bank is an institution that takes deposits and makes loans. Banks are usually regulated, and a large bank can hold money for many years.",
        "Rivers/Bank.md":
          "A bank is the land along the side of a river. Banks are usually shaped by erosion, and a steep bank can collapse after many floods.",
      },
    ],
    [
      "two qualifiers",
      {
        "Mercury (element).md":
          "A heavy silvery metal, liquid at room temperature, named after the Roman messenger god.",
        "Mercury (planet).md":
          "The smallest planet, closest to the Sun, rocky and cratered, named after the Roman messenger god.",
      },
    ],
    ["two untouched daily notes", { "2026-01-01.md": daily(""), "2026-01-02.md": daily("") }],
    [
      "one day in two journals",
      {
        "home/2026-01-01.md": daily("Painted the fence."),
        "work/2026-01-01.md": daily("Met the auditors."),
      },
    ],
    [
      "a numbered series",
      { "Sourdough part I.md": ESSAY, "Sourdough part II.md": `${ESSAY} More.` },
    ],
    ["a Chinese series", { "面包 第一章.md": ESSAY, "面包 第二章.md": `${ESSAY} 续` }],
    [
      "index files",
      {
        "a/index.md": ESSAY,
        "b/index.md": ESSAY,
        "a/README.md": OSMOSIS,
        "b/README.md": OSMOSIS_AGAIN,
      },
    ],
    [
      "empty notes",
      {
        "a/Idea.md": "",
        "b/Idea.md": "",
        "Untitled.md": "\n",
        "Untitled 1.md": "\n",
        "Plan.md": "# Plan\n",
      },
    ],
    [
      "notes made from one template",
      Object.fromEntries(
        ["Ada", "Bo", "Cyd", "Dag", "Eli", "Fay"].map((name) => [`${name}.md`, daily(name)]),
      ),
    ],
    [
      "nodes, which share headings",
      {
        "Hive.md": `${nodeText({ definition: "A home for bees." })}## Definition\n\n## Classification and attributes\n\n## Examples and counterexamples\n`,
        "Tide.md": `${nodeText({ definition: "The sea's daily rise." })}## Definition\n\n## Classification and attributes\n\n## Examples and counterexamples\n`,
      },
    ],
  ] as const;

  test.each(notLikely)("not likely: %s", async (_, files) => {
    expect(likelyIn(await scanned({ ...others, ...files }))).toEqual([]);
  });

  test.each(notLikely)("not likely with embeddings: %s", async (_, files) => {
    const embedding = wordEmbedding();
    expect(
      likelyIn(await scanned({ ...others, ...files }, { embedding: () => embedding })),
    ).toEqual([]);
  });

  test("an alias is suggested even when the texts share nothing", async () => {
    const index = await scanned({
      ...others,
      "Car.md": "---\naliases: Automobile\n---\nFour wheels.",
      "Automobile.md": "",
    });
    expect(index.pairs()).toMatchObject([
      { a: "Automobile.md", b: "Car.md", reasons: [{ kind: "alias" }] },
    ]);
  });

  test("three notes of one concept all match", async () => {
    const third = "Towards high solute concentration, the diffusion of water.";
    const index = await scanned({
      ...others,
      "a/Osmosis.md": OSMOSIS,
      "b/Osmosis.md": OSMOSIS_AGAIN,
      "c/Osmosis.md": third,
    });
    expect(likelyIn(index)).toHaveLength(3);
  });

  test("a month of daily notes is not even suggested", async () => {
    const days = Array.from({ length: 30 }, (_, day) => [
      `2026-01-${day + 1}.md`,
      daily(`Ran ${day} km.`),
    ]);
    expect((await scanned({ ...others, ...Object.fromEntries(days) })).pairs()).toEqual([]);
  });
});

test("meaning finds what words cannot, and scores it alike in any range of cosines", async () => {
  const files = {
    ...unrelatedNotes(40),
    "Car.md": "road vehicle engine wheel",
    "Wagen.md": "strasse fahrzeug motor rad",
  };
  const synonyms = {
    wagen: "car",
    strasse: "road",
    fahrzeug: "vehicle",
    motor: "engine",
    rad: "wheel",
  };
  expect((await scanned(files)).pairs()).toEqual([]);
  const scores = [];
  for (const floor of [0, 0.8]) {
    const embedding = wordEmbedding({ floor, synonyms });
    const pairs = (await scanned(files, { embedding: () => embedding })).pairs();
    expect(pairs).toMatchObject([{ a: "Car.md", b: "Wagen.md", reasons: [{ kind: "meaning" }] }]);
    scores.push(pairs[0].score);
  }
  expect(scores[0]).toBeCloseTo(scores[1], 1);
});

test("names that merely share initials do not crowd out a duplicate", async () => {
  const crowd = Object.entries(unrelatedNotes(60)).map(([path, text]) => [
    path.replace(/\/(.*)\.md/, "/w$1 f$1.md"),
    text,
  ]);
  const twins = {
    "Solvent drift.md": `${OSMOSIS} ${OSMOSIS_AGAIN}`,
    "Water flow.md": `${OSMOSIS_AGAIN} ${OSMOSIS}`,
  };
  const index = await scanned({ ...Object.fromEntries(crowd), ...twins });
  expect(await index.similarTo("Water flow.md", 1)).toMatchObject([{ path: "Solvent drift.md" }]);
});

test("similar notes include those that are no duplicates, after those that are", async () => {
  const index = await scanned({
    ...unrelatedNotes(10),
    "a/Osmosis.md": OSMOSIS,
    "b/Osmosis.md": OSMOSIS_AGAIN,
    "Cell wall.md": "A rigid layer of cellulose outside the membrane of a plant cell.",
  });
  const similar = await index.similarTo("b/Osmosis.md", 5);
  expect(similar.map(({ path }) => path)).toEqual(["a/Osmosis.md", "Cell wall.md"]);
  expect(similar[0].score).toBe(index.pairs()[0].score);
  expect(similar[1].reasons).toMatchObject([{ kind: "shared-words", words: ["membrane"] }]);
  expect(await index.similarTo("b/Osmosis.md", 1)).toHaveLength(1);
  expect(await index.similarTo("Absent.md", 5)).toEqual([]);
});
