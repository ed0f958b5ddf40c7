import { describe, expect, test } from "vitest";
import {
  lockedIn,
  OSMOSIS,
  OSMOSIS_AGAIN,
  scanned,
  SETTINGS,
  unrelatedNotes,
  wordEmbedding,
} from "./harness";

type Files = Record<string, string>;

const aliased = (alias: string, text: string) => `---\naliases: [${alias}]\n---\n${text}`;

const profile = (line: string) =>
  aliased(
    "Acme",
    `${line}\n\nThis entry tracks pricing, licensing, funding history, competitors, regional availability, ` +
      "support quality and notable customers.\n\nReviewed quarterly against public filings, press " +
      "coverage, analyst reports, user forums and our own trial accounts.",
  );
const profileZh = (line: string) =>
  aliased(
    "星河",
    `${line}\n\n本条目记录价格、许可、融资历史、竞争对手和主要客户，每季度根据公开资料复核一次。`,
  );

const steps = (thing: string) =>
  `If the ${thing} stops working, unplug it, wait thirty seconds and plug it in again. Check every ` +
  `cable and the status light. Update the firmware from the vendor's site. As a last resort, hold the ` +
  `reset button until the ${thing} restarts with factory settings, then contact support.`;
const stepsZh = (thing: string) =>
  `如果${thing}停止工作，请拔掉电源，等待三十秒后重新插上。检查线缆和指示灯，并更新固件。仍然无效时，长按复位键让${thing}恢复出厂设置。`;

const KNOT =
  "A knot is a fastening made by looping rope or cord around itself and pulling it tight.";
const KNOTS =
  "- Bowline: a fixed loop in rope\n- Reef: joins cord, pulled tight\n- Hitch: fastening rope";

const wordsOf = (text: string) => text.split(" ");
const POOL = Object.values(unrelatedNotes(90)).slice(60).flatMap(wordsOf);
const POOL_ZH = Array.from({ length: 450 }, (_, at) =>
  String.fromCharCode(0x4e00 + 2 * at, 0x6000 + at),
);
/** Two notes of 120 words, with this many in common. */
const sharing = (pool: string[], common: number) =>
  [0, 120].map((own) =>
    [...pool.slice(300, 300 + common), ...pool.slice(own, own + 120 - common)].join(", "),
  );

