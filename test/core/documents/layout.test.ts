import { describe, expect, test } from "vitest";
import { pdfText } from "../../../src/core/documents/pdf-text";
import { sentenceFinder } from "../../../src/core/evidence/quotable-text";
import { nodeHost } from "../../support/node-host";
import { column, pdfOf, type Drawn, type Placed, type TestPage } from "../../support/pdf";

const host = nodeHost({ root: ".", pluginDir: "." });
const passagesOf = async (...pages: TestPage[]) =>
  (await pdfText(host, "a.pdf", pdfOf(pages))).passages;
const textOf = async (...pages: TestPage[]) =>
  (await passagesOf(...pages)).map(({ text }) => text).join("\n\n");

const FIRST =
  "Heat flows from a warm body to a cold one until both of them have come to the same temperature, and";
const SECOND =
  "it never flows back unless work is done on the two of them by an engine that stands outside of both.";
const WHOLE = `${FIRST} ${SECOND}`;
const [LEFT, RIGHT] = [column(FIRST, { width: 150 }), column(SECOND, { x: 222, width: 150 })];

describe("columns are read one after the other", () => {
  test.each([
    ["drawn in order", [...LEFT, ...RIGHT]],
    ["drawn from the right", [...RIGHT, ...LEFT]],
    ["drawn row by row", [...LEFT, ...RIGHT].sort((a, b) => a.y - b.y)],
  ])("%s", async (_, page) => {
    expect(await textOf(page)).toBe(WHOLE);
  });

  test("a footnote does not part a sentence", async () => {
    const note = { text: "1 As Clausius said.", y: 160, size: 8 };
    expect(await textOf([...LEFT, note, ...RIGHT])).toBe(`${WHOLE}\n\n${note.text}`);
  });

  test("a margin comes after the text, under no heading", async () => {
    const margin = column("Received in May and printed in June.", {
      x: 10,
      y: 140,
      width: 45,
      size: 7,
    });
    expect(await passagesOf([...margin, ...column(`# Heat\n\n${WHOLE}`)])).toEqual([
      { page: 1, heading: "Heat", text: WHOLE },
      { page: 1, heading: null, text: "Received in May and printed in June." },
    ]);
  });
});

test("a turned page is read, and a watermark is not", async () => {
  const turned = column(WHOLE).map(({ text, y }) => ({ text, x: y, y: 700, angle: 90 }));
  expect(await textOf([...turned, { text: "DRAFT", x: 200, y: 500, size: 60, angle: 45 }])).toBe(
    WHOLE,
  );
});

test("a heading holds over pages, and one with nothing under it is not lost", async () => {
  const bold: Placed[] = [
    { text: "Cold things", y: 300, bold: true },
    ...column(WHOLE, { y: 315 }),
  ];
  expect(await passagesOf(`# Part one\n\n# Heat\n\n${WHOLE}`, [...column(WHOLE), ...bold])).toEqual(
    [
      { page: 1, heading: "Part one", text: "Part one" },
      { page: 1, heading: "Heat", text: WHOLE },
      { page: 2, heading: "Heat", text: WHOLE },
      { page: 2, heading: "Cold things", text: WHOLE },
    ],
  );
});

test.each([
  ["The thermo-\ndynamic law.", "The thermodynamic law."],
  [
    "A well-\nknown law of Navier-\nStokes in 2-\nspace.",
    "A well-known law of Navier-Stokes in 2-space.",
  ],
  ["To re-form is not to re-\nform.", "To re-form is not to re-form."],
  ["Both pre-\nand post-war.", "Both pre- and post-war."],
  ["Go step-by-\nstep by foot.", "Go step-by-step by foot."],
  ["See https://a.test/Bugs/\nOwner#top now.", "See https://a.test/Bugs/Owner#top now."],
  ["See https://a.test/big-\ndata/\nx/y now.", "See https://a.test/big-data/x/y now."],
  ["See source/\noptions or ask me@\na.test now.", "See source/options or ask me@a.test now."],
  ["Open src/\nand ask him and/\nor her.", "Open src/ and ask him and/or her."],
  ["The ﬁrst eﬃcient ﬂow.", "The first efficient flow."],
  ["Schr¨odinger, Poincar´e, na¨ıve, don´t, it´s.", "Schrödinger, Poincaré, naïve, don´t, it´s."],
  ["热量从⾼温物体流向\n低温物体，⻓期如此。", "热量从高温物体流向低温物体，长期如此。"],
])("mends %j", async (drawn, meant) => {
  expect(await textOf(drawn)).toBe(meant);
});

