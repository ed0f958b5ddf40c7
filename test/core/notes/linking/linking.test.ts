import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { Linking } from "../../../../src/core/engine/linking";
import { scanLinks } from "../../../../src/core/notes/links";
import { applySplices } from "../../../../src/core/notes/splices";
import { openRazor } from "../../../support/open-razor";
import { PLUGIN_DIR, tempVault } from "../../../support/temp-vault";

const NOTES = {
  "Entropy.md": "A measure of disorder.",
  "Heat engine.md": "A machine.",
  "Carnot heat engine.md": "An ideal machine.",
  "ml/q-learning.md": "---\ntitle: Q-Learning\n---\nLearns values.",
  "ml/mdp.md": "---\ntitle: Markov Decision Process (MDP)\n---\nStates and actions.",
  "ml/clip.md": "---\naliases: [CLIP]\n---\nPairs images with captions.",
  "newtons-first-law.md": "Inertia.",
  "Sparse matrix.md": "Mostly zeros.",
  "CO.md": "A gas.",
  "C++.md": "A language.",
  "熵.md": "无序的度量。",
  "机器学习.md": "从数据中学习。",
  "🧑费曼.md": "物理学家。",
  "和服.md": "日本的传统服装。",
  "엔트로피.md": "무질서.",
  "Энтропия.md": "Мера беспорядка.",
};

async function open(files: Record<string, string> = NOTES) {
  const vault = tempVault(files);
  const razor = await openRazor(vault);
  const linking = razor.get(Linking);
  const link = async (text: string, path = "New.md") =>
    applySplices(text, await linking.linksFor(path, text));
  return { vault, razor, linking, link };
}