describe.each(SETTINGS)("%s", (_, vaultOf) => {
  const [long, longZh] = [sharing(POOL, 45), sharing(POOL_ZH, 45)];
  const slight = sharing(POOL, 33);

  const TWO_THINGS: [string, Files][] = [
    ...[
      "[[Acme Cloud]]",
      '<a href="Acme%20Cloud">a service</a>',
      "[[Products/acme cloud#Plans|a service]]",
      "[a service](Products/Acme%20Cloud.md)",
      "[a service](<Acme Cloud.md>)",
    ].map((link): [string, Files] => [
      `a maker that links to its product as ${link}`,
      {
        "Acme Inc.md": profile(`Sells ${link}.`),
        "Products/Acme Cloud.md": profile("Hosted storage."),
      },
    ]),
    [
      "a maker that links to its product in a property",
      {
        "Acme Inc.md": profile("A firm.").replace("---\n", '---\nsells: "[[Acme]]"\n'),
        "Acme.md": profile("Hosted storage."),
      },
    ],
    [
      "a Chinese maker and product",
      { "星河公司.md": profileZh("出品[[星河]]。"), "星河.md": profileZh("网盘。") },
    ],
    ...["Troubleshooting", "When it stalls"].map((page): [string, Files] => [
      `parallel pages named ${page}`,
      {
        [`Printer/${page}.md`]: steps("printer"),
        [`Home/Router/docs/${page}.md`]: steps("router"),
      },
    ]),
    ...["故障排除", "死机怎么办"].map((page): [string, Files] => [
      `parallel pages named ${page}`,
      { [`打印机/${page}.md`]: stepsZh("打印机"), [`路由器/${page}.md`]: stepsZh("路由器") },
    ]),
    [
      "parallel pages that never name their subject",
      {
        "Printer/Troubleshooting.md": `${steps("device")} Clear jammed paper, and replace empty toner cartridges.`,
        "Router/Troubleshooting.md": `${steps("device")} Change the wireless channel, or move both antennas.`,
      },
    ],
    [
      "parallel pages that never name their subject, and differ in one word",
      {
        "Printer/Troubleshooting.md": `${steps("device")} Mind the toner.`,
        "Router/Troubleshooting.md": `${steps("device")} Mind the antenna.`,
      },
    ],
    [
      "parallel pages that open with their name",
      {
        "Boiler/Maintenance.md":
          "Maintenance is a yearly visit: clean the filter, check the seals and bleed it.",
        "Bicycle/Maintenance.md":
          "Maintenance is a monthly job: check the seals, and clean and oil the chain.",
      },
    ],
    [
      "parallel pages that name their subject only in the title",
      {
        "Printer/Resetting.md": `# Resetting the printer\n${steps("device")} Mind the toner.`,
        "Router/Resetting.md": `# Resetting the router\n${steps("device")} Mind the antenna.`,
      },
    ],
    [
      "parallel pages in one folder",
      { "Reset the printer.md": steps("printer"), "Reset the router.md": steps("router") },
    ],
    [
      "long notes with one alias",
      { "Alpha.md": aliased("Core", long[0]), "Omega.md": aliased("Core", long[1]) },
    ],
    [
      "a long note that has another's name as an alias",
      { "Core.md": long[0], "Omega.md": aliased("Core", long[1]) },
    ],
    ...[30, 45].map((common): [string, Files] => {
      const [one, other] = sharing(POOL, common);
      return [
        `long notes that define one alias, and share ${common} of 120 words`,
        {
          "Alpha.md": aliased("Core", `Core is a kernel.\n\n${one}.`),
          "Omega.md": aliased("Core", `Core is an engine.\n\n${other}.`),
        },
      ];
    }),
    [
      "long Chinese notes with one alias",
      { "甲方.md": aliased("核心", longZh[0]), "乙地.md": aliased("核心", longZh[1]) },
    ],
    [
      "a definition, and a list that links to it",
      { "knot.md": KNOT, "knots.md": `Kinds of [[knot]]:\n${KNOTS}` },
    ],
    [
      "a definition, and a long list that links to it",
      {
        "Glossary/Herb.md":
          "A herb is a plant whose leaves are used to flavour food or as medicine.",
        "Herbs.md":
          "Herbs are the plants whose leaves flavour my food. Each is a [[herb]].\n\n" +
          "- Basil, leaves for pesto\n- Sage, also a medicine\n- Mint\n- Thyme",
      },
    ],
    [
      "the same in Chinese",
      {
        "绳结.md": "绳结是把绳索缠绕后拉紧而成的固定方式。",
        "各种绳结.md": aliased(
          "绳结",
          "常见的[[绳结]]：\n- 称人结：缠绕后拉紧而成\n- 平结：绳索的固定方式",
        ),
      },
    ],
    [
      "a concept and a narrower one",
      {
        "Reverse osmosis membrane.md":
          "A thin film of polyamide that passes water under pressure, and holds back salt.",
        "Reverse osmosis membrane fouling.md":
          "The fouling of a thin polyamide film by salt, so that water passes only under more pressure.",
      },
    ],
    [
      "two directions",
      {
        "Text to speech.md":
          "A model that turns written sentences into spoken audio, using a neural encoder and decoder.",
        "Speech to text.md":
          "A model that turns spoken audio into written sentences, using a neural encoder and decoder.",
      },
    ],
    [
      "namesakes with little in common, one of which links to the other",
      {
        "Functions/Forbidden.md":
          "Call it to stop a request and render the error page. See [[Files/Forbidden]].",
        "Files/Forbidden.md":
          "This file styles the error page that visitors get when a request lacks rights.",
      },
    ],
    [
      "one placeholder under many descriptions",
      Object.fromEntries(
        Object.entries(unrelatedNotes(70))
          .slice(60)
          .map(([path, text], at) => [
            at < 2 ? `${at}/Fonts.md` : path,
            `---\ndescription: ${text}\n---\nTo be written.`,
          ]),
      ),
    ],
    [
      "a note, and the index of a folder about it",
      { "Osmosis.md": OSMOSIS, "Course/index.md": `# Osmosis\n${OSMOSIS_AGAIN}` },
    ],
    [
      "versions that open alike",
      {
        "Python.md": "Python is a programming language. Guido designed it.",
        "Python 2.md": "Python is a programming language. Version 2 was retired.",
        "Python 3.md": "Python is a programming language. Version 3 made strings Unicode.",
      },
    ],
    [
      "a series with no bare name",
      {
        "Sprint 1.md": "Goals for this sprint follow. Ship login.",
        "Sprint 2.md": "Goals for this sprint follow. Fix billing.",
      },
    ],
    [
      "long namesakes with a fifth of their words in common",
      {
        "a/Hardware.md": `Hardware is a board.\n\n${slight[0]}.`,
        "b/Hardware.md": `Hardware is a tool.\n\n${slight[1]}.`,
      },
    ],
    [
      "many notes begun from one template",
      Object.fromEntries(
        ["", " 1", " 2", " 3", " 4", " 5"].map((number, at) => [
          `Standup${number}.md`,
          `Say what blocks progress today.\n\n${POOL[at]}`,
        ]),
      ),
    ],
  ];

  test.each(TWO_THINGS)("not locked: %s", async (_, files) => {
    const embedding = wordEmbedding();
    expect(await lockedIn(vaultOf(files))).toEqual([]);
    expect(await lockedIn(vaultOf(files), { embedding: () => embedding })).toEqual([]);
  });

  const numbered = (name: string, opening: string, rests: string[]): Files =>
    Object.fromEntries(
      rests.map((rest, at) => [`${name}${at ? ` ${at}` : ""}.md`, opening + rest]),
    );
  const RESTS = [" Roots rely on it.", " Cells may burst.", "\n\nSee the potato experiment.", ""];

  test.each<[string, Files]>([
    ["three notes with one long first sentence", numbered("Osmosis", OSMOSIS, RESTS.slice(0, 3))],
    ["four with one short first sentence", numbered("Osmosis", "Water crosses a membrane.", RESTS)],
    [
      "three with one first line",
      numbered("Osmosis", "Osmosis moves water across a membrane.\n\n", [
        "Roots.",
        "Cells burst.",
        "Potatoes.",
      ]),
    ],
    [
      "three that go on at length, each with its own names and dates",
      numbered("Granite", "Granite is a coarse igneous rock. ", [
        `Aberdeen quarried it from 1740. ${POOL.slice(0, 40).join(" ")}.`,
        `In Yosemite it rises 900 metres. ${POOL.slice(40, 80).join(" ")}.`,
        `Most of Dartmoor has it. ${POOL.slice(80, 120).join(" ")}.`,
      ]),
    ],
    [
      "three in Chinese",
      numbered("渗透", "渗透是水分子通过半透膜的扩散。", [
        "根靠它吸水。",
        "细胞可能胀破。",
        "\n\n见土豆实验。",
      ]),
    ],
    [
      "one page copied to another folder",
      {
        "Printer/Troubleshooting.md": steps("printer"),
        "Old/Troubleshooting.md": `${steps("printer")} Done.`,
      },
    ],
    [
      "long notes with one alias, one of which grew",
      {
        "Alpha.md": aliased("Core", `Core is a kernel.\n\n${long[0]}`),
        "Omega.md": aliased("Core", `Core is a kernel.\n\n${long[0]}\n\n${long[1]}`),
      },
    ],
    [
      "a singular and a plural with no link",
      {
        "knot.md": KNOT,
        "knots.md": "Fastenings of rope or cord, made by looping and pulling tight.",
      },
    ],
    [
      "namesakes, one of which links to that name",
      { "a/Osmosis.md": OSMOSIS, "b/Osmosis.md": `${OSMOSIS_AGAIN} [[a/Osmosis]]` },
    ],
  ])("locked as one cluster: %s", async (_, files) => {
    expect(await lockedIn(vaultOf(files))).toEqual([Object.keys(files).sort()]);
  });
});