describe("what leaves the baseline means the same on one line", () => {
  /** Each piece follows the last, and is small where it is raised by so many points. */
  function line(...pieces: (string | [text: string, rise: number, size?: number])[]): Placed[] {
    let x = 60;
    return pieces.map((piece) => {
      const [text, rise, size = 7] = typeof piece === "string" ? [piece, 0, 10] : piece;
      x += (text.length * size) / 2;
      return { text, x: x - (text.length * size) / 2, y: 100 - rise, size };
    });
  }

  test.each([
    ["About 10²³ atoms.", line("About 10", ["23", 4], " atoms.")],
    ["About 10⁻³ grams.", line("About 10", ["–3", 4], " grams.")],
    ["It takes 2^n steps.", line("It takes 2", ["n", 4], " steps.")],
    ["It takes 2^(n−1) steps.", line("It takes 2", ["n−1", 4], " steps.")],
    ["It grows by 10^0.5 a year.", line("It grows by 10", ["0.5", 4], " a year.")],
    ["It takes 2^(n²) steps.", line("It takes 2", ["n", 3], ["2", 5.5, 5], " steps.")],
    ["Five is 101₂ in binary.", line("Five is 101", ["2", -2], " in binary.")],
    ["The term a_(n+1) is next.", line("The term a", ["n+1", -2], " is next.")],
    [
      "The 4th tank† holds CO2.",
      line("The 4", ["th", 4], " tank", ["†", 4], " holds CO", ["2", -2], "."),
    ],
    ["It is a share of x1 now.", line("It is a share of ", ["x", 5, 10], ["1", 3], " now.")],
    ["About 10³ grams.", line("About 10", ["3", 2, 10], " grams.")],
    ["The term a_n is next.", line("The term a", ["n", -2], " is next.")],
    ["It is in YMD mode.", line("It is in ", ["YMD", -2], " mode.")],
    ["¹20 were left out.", line(["1", 4], "20 were left out.")],
  ])("%s", async (meant, page) => {
    expect(await textOf(page)).toBe(meant);
  });

  const stack = (gap: number, upper: string, lower: string): Placed[] => [
    { text: "It comes to", y: 100 },
    { text: upper, x: 115 + gap + 2.5 * (lower.length - upper.length), y: 93 },
    { text: lower, x: 115 + gap, y: 107 },
    { text: "in all.", x: 119 + gap + 5 * lower.length, y: 100 },
  ];

  test("a stack is a fraction by its bar, and is marked as unread without one", async () => {
    const bar: Drawn = { box: [119, 97.4, 134, 97.4] };
    expect(await textOf([...stack(4, "n", "n−k"), bar])).toBe("It comes to n/(n−k) in all.");
    expect(await textOf(stack(4, "1", "200"))).toBe("It comes to 1 \uFFFD 200 in all.");
  });

  test("an underlined title is no fraction", async () => {
    const title = [
      { text: "Annual report", y: 100 },
      { text: "2020", x: 82.5, y: 112 },
    ];
    expect(await textOf([...title, { box: [60, 101.5, 125, 101.5] }])).not.toContain("/");
  });

  test("an index that is drawn last goes back to its word", async () => {
    const [start, index, end] = line(
      "One litre of water holds 10",
      ["3", 4],
      " grams of it in all.",
    );
    expect(await textOf([start, end, index])).toBe(
      "One litre of water holds 10³ grams of it in all.",
    );
  });
});

test("a sign of the Symbol font is read, and an unknown one leaves a mark", async () => {
  expect(await textOf("Keep 5 \uF06Dg at \uF02D20 \uF0B1 2 degrees, or at \uE00180.")).toBe(
    "Keep 5 μg at −20 ± 2 degrees, or at \uFFFD80.",
  );
});