describe("a mention", () => {
  test.each([
    ["Entropy rises, and entropy stays.", "[[Entropy]] rises, and entropy stays."],
    ["Two heat-engines.", "Two [[Heat engine|heat-engines]]."],
    [
      "A Carnot heat engine is a heat engine.",
      "A [[Carnot heat engine]] is a [[Heat engine|heat engine]].",
    ],
    ["Unlike Q-learning, it waits.", "Unlike [[q-learning|Q-learning]], it waits."],
    ["Solve MDPs.", "Solve [[mdp|MDPs]]."],
    ["By Newton’s first law.", "By [[newtons-first-law|Newton’s first law]]."],
    ["Use sparse matrices.", "Use [[Sparse matrix|sparse matrices]]."],
    ["Write C++ and CO, not Co.", "Write [[C++]] and [[CO]], not Co."],
    ["**Entropy**, an entropy-based one.[^1]", "**[[Entropy]]**, an entropy-based one.[^1]"],
    ["> [!note] Entropy\n> - [ ] Of entropy", "> [!note] Entropy\n> - [ ] Of [[Entropy|entropy]]"],
    ["| Entropy |\n| - |\n| entropy |", "| Entropy |\n| - |\n| [[Entropy\\|entropy]] |"],
    ["费曼说，机器学习中的熵总是增加。", "[[🧑费曼|费曼]]说，[[机器学习]]中的[[熵]]总是增加。"],
    ["用Q-learning求解", "用[[q-learning|Q-learning]]求解"],
    ["엔트로피는 증가한다.", "[[엔트로피]]는 증가한다."],
    ["Здесь энтропия растёт.", "Здесь [[Энтропия|энтропия]] растёт."],
    [
      "\uFEFF---\r\na: entropy\r\n---\r\n\r\nEntropy \r\n",
      "\uFEFF---\r\na: entropy\r\n---\r\n\r\n[[Entropy]] \r\n",
    ],
    ["Entropy[^1]\n\n[^1]: [[Entropy]]", "[[Entropy]][^1]\n\n[^1]: [[Entropy]]"],
  ])("in %j becomes a link", async (text, linked) => {
    expect(await (await open()).link(text)).toBe(linked);
  });

  test("is left alone wherever a link does not belong", async () => {
    const { link } = await open();
    for (const text of [
      "# Entropy",
      "Entropy\n===",
      "- ## Entropy",
      "`entropy` $entropy$ \\(entropy\\)",
      "```\nentropy\n```\n\n    entropy\n\n$$\nentropy\n$$",
      "%% entropy\n\nentropy %% <!-- entropy --> <% entropy %>",
      "[[Other|entropy]] [entropy](https://a.org) ![entropy](a.png) [entropy][1] [x](an entropy.md)",
      "https://a.org/?q=(entropy) entropy.org my_entropy a/entropy me@entropy.org entropy(x)",
      "#entropy #topic/entropy @entropy ^entropy",
      '<a href="x">entropy</a> <code>entropy</code> <b title="entropy">x</b>',
      "entropy:: high",
      "[^1]: On entropy.\n    More entropy.",
      "He wrote “the entropy rises”.[^1]",
      "## Verification\n\n- **Supported** · 2026-01-01 · Entropy rises.\n  - On entropy.\n",
      "Entropy, as in [the note](Entropy.md#Top).",
      "Wow!Entropy",
      "这是**机器学习**的",
      "A heat\nengine, or heat. Engine, or heat - engine.",
      "Cross-entropy, entropic, and the Shannon Entropy Theorem.",
      "产品和服务",
      "Ten clips.",
    ])
      expect(await link(text)).toBe(text);
  });

  test.each([
    "So $$a\n\nheat engine\n\nb$$",
    "So $$a\n+ heat engine\n- b $$",
    "So $a +\nheat engine + b$",
    "\\begin{align}\nheat engine\n\n\\begin{align}a\\end{align} heat engine\n\\end{align}",
    "heat-engine/run.py heat-engine/src ~/heat-engine ./heat-engine /heat-engine heat-engine/",
    "example.com/?q=(heat-engine) example.com?q=(heat-engine) --heat-engine 机器学习/run.py",
    "- Run:\n  ```\nheat engine\n  ```",
    "1. ~~~\nheat engine\n\nheat engine\n   ~~~",
  ])("in the math, code or path %j is left alone", async (text) => {
    const { link } = await open();
    for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
      expect(await link(`Entropy.\n\n${saved}`)).toBe(`[[Entropy]].\n\n${saved}`);
    }
  });

  test.each([
    "Over TCP/IP, % and/or more.",
    "So $$a\n\nb$$ and %.",
    "\\begin{align}a\\end{align} and %.",
    "Type `$$` or `\\begin{a}`, or pay \\$$5 for %.",
    "```sh\necho $$\n```\n%",
    "In ~/notes/a.md, % costs $5 or\n$6.",
    "<b>%</b>",
  ])("beside it, as in %j, is linked", async (text) => {
    const { link } = await open();
    expect(await link(text.replace("%", "Entropy"))).toBe(text.replace("%", "[[Entropy]]"));
  });

  test("may have a slash in it, or after it", async () => {
    const { link } = await open({ ...NOTES, "Net.md": "---\naliases: [TCP/IP]\n---\n" });
    expect(await link("Use TCP/IP. Entropy/enthalpy.")).toBe(
      "Use [[Net|TCP/IP]]. [[Entropy]]/enthalpy.",
    );
  });

  test("of the note itself holds no other, even before the note exists", async () => {
    const { link } = await open();
    expect(await link("Entropy.", "Entropy.md")).toBe("Entropy.");
    expect(await link("Deep Q-learning.", "Deep Q-learning.md")).toBe("Deep Q-learning.");
    const aliased = "---\naliases: [Entropy]\n---\nEntropy.";
    expect(await link(aliased)).toBe(aliased);
  });

  test("that two notes share is linked to neither, and a qualified name gives way", async () => {
    const { link } = await open({
      ...{ "a/Enthalpy.md": "", "b/c.md": "---\naliases: [enthalpy]\n---\n" },
      ...{ "Entropy.md": "", "Entropy (lecture).md": "", "Concepts/Archive/Entropy.md": "" },
    });
    expect(await link("Enthalpy and entropy.")).toBe("Enthalpy and [[Entropy|entropy]].");
  });

  test("of an everyday word is linked only near its note's subject", async () => {
    const { link } = await open({
      "Bank.md": "A firm that takes deposits, and makes loans at interest.",
      "Set.md": "A collection of distinct elements, such as the integers.",
      "Mercury (planet).md": "The planet with the orbit nearest the Sun.",
    });
    const other = "We set out from the bank of the river, as the mercury fell.";
    expect(await link(other)).toBe(other);
    expect(await link("Deposits in a bank become loans.")).toContain("[[Bank|bank]]");
    expect(await link("Two is one of the elements in this set.")).toContain("[[Set|set]]");
    expect(await link("The orbit of Mercury is short.")).toContain("[[Mercury (planet)|Mercury]]");
  });

  describe("in a text that shows its subject", () => {
    const FILES = {
      "Diffusion.md": "A generative technique that turns random noise into images, step by step.",
      "Osmosis.md": "Solvent passes a barrier.",
      "Cosine.md": "Adjacent over hypotenuse.",
      "Phenotype.md": "See [[Genetic algorithm]].",
      "Mutation.md": "See [[Genetic algorithm]].",
      "Genetic algorithm.md": "A search by breeding.",
      "ADHD - 多动症.md": "注意力难以集中。",
      "Clustering.md": "Groups similar records without labels.",
      "Nucleus.md": "Holds a cell's DNA.",
      "Glucose.md": "C6H12O6.",
      "Paris.md": "A capital.",
      "Entropie.md": "Mesure du désordre.",
      "Inside Out.md": "A film.",
      "Convolutional neural network.md": "---\naliases: [CNN]\n---\nSlides filters over pixels.",
      "科学上网.md": "---\naliases: [机场]\n---\n通过代理服务器访问被屏蔽的网站。",
    };
    const CELLS =
      "Living cells trade gases, salts and sugars with the fluid around them. Their genetic material stays in the core, while proteins in each membrane pump ions, spend energy and keep the volume steady.";
    const PICTURES =
      "Recent systems draw images from random noise, guided by a caption. Training takes weeks on costly hardware, and sampling needs dozens of passes, so researchers distil large teachers into small, quick students.";
    const TRAVEL = "南加州人口稠密，高速公路四通八达，港口货运繁忙，游客多乘飞机抵达。";
    const linked = async (text: string) =>
      (await (await open(FILES)).linking.linksFor("New.md", text)).map(({ label }) => label);

    test.each([
      [`${CELLS} Oxygen enters by diffusion.`, []],
      [`${CELLS} Diffusion needs no pump.`, []],
      [`${CELLS} A mutation can break one.`, []],
      [`${PICTURES} They use the discrete cosine transform.`, []],
      [`${PICTURES} They are ranked by cosine similarity.`, []],
      [`${CELLS} Receptors signal by clustering.`, []],
      [`${CELLS} A cosine describes it.`, ["cosine"]],
      [`${CELLS} I wore it inside out.`, []],
      [`${CELLS} Genes stay in the nucleus.`, ["nucleus"]],
      [`${CELLS} They break glucose down, or move glucose across it.`, ["glucose"]],
      [`${CELLS} I read this in Paris.`, ["Paris"]],
      [`${CELLS} Son entropie demeure basse.`, ["entropie"]],
      [`${CELLS} That shapes the phenotype.`, []],
      [`${CELLS} So said the Cable News Network (CNN).`, []],
      [`${TRAVEL}当地最大的是洛杉矶国际机场。`, []],
      [`${CELLS} Water enters by osmosis.`, ["osmosis"]],
      [`${TRAVEL}他患有ADHD。`, ["ADHD"]],
      [`${PICTURES} Most rest on diffusion.`, ["diffusion"]],
      [`${CELLS} A genetic algorithm imitates a mutation.`, ["genetic algorithm", "mutation"]],
      [`${PICTURES} Convolutional Neural Nets (CNNs) serve.`, ["CNNs"]],
      [`${TRAVEL}想访问被屏蔽的网站，就得买机场的代理服务器。`, ["机场"]],
    ])("a word is linked only in its note's sense: %#", async (text, labels) => {
      expect(await linked(text)).toEqual(labels);
    });
  });

  test("follows the notes as they come, change and go", async () => {
    const { vault, razor, link } = await open();
    const text = "Enthalpy and entropy.";
    expect(await link(text)).toBe("Enthalpy and [[Entropy|entropy]].");
    vault.move("Entropy.md", "H.md");
    vault.write("H.md", "---\naliases: [Enthalpy]\n---\n");
    for (const path of ["Entropy.md", "H.md"]) razor.catalog.markChanged(path);
    expect(await link(text)).toBe("[[H|Enthalpy]] and entropy.");
  });

  test("reads as it did, and every other byte stays", async () => {
    const { linking } = await open({ ...NOTES, ".obsidian/app.json": '{"useMarkdownLinks":true}' });
    const pieces = [
      ..."*`![]()\\|#<>:$.\n ",
      "**",
      " _",
      "_ ",
      "\r\n",
      "- ",
      "> ",
      "的",
      " ",
      " ",
      "a",
    ];
    const piece = fc.constantFrom(...pieces, " entropy", "heat engines", "机器学习", "C++", "MDP");
    const shown = (text: string) => (marked.parse(text) as string).replace(/<\/?a\b[^>]*>/g, "");
    let links = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 14, size: "max" }), async (parts) => {
        const before = parts.join("");
        const added = await linking.linksFor("New.md", before);
        const text = applySplices(before, added);
        const ours = scanLinks(text).filter(({ target }) => target.endsWith(".md"));
        links += ours.length;
        expect(ours.map(({ display }) => display)).toEqual(added.map(({ label }) => label));
        expect(
          applySplices(
            text,
            ours.map((link) => ({ ...link, text: link.display })),
          ),
        ).toBe(before);
        expect(shown(text)).toBe(shown(before));
      }),
      { numRuns: 300 },
    );
    expect(links).toBeGreaterThan(50);
  });
});

