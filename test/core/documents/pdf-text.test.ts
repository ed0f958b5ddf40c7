import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sheetsOf } from "../../../src/core/documents/layout/lines";
import { withPdf } from "../../../src/core/documents/pdf-pages";
import { pdfText } from "../../../src/core/documents/pdf-text";
import { sentenceFinder } from "../../../src/core/evidence/quotable-text";
import { LIMITS } from "../../../src/core/ports/limits";
import { nodeClock } from "../../../src/hosts/cli/node-clock.mts";
import { nodePdfJs } from "../../../src/hosts/cli/node-pdf-js.mts";
import { asGlyphCode, column, pdfOf, type Drawn } from "../../support/pdf";
import { problem } from "../ports/temp-folder";

const host = { pdfJs: nodePdfJs, clock: nodeClock };
const textOf = (bytes) => pdfText(host, "a.pdf", bytes);

test("gives each passage its page, and leaves the caller its bytes", async () => {
  const bytes = pdfOf(["Heat flows to the cold.", "", "熵永不减少。"], { title: "On heat" });
  expect(await textOf(bytes)).toEqual({
    title: "On heat",
    passages: [
      { page: 1, heading: null, text: "Heat flows to the cold." },
      { page: 3, heading: null, text: "熵永不减少。" },
    ],
  });
  expect(bytes.length).toBeGreaterThan(0);
});

test("a publisher's job number is no title", async () => {
  expect((await textOf(pdfOf(["Heat flows."], { title: "sag-39-3-4:sag-0" }))).title).toBeNull();
});

test("reads Chinese that only a character map can spell", async () => {
  const { passages } = await textOf(pdfOf(["孤立系统的熵永不减少。"], { needsCMaps: true }));
  expect(passages[0].text).toBe("孤立系统的熵永不减少。");
});

describe("names what is wrong with a file", () => {
  test.each([
    ["pdf-no-text", () => pdfOf(["", ""])],
    ["pdf-password", () => pdfOf(["Secret."], { isLocked: true })],
    ["pdf-empty", () => Buffer.alloc(0)],
    ["pdf-broken", () => Buffer.from("<html><h1>403 Forbidden</h1></html>")],
    ["pdf-broken", () => pdfOf(["Cut short."]).subarray(0, 200)],
    ["pdf-too-long", () => pdfOf(Array(LIMITS.pdfPages + 1).fill(""))],
    ["pdf-too-large", () => Buffer.alloc(LIMITS.pdfBytes + 1)],
  ])("%s", async (code, make) => {
    await expect(textOf(make())).rejects.toMatchObject(problem(code));
  });
});

const wholeOf = async (bytes) =>
  (await textOf(bytes)).passages.map(({ text }) => text).join("\n\n");
const PROSE =
  "Heat flows from a warm body to a cold one until both of them have come to the same temperature, and it never flows back by itself.";

describe("a scan", () => {
  const picture: Drawn = { box: [30, 30, 560, 790], isPicture: true };
  const stamp = (page: number) => [
    { text: `Downloaded from the library on 3 May, page ${page}.`, y: 810 },
    { text: "All use is subject to its terms.", y: 822 },
  ];
  const name = [{ text: "Scanned with a phone", y: 820 }];

  test.each([
    ["one page", [[picture, ...stamp(1)]]],
    ["one page with a mark across it", [[picture, ...stamp(1), { text: "CONFIDENTIAL", y: 400 }]]],
    ["many pages", Array.from({ length: 30 }, (_, at) => [picture, ...stamp(at)])],
    ["pages that are drawn in outlines", [name, name]],
  ])("of %s has no text for its stamp", async (_, pages) => {
    await expect(textOf(pdfOf(pages))).rejects.toMatchObject(problem("pdf-no-text"));
  });

  test.each([
    ["recognised text", [picture, ...column(PROSE).map((line) => ({ ...line, isHidden: true }))]],
    ["text on a background", [picture, ...column(Array(5).fill(PROSE).join(" "))]],
    ["a small picture", [{ ...picture, box: [60, 300, 300, 500] } as Drawn, ...column(PROSE)]],
  ])("is not assumed of a page with %s", async (_, page) => {
    expect(await wholeOf(pdfOf([page]))).toContain(PROSE);
  });

  test.each(["Heat flows to the cold.", "热量从高温物体流向低温物体。"])(
    "is not assumed of one slide on a picture: %s",
    async (text) => {
      expect(await wholeOf(pdfOf([[picture, { text, y: 300 }]]))).toBe(text);
    },
  );

  test("is not assumed of a few slides on a picture", async () => {
    const said = ["Heat flows to the cold.", "No engine is perfect.", "Friction wastes work."];
    const slides = said.map((text) => [picture, { text, y: 300 }]);
    expect(await wholeOf(pdfOf(slides))).toBe(said.join("\n\n"));
  });
});