describe("a table keeps each value in its column", () => {
  const inPrint = async (page: TestPage) =>
    (await pdfText(host, "a.pdf", pdfOf([page], { isProportional: true }))).passages
      .map(({ text }) => text)
      .join("\n\n");
  const table = (rows: string[], { width = 120, y = 100 } = {}): Placed[] =>
    rows.flatMap((row, at) =>
      row
        .split(",")
        .flatMap((text, place) => (text ? { text, x: 60 + width * place, y: y + 12 * at } : [])),
    );
  const ROWS = ["Metal,Melts,Boils", "Tin,,2602", "Lead,327,", ",,10"];
  const READ = "| Metal | Melts | Boils |\n\n| Tin | | 2602 |\n\n| Lead | 327 | |\n\n| | | 10 |";

  test("with its empty cells, and without the text around it", async () => {
    const page = [{ text: "See below.", y: 85 }, ...table(ROWS), { text: "so it is.", y: 150 }];
    expect(await inPrint(page)).toBe(`See below.\n\n${READ}\n\nso it is.`);
  });

  test("where only borders part its columns", async () => {
    const borders = [88, 118].map((x): Drawn => ({ box: [x, 90, x, 140] }));
    expect(await inPrint([...table(ROWS, { width: 30 }), ...borders])).toBe(READ);
  });

  test("under a header of years, which a line sets apart", async () => {
    const page = [
      ...table(["Mine,1990,1991", "Tin,,20", "Zinc,30,40"]),
      { box: [55, 103, 330, 103] } as Drawn,
    ];
    expect(await inPrint(page)).toContain("| Tin | | 20 |");
  });

  test.each([
    ["in letters of one width", textOf, ["Metal,Melts,Boils", "Tin,232,2602", "Lead,327,1749"]],
    ["under no header", inPrint, ["Tin,232,2602", "Lead,327,1749"]],
  ])("which rows %s are not", async (_, read, rows) => {
    expect((await read(table(rows))).split(/\s+/)).toEqual(rows.join().split(","));
  });

  test("unless two of its values are too close to be told apart", async () => {
    const rows = ["Metal,Melts,Boils", "Tin,232,2602", "Lead,327,1749", "Iron,1538,2862", "Zinc"];
    const joined = { text: "4 907.0000000000000000000000", x: 180, y: 148 };
    expect((await inPrint([...table(rows), joined])).replace(/\s+/g, " ")).toBe(
      `${rows.join().replaceAll(",", " ")} ${joined.text}`,
    );
  });

  test("which a framed listing is not", async () => {
    const borders = [88, 118].map((x): Drawn => ({ box: [x, 90, x, 140] }));
    expect(await textOf([...table(ROWS, { width: 30 }), ...borders])).not.toContain("|");
  });

  test("and takes in no sentence that has a wide gap", async () => {
    const said = ["These were all measured at the same pressure as before.", "So."];
    const loose = said.map((text, at) => ({ text, x: 60 + 290 * at, y: 148 }));
    expect(await inPrint([...table(ROWS), ...loose])).toBe(`${READ}\n\n${said.join(" ")}`);
  });

  test("under a heading over two columns", async () => {
    const rows = ["Metal,Degrees at which it changes", "Tin,232,2602", "Lead,,1749"];
    expect(await inPrint(table(rows))).toBe(
      "| Metal | Degrees at which it changes | ← |\n\n| Tin | 232 | 2602 |\n\n| Lead | | 1749 |",
    );
  });

  test("and takes in no running header", async () => {
    const page = [...table(["On metals,,,Smith"], { y: 50 }), ...table(ROWS, { y: 85 })];
    expect(await inPrint(page)).toBe(`On metals | Smith\n\n${READ}`);
  });

  test.each([
    ["a table of contents", ["Heat,Its nature,3", "Work,Its measure,3", "Cold,Its uses,12"]],
    ["the way to a page's neighbours", ["Prev,Up,Next", "Heat,Home,Cold"]],
  ])("which %s is not", async (_, rows) => {
    expect(await inPrint(table(rows))).toBe(rows.join("\n\n").replaceAll(",", " "));
  });

  test("and takes no small word of a cell's second line for an index", async () => {
    const cells = [
      { text: "Date", y: 105 },
      { text: "It is read as a day when we are in", x: 120, y: 100 },
      { text: "YMD", x: 120, y: 110.5, size: 8 },
    ];
    expect(await inPrint(cells)).not.toContain("_");
  });

  test("beside the last line of a long label", async () => {
    const page = table(["Metal,Melts,Boils", "Tin,232,2602", "Lead with no", ",327,1749"]);
    page.splice(-2, 0, { text: "silver", x: 66, y: 136 });
    expect(await inPrint(page)).toContain("| Lead with no silver | 327 | 1749 |");
  });

  test("which a list is not", async () => {
    const list = table(["1.,Melt the tin.", "2.,Pour it out."], { width: 25 });
    expect(await inPrint(list)).toBe("1. Melt the tin.\n\n2. Pour it out.");
  });
});