describe("privacy", () => {
  const settings = {
    format: "cognitive-razor/settings",
    formatVersion: 1,
    exclusions: { folders: ["Secret"], tags: ["private"] },
    localOnlyFolders: ["Home"],
  };
  const PRIVATE = {
    [`${PLUGIN_DIR}/data.json`]: JSON.stringify(settings),
    ".obsidian/app.json": '{"userIgnoreFilters":["Hidden/"]}',
    ".obsidian/daily-notes.json": '{"folder":"Days"}',
    "Secret/Quasar.md": "",
    "Pulsar.md": "#private",
    "Hidden/Magnetar.md": "",
    "Concepts/Archive/Blazar.md": "",
    "Templates/Nebula.md": "",
    "Concepts/Lessons/Parallax.md": "",
    "Days/Perihelion.md": "",
    "2024-05-06.md": "---\ntitle: Aphelion\n---\n",
    "Home/Redshift.md": "",
    "Parsec.md": "",
  };
  const TEXT =
    "Quasar, pulsar, magnetar, blazar, nebula, parallax, perihelion, aphelion, 2024-05-06, redshift, parsec.";

  test.each([
    ["New.md", ["Parsec.md"]],
    ["Home/New.md", ["Home/Redshift.md", "Parsec.md"]],
  ])("%s links to no note that is withheld, no concept or more private", async (path, targets) => {
    const added = await (await open(PRIVATE)).linking.linksFor(path, TEXT);
    expect(added.map((link) => link.path)).toEqual(targets);
  });

  test("nothing is linked while a rule matches no folder", async () => {
    const { vault, link } = await open(PRIVATE);
    vault.move("Secret", "Moved");
    await expect(link(TEXT)).rejects.toMatchObject({ problem: { code: "rule-folder-missing" } });
  });
});
