import type { Browser } from "playwright-core";

const ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const paragraphs = (make: (at: number) => string) =>
  Array.from({ length: 30 }, (_, at) => make(at));
const html = (texts: string[]) => texts.map((text) => `<p>${text}</p>`).join("");

const ENGLISH = paragraphs(
  (at) =>
    `The ${ordinals[at % 10]} trial of series ${at} measured how efficiently a well-insulated engine turns heat into work. Its official figures differ from those of Poincaré, whose long-standing objection was that friction cannot be neglected. Nobody has settled the matter since.`,
);
const CHINESE = paragraphs(
  (at) =>
    `第${at}次实验测量了长时间运行的热机把热量转化为功的效率，结果与大家的预见一致。孤立系统的熵永不减少，这一结论适用于一切自发过程，至今无人能够推翻。`,
);
const JAPANESE = paragraphs(
  (at) =>
    `その${"一二三四五六七八九十"[at % 10]}回目の実験では、熱機関が熱を仕事に変える効率を長い時間をかけて測定した。孤立系のエントロピーは決して減少しないのである。`,
);
const ARABIC =
  "الحرارة تنتقل من الجسم الساخن إلى الجسم البارد في عام 1850 حسب Rudolf Clausius حتى تتساوى درجتا الحرارة ولا تعود أبدا من تلقاء نفسها إلى الجسم الساخن مهما طال الزمن.";
const HEBREW = "החום עובר (מעצמו) מן הגוף החם [תמיד] אל הגוף הקר (Clausius 1850) בלבד.";
const ROWS = ["Tin", "Lead", "Iron"].map((metal) => [
  `${metal} is a metal that was known to the ancient world and was traded widely.`,
  `The melting point of ${metal} was measured with some care in the last century.`,
]);

/** Pages that a browser lays out, each with the texts that must be read from it, in order. */
export const PRINTED = {
  "one column": { texts: ENGLISH, body: `<h1>On engines</h1>${html(ENGLISH)}` },
  "three justified columns": {
    texts: ENGLISH,
    body: `<h1>On engines</h1><div style="columns:3;text-align:justify">${html(ENGLISH)}</div>`,
  },
  "a margin": {
    texts: ENGLISH,
    body: `<div style="margin-right:180px">${html(ENGLISH.map((text, at) => (at % 9 > 0 ? text : text.replace("into", `into<small style="float:right;width:150px;margin-right:-180px;font-size:11px">A remark in the margin, which runs over several lines.</small>`))))}</div>`,
  },
  "Chinese in two columns": {
    texts: CHINESE,
    body: `<h1>热机</h1><div lang="zh" style="columns:2;font-family:'Noto Serif CJK SC',serif">${html(CHINESE)}</div>`,
  },
  "vertical Japanese": {
    texts: JAPANESE.slice(0, 4),
    body: `<div lang="ja" style="writing-mode:vertical-rl;height:500px">${html(JAPANESE.slice(0, 4))}</div>`,
  },
  "Arabic with a Latin name": {
    texts: [ARABIC],
    body: `<p dir="rtl" style="font-family:'DejaVu Sans'">${ARABIC}</p>`,
  },
  "brackets in Hebrew": {
    texts: [HEBREW],
    body: `<p dir="rtl" style="font-family:'DejaVu Sans'">${HEBREW}</p>`,
  },
  "underlined lines": {
    texts: ["2.4. Filling a table with rows", "2.5. Asking a table for rows"],
    body: `<u>2.4. Filling a table with rows</u><br><u>2.5. Asking a table for rows</u>`,
  },
  "a table of long cells": {
    texts: ROWS.map((row) => `| ${row.join(" | ")} |`),
    body: `<table width="400" cellpadding="8">${ROWS.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`,
  },
  "fractions, and powers that a style moves": {
    texts: ["Add 2 3/4 cups to 10³ grams of H2O, and stir it well."],
    body: `<style>sup,sub{position:relative;vertical-align:baseline;font-size:75%}sup{top:-.5em}sub{top:.25em}</style>
      <p>Add <math><mn>2</mn><mfrac><mn>3</mn><mn>4</mn></mfrac></math> cups to 10<sup>3</sup> grams of H<sub>2</sub>O, and stir it well.</p>`,
  },
  "code among the words": {
    texts: [
      `It conflicts with ${"ROW SHARE EXCLUSIVE or ".repeat(12)}else with no other lock of the table.`,
    ],
    body: `<p>It conflicts with ${"<code>ROW SHARE EXCLUSIVE</code> or ".repeat(12)}else with no other lock of the table.</p>`,
  },
  "a table with empty cells": {
    texts: [
      "| Metal | Past | Melting |",
      `| Tin | | ${ROWS[0][1]} |`,
      `| Lead | ${ROWS[1][0]} | |`,
    ],
    body: `<table border="1" width="500"><tr><th>Metal<th>Past<th>Melting<tr><td>Tin<td><td>${ROWS[0][1]}<tr><td>Lead<td>${ROWS[1][0]}<td></table>`,
  },
  "a turned page": {
    texts: ENGLISH.slice(0, 3),
    body: `<div style="width:600px;height:600px;transform:rotate(-90deg)">${html(ENGLISH.slice(0, 3))}</div>`,
  },
};

export async function printed(browser: Browser, body: string): Promise<Buffer> {
  const page = await browser.newPage();
  await page.setContent(body);
  const small = (text: string) => `<div style="font-size:9px;margin:auto">${text}</div>`;
  const bytes = await page.pdf({
    format: "A4",
    margin: { top: "80px", bottom: "80px", left: "60px", right: "60px" },
    displayHeaderFooter: true,
    headerTemplate: small("Journal of Engines"),
    footerTemplate: small(
      'Page <span class="pageNumber"></span> of <span class="totalPages"></span>',
    ),
  });
  await page.close();
  return bytes;
}