describe("what every page repeats", () => {
  const pages = (count: number, make: (page: number) => Placed[]) =>
    Array.from({ length: count }, (_, at) => make(at + 1));

  test("is left out at the edges, also where a header changes", async () => {
    const text = await textOf(
      ...pages(6, (page) => [
        { text: page === 6 ? "Index" : "Chapter on heat", y: 40, size: 8 },
        { text: `Journal of Heat 12, page ${page + 40}`, y: 800, size: 8 },
        { text: `- ${page} -`, x: 500, y: 800 },
        ...column(WHOLE),
      ]),
    );
    expect(text).toBe(Array(6).fill(WHOLE).join("\n\n"));
  });

  test("stays where it is part of a paragraph", async () => {
    const top = column(WHOLE, { y: 60, width: 400 });
    expect(await textOf(...pages(3, () => [...top, ...column("So.", { y: 200 })]))).toBe(
      Array(3).fill(`${WHOLE}\n\nSo.`).join("\n\n"),
    );
  });

  test("stays where it is all that a page says, or a heading", async () => {
    const said = (page) => `Page ${page} speaks of heat.`;
    expect(await passagesOf(...pages(5, (page) => column(said(page), { y: 60 })))).toHaveLength(5);
    const slides = await passagesOf(...pages(5, () => column(`# Heat\n\n${WHOLE}`, { y: 60 })));
    expect(slides.at(-1)).toEqual({ page: 5, heading: "Heat", text: WHOLE });
  });
});

describe("references", () => {
  const ENTRIES = "[1] Carnot, S. (1824). Reflections.\n\n[2] Clausius, R. (1850). On heat.";

  test.each(["References", "7. Bibliography", "参考文献"])(
    "under %s are left out, and what follows is not",
    async (title) => {
      const appendix = "It was measured in 1999.";
      const text = await textOf(
        `${WHOLE}\n\n# ${title}\n\n${ENTRIES}`,
        `${ENTRIES}\n\n# Method\n\n${appendix}`,
      );
      expect(text).toBe(`${WHOLE}\n\n${appendix}`);
    },
  );

  test.each([
    ["a lesser heading", [{ text: "Methods", y: 85, bold: true }], "It was measured in 1999."],
    ["no heading", [], `${Array(3).fill(WHOLE).join(" ")} So says Clausius (1850).`],
  ])("take along no text that names a year under %s", async (_, heading, prose) => {
    const pages = [`${WHOLE}\n\n# References\n\n${ENTRIES}`, [...heading, ...column(prose)]];
    expect(await textOf(...pages)).toBe(`${WHOLE}\n\n${prose}`);
  });

  test("as a subject stay", async () => {
    expect(await textOf(`# References\n\n${WHOLE}`)).toBe(WHOLE);
  });
});

test("a long paragraph is cut at sentences", async () => {
  const passages = await passagesOf(Array(20).fill(WHOLE).join(" "));
  expect(passages.length).toBeGreaterThan(2);
  for (const { text } of passages) expect(text.replaceAll(WHOLE, "").trim()).toBe("");
});

test.each([
  ["letter", /./g],
  ["word", /\S+/g],
  ["line", /.+/g],
])("bold that draws each %s twice is read once", async (_, piece) => {
  const said = "All 1100 wells fell dry.";
  const page = Array.from(said.matchAll(piece)).flatMap(({ 0: text, index }) =>
    [0, 0.3].map((shift) => ({ text, x: 60 + 5 * index + shift, y: 100 })),
  );
  expect(await textOf(page)).toBe(said);
});

describe("letters that stand apart", () => {
  const spaced = (said: string, gap: number): Placed[] =>
    Array.from(said, (text, at) => ({ text, x: 60 + (5 + gap) * at, y: 100 }));
  const undrawn = (page: Placed[]) => page.filter(({ text }) => text !== " ");
  const SAID = "Spaced words stay whole in 1850.";

  test.each([
    ["a little", undrawn(spaced(SAID, 1.5))],
    ["far, with their spaces drawn", spaced(SAID, 3)],
  ])("%s make words", async (_, page) => {
    expect(await textOf(page)).toBe(SAID);
  });

  test.each([
    ["drawn", spaced("a b c d e f", 0)],
    ["not drawn", spaced("abcdef", 3)],
  ])("by spaces that are %s make none", async (_, page) => {
    expect(await textOf(page)).toBe("a b c d e f");
  });
});

test("a sign from another font that is drawn after its line goes into its gap", async () => {
  const parts = [
    { text: "Keep the dose", y: 100 },
    { text: "5 grams a day.", x: 140, y: 100 },
    { text: "≤", x: 130, y: 100, bold: true },
  ];
  expect(await textOf(parts)).toBe("Keep the dose ≤ 5 grams a day.");
});

test("a recognised word that is a little smaller and lower is no index", async () => {
  const words = [
    { text: "It flows", y: 100, size: 12 },
    { text: "back", x: 112, y: 101.5 },
    { text: "by itself.", x: 136, y: 100, size: 12 },
  ];
  expect(await textOf(words)).toBe("It flows back by itself.");
});