describe.each([
  ["Osmosis", OSMOSIS],
  ["渗透", "渗透是水分子通过半透膜的扩散。"],
])("exact copies of %s", (name, text) => {
  describe.each([6, 40, 500])("%i", (count) => {
    test.each([
      ["in folders", (at: number) => `${at}/${name}.md`],
      ["numbered", (at: number) => `${name}${at ? ` ${at}` : ""}.md`],
      ["numbered after a hyphen", (at: number) => `${name}${at ? `-${at}` : ""}.md`],
      ["numbered in brackets", (at: number) => `${name} (${at}).md`],
    ])("%s are one cluster", async (_, pathOf) => {
      const paths = Array.from({ length: count }, (_, at) => pathOf(at));
      const files = Object.fromEntries(paths.map((path) => [path, text]));
      expect(await lockedIn(files)).toEqual([paths.sort()]);
    });
  });
});

test("500 notes with a copy each are 500 clusters", async () => {
  const notes = Object.entries(unrelatedNotes(500));
  const copies = notes.map(([path, text]) => [`backup/${path}`, text]);
  expect(await lockedIn(Object.fromEntries([...notes, ...copies]))).toHaveLength(500);
});

test.each([
  [
    "English",
    "Osmosis",
    "Osmosis in bodies and species: analysis of gases.",
    ["osmosis", "bodies", "species", "analysis", "gases"],
  ],
  ["German", "Größe", "Größe, Maße und Straße", ["größe", "maße", "straße"]],
  ["Arabic", "الماء", "الماء في المدرسة", ["الماء", "المدرسة"]],
  ["Chinese", "植物", "植物利用能量产生氧气", ["植物", "利用", "能量", "产生", "氧气"]],
])("reasons are given in whole %s words", async (_, name, text, words) => {
  const index = await scanned({
    [`${name} north.md`]: `${text} alpha`,
    [`${name} south.md`]: `${text} omega`,
  });
  const [{ reasons }] = await index.similarTo(`${name} north.md`, 1);
  expect(reasons).toMatchObject([
    { kind: "similar-name", words: [name.toLowerCase()] },
    { kind: "shared-words", words },
  ]);
});