test.each([
  ["a protein", "MKWVTFISLLFLFSSGYSRGVFRRDTHKSPLGHRFKDLGCCNFKGLVLQ "],
  ["Welsh", "Mae'r cwmwl yn drwm dros y cwm, a bwrdd crwn y gwr wrth y drws, gyda llwch trwchus. "],
])("%s has few vowels, and is read", async (_, text) => {
  expect(await wholeOf(pdfOf([text.repeat(12)]))).toContain(text);
});

test("a large table is read in slices", async () => {
  const cells = Array.from({ length: 2000 }, (_, at) => ({
    text: String(at),
    size: 5,
    x: 30 + 21 * (at % 25),
    y: 60 + 8 * Math.floor(at / 25),
  }));
  const steps = await withPdf(
    host,
    "a.pdf",
    pdfOf([cells]),
    new AbortController().signal,
    async (pdf) => {
      const drawing = await pdf.page(1);
      return Array.from(
        (function* () {
          yield* sheetsOf(yield* drawing);
        })(),
      );
    },
  );
  expect(steps.length).toBeGreaterThan(200);
});

describe.each([
  ["no map", null],
  ["a wrong map", (one: string) => (/[a-z]/.test(one) ? asGlyphCode(one) : one)],
])("a font with %s", (_, boldMap) => {
  const bold = (y: number) =>
    column(Array(4).fill(PROSE).join(" "), { y }).map((line) => ({ ...line, bold: true }));

  test("is refused where most of the text is in it", async () => {
    const bytes = pdfOf([[...bold(100), { text: "The end.", y: 200 }]], { boldMap });
    await expect(textOf(bytes)).rejects.toMatchObject(problem("pdf-unreadable"));
  });

  test("leaves a mark elsewhere, and a sentence with the mark cannot be quoted", async () => {
    const sentence = [
      { text: "The medicine is ", y: 300 },
      { text: "not", x: 140, y: 300, bold: true },
      { text: " safe for small children. Ask a doctor first.", x: 155, y: 300 },
    ];
    const page = [...column(Array(6).fill(PROSE).join(" ")), ...bold(220), ...sentence];
    const text = await wholeOf(pdfOf([page], { boldMap }));
    expect(text.replaceAll(PROSE, "")).toMatch(/^[\s\uFFFD]*The medicine is \uFFFD safe for/);
    const find = sentenceFinder(text);
    expect(find("safe for small children")).toBeNull();
    expect(find("Ask a doctor first")).toBe("Ask a doctor first.");
  });
});

// Both are pdflatex's, from the file beside them. The second has bitmap fonts, and no maps.
test.each(["formulas", "formulas-unmapped"])("reads %s.pdf as its page says", async (name) => {
  const text = await wholeOf(readFileSync(`test/fixtures/pdfs/${name}.pdf`));
  const said = [
    "Add 1/2 cup of water and then 2 3/4 cups of flour",
    "is (a+b)/(c−d). 3/8 of the sample was lost. The rate is (1/2)x in the first case, and n/(n − k) in",
    "as the efficient office staff first found. There are \uFFFD ways",
    "The side is √(x + 1) long, and the mean x\u0304 is small. The set ‾(A ∪ B) is closed.",
    "holds 10³ cubic centimetres, or 10³ of them, and 10³ in bad type",
    "is e^(− (x²)/2) at most, with x_i² and σ₁² and a_i1 and 2^(2^n) known. We underline these words, and the line below them stays",
    "△P QR has a ≠ b and x ∉ A, and a ⩽ b, β\u0302.",
    "1/n ∑_(i=1)^n x_i = (1 + 1/n)/2 + ∫₀¹ g(t) dt",
    "A = \uFFFD\n",
    "lim_(n→∞) 1/n = 0\n\n22/7",
    "| Aspirin | 500 | | |\n\n| Ibuprofen | 400 | 200 | |\n\n| Paracetamol | | 250 | 60 |\n\n| | | | 10 |",
    "| Tin | | 2602 |\n\n| Lead | 327 | |",
  ];
  for (const part of said) expect(text).toContain(part);
});