test("punctuation follows a number in a line that runs backward", async () => {
  const drawn = Array.from("בשנת 0581, עד הסוף").reverse().join("");
  expect(await textOf([{ text: drawn, y: 100 }])).toBe("בשנת 1850, עד הסוף");
});

test("the edge of a box between two lines is no fraction's bar", async () => {
  const [over, under] = [
    "Warnings are given with this function:",
    "if (isWrong) warn(theReasonForIt, now)",
  ];
  const edge: Drawn = { box: [60, 108, 250, 108] };
  const text = await textOf([{ text: over, y: 100 }, edge, { text: under, y: 120 }]);
  expect(text).toBe(`${over}\n\n\`${under}\``);
});

test.each([
  [
    ["8", "a = 1"],
    ["9", "b = 2"],
    ["10", "stop"],
  ],
  [
    ["int", "count;"],
    ["char", "letter;"],
    ["long", "total;"],
  ],
])("the lines of a program are no table: %s", async (...rows) => {
  const page = rows.flatMap((row, at) =>
    row.map((text, place) => ({ text, x: 60 + 45 * place, y: 100 + 12 * at })),
  );
  expect((await textOf(page)).replace(/[\s`]+/g, " ").trim()).toBe(rows.flat().join(" "));
});

describe("lines that the page keeps apart", () => {
  const lines = (texts: string[]): Placed[] =>
    texts.map((text, at) => ({ text, y: 160 + 12 * at }));

  test("are those of a program, also in a quotation", async () => {
    const code = lines(["# Never call it. Not even to", "drop the whole table", "end"]);
    const page = [...column(WHOLE), ...code.map((line) => ({ ...line, bold: true }))];
    const { passages } = await pdfText(host, "a.pdf", pdfOf([page], { isProportional: true }));
    const find = sentenceFinder(passages[0].text);
    expect(find("Never call it. Not")).toBe("`# Never call it. Not even to`");
    expect(find("even to drop the whole")).toBe(
      "`# Never call it. Not even to` / `drop the whole table`",
    );
  });

  test("keep their signs, which are no syntax in code", async () => {
    const [code] = lines(["rest = width**2 %% sizes[[1]]"]);
    const pdf = pdfOf([[...column(WHOLE), { ...code, bold: true }]], { isProportional: true });
    const { passages } = await pdfText(host, "a.pdf", pdf);
    const quoted = `\`${code.text}\``;
    expect(passages[0].text).toContain(quoted);
    expect(sentenceFinder(passages[0].text)(quoted)).toBe(quoted);
  });

  test("are those of a program in a typescript", async () => {
    expect(
      await textOf([...column(WHOLE), ...lines(["count = 1 # we do not", "return count"])]),
    ).toBe(`${WHOLE}\n\n\`count = 1 # we do not\`\n\nreturn count`);
  });

  test.each([
    "Nobody believes -- least of all the board itself -- that the plant is safe to run in winter.",
    "It is not true that the operator(s) of the plant or that anyone else knew of the leak.",
    "$40,000 is far more than anyone on the board would say that the plant is worth.",
  ])("are not those of a typed sentence: %s", async (sentence) => {
    expect(await textOf(column(sentence, { width: 300 }))).toBe(sentence);
    const typed = column(sentence, { y: 200, width: 300 }).map((line) => ({ ...line, bold: true }));
    const pdf = pdfOf([[...column(WHOLE), ...typed]], { isProportional: true });
    const { passages } = await pdfText(host, "a.pdf", pdf);
    expect(passages.map(({ text }) => text).join("\n\n")).toBe(`${WHOLE}\n\n${sentence}`);
  });

  test.each([
    ["+ Canal or ditch", "+ Lake or sea"],
    ["2.4. Filling a table", "2.5. Asking a table"],
    ["Heat …3", "Work …12"],
    ["Tin 232 2602", "Lead 327 1749"],
  ])("are entries and rows: %s", async (...rows) => {
    const drawn = rows.map((row) => row.replace("…", ".........."));
    expect(await textOf(lines(drawn))).toBe(rows.join("\n\n"));
  });
});

test("brackets that are the wrong way round in a line that runs backward are unread", async () => {
  const drawn = Array.from("החום עובר )מעצמו( אל הקר").reverse().join("");
  expect(await textOf([{ text: drawn, y: 100 }])).toBe("החום עובר \uFFFDמעצמו\uFFFD אל הקר");
});
