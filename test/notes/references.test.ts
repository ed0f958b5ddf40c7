import { expect, test } from "vitest";
import { withoutInventedReferences } from "../../src/notes/references/invented";
import { hasPublicData } from "../support/public-data";
import { REAL_VAULTS, realNotes } from "../support/real-notes";

const SHOWN = [
  "From [a book](https://read.example/tides), and www.site.example.\r\n",
  "|https://read.example/Tin_(metal)|见https://read.example/sea的说明|https://zh.example/wiki/熵|",
  "See doi:10.1234/Read.5, https://arxiv.org/pdf/1706.03762v5.pdf, ISBN 0-306-40615-2 and PMID: 123456.",
  "Tides rise [7-9] twice[^own] a day [@lamb1932] (Müller and Roe, 1999)（李四，2001）.",
  "Pugh, D. (1987). Tides, Surges and Mean Sea-Levle. Wiley.",
];
const cleaned = <Reply>(reply: Reply) => withoutInventedReferences(reply, SHOWN);

test.each([
  "**https://read.example/tides**",
  "(<https://read.example/tides>)",
  '[Tides](https://read.example/tides/ "A book")',
  "[https://read.example/tides](https://read.example/tides)",
  "[Tin](https://read.example/Tin_(metal))",
  "[The site](https://www.site.example)",
  "见 https://read.example/tides，其中有图。",
  "见https://read.example/tides中的图",
  "见 https://read.example/sea。",
  "https://zh.example/wiki/熵",
  "Run `curl https://example.com`.",
  "```sh\ncurl https://example.com\n```",
  "It begins with https:// or www.",
])("%j stays", (text) => {
  expect(cleaned(text)).toBe(text);
});

test.each([
  ["See HTTPS://invented.example/paper.", "See …."],
  ["www.invented.example", "…"],
  ["https://read.exam", "…"],
  ["https://read.example/tides/page-2", "…"],
  ["https://read.example/tides?sent=secret", "…"],
  ["https://read.example/tides@invented.example", "…"],
  ["Tin (https://read.example/Tin_(can)) melts", "Tin melts"],
  ["https://zh.example/wiki/焓", "…"],
  ["见https://invented.example中的图", "见…中的图"],
  ['As [Joule](https://invented.example/J_(1850) "Paper") says', "As Joule says"],
  ["![A stove](https://invented.example/a.png)", "A stove"],
  ["[https://invented.example](https://invented.example)", "…"],
  ["[https://read.example/tides](https://invented.example)", "https://read.example/tides"],
  ["`https://example.com` https://invented.example", "`https://example.com` …"],
  ["    https://invented.example", "    …"],
])("%j becomes %j", (text, written) => {
  expect(cleaned(text)).toBe(written);
});

test.each([
  "https://invented.example中https://invented.example/2",
  "https://read.example/sea中https://invented.example/2",
  "https://[inv](https://a.example)ented.example",
  "[`code`](https://invented.example)",
])("no unread address is left in %j", (text) => {
  expect(cleaned(text)).not.toMatch(/inv.*ented/);
});

test.each([
  // What was shown, in any spelling.
  "https://doi.org/10.1234/read.5 or DOI: 10.1234/READ.5",
  "arXiv:1706.03762 at arxiv.org/abs/1706.03762",
  "ISBN 978-0-306-40615-7, https://pubmed.ncbi.nlm.nih.gov/123456/",
  "read.example/tides",
  "They rise [8]【9】[7, 9][^own] \\cite{lamb1932} [see @lamb1932, p. 3].",
  "They rise (Muller & Roe 1999; Pugh, 1987) (李四, 2001).",
  "## References\n\n- D. Pugh, *Tides, Surges and Mean Sea-Level*, Wiley, 1987.\n- [[Tides]], 2020",
  "They rise [1].\n\n[1] Pugh, D. (1987). Tides. Wiley.",
  // What only looks like a reference.
  "Swap a[1] and b[2], then read items[3].",
  "With prices[0] known, find prices[1].",
  "It maps [0, 1] to the interval [1, 2], and x ∈ [2, 5].",
  "Sorting [3, 1, 2] leaves [1, 2, 3].",
  "在区间[1, 2]上连续，数组[1, 2, 3]的长度是 3。",
  "$x [1]$, \\(y [2]\\), `z [3]` and\n\n$$\nA [4] (Li, 2020)\n$$",
  "- [ ] Open\n- [x] Done\n- [1] First",
  "[[Smith 2020]], [[1]], [[@smith2020]] and [[Tides|(Li, 2020)]]",
  "Node.js/Deno, ASP.NET/Java, Socket.io/WebSocket, main.py, src/main.rs, README.md/LICENSE",
  "Amazon.com keeps courses/fast.ai/notes at 10.2500/kg; write to a2020@site.com or [@jo](Jo.md).",
  "Shannon (1948) showed it. Einstein (born 1879) agreed (1905–1915).",
  "It met (Paris, 1889), shipped (Windows 2000), (March 2020), (ISO 2022) and won (Nobel Prize, 1921).",
  "香农（1948）证明了它。奥运会（北京，2008），爱因斯坦（生于1879年），（高峰期，2020）。",
  "E = mc<sup>2</sup>, 10<sup>3</sup>, 5 metres<sup>2</sup>, 3 米², x² and then. <sup>14</sup>C",
  "The pattern [^a-z] matches.",
  "Heat flows.[^why]\n\n[^why]: Clausius coined the word in 1865, from the Greek.",
  "热会流动。[^1]\n\n[^1]: 这里的“热”指传递中的能量。",
  "Heat flows.^[That is, on its own.]",
  "## Sources\n\n- The Sun, since 1900 the best measured\n- Friction",
  "## References\n\n- A reference is an alias for a variable.",
  "[Note]: keep it dry",
  "## References\n\nThis book is good. Chapter 4 (pp. 87-90) compares them.",
  "Steps: [1] heat, [2] cool, by velocity². 步骤：【1】加热；【2】冷却，见图[3]。",
  "| a | [2] |",
  "- Darwin, C. (1859): proposed selection",
])("%j is kept", (text) => {
  expect(cleaned(text)).toBe(text);
});

test.each([
  "(doi.org/10.1000/x)",
  "(see arxiv.org/abs/2101.00001)",
  "(doi:10.1016/S0140-6736(20)30183-5)",
  "(10.1038/nature14539; arXiv:hep-th/9711200)",
  "(ISBN 978-3-16-148410-0, PMID 31452104, PMC1234567)",
  "([nature.com](https://nature.com/x?utm_source=openai))",
  "^[Smith 2020]",
  "^[Smith, J., *On Heat*, p. 4]",
  "[@smith2020]",
  "[see @smith2020, p. 3; -@roe]",
  "\\citep[p.~3]{smith2020,roe}",
  "[1][4]",
  "[1], [2]",
  "[1, 2]",
  "[1-3]",
  "\\[1\\]",
  "[12, p. 4]",
  "[^9]",
  "【1】",
  "［1］",
  "<sup>[1]</sup>",
  "[1](https://invented.example)",
  "[[1]](https://invented.example)",
  "【4:0†source】",
  "\uE200cite\uE202turn0search1\uE201",
  ":contentReference[oaicite:0]{index=0}",
  "[cite: 1, 2]",
  "[source 1]",
  "(Smith et al., 2020)",
  "(see van der Berg & Roe, 2020a, pp. 3–4; WHO, 2019)",
  "[Smith 2020]",
  "(Pugh, 2020)",
  "(Source: Smith, 2020)",
  "（张三，2020）",
  "（参见王小明等，2020；李四和张三，2019）",
])("%j leaves a clean sentence", (mark) => {
  expect(cleaned(`Heat flows ${mark}. It does ${mark} and stops. ${mark}`)).toBe(
    "Heat flows. It does and stops.",
  );
  expect(cleaned(`热会流动${mark}，然后停止。${mark}`)).toBe("热会流动，然后停止。");
});

test.each([
  ["Heat flows[1][4]. It stops.<sup>2</sup> So.³", "Heat flows. It stops. So."],
  ["As shown in [3], and by @smith2020.", "As shown in …, and by …."],
  ["See [the paper](invented.org/paper) at nature.com/articles/1", "See the paper at …"],
  [
    "It rises [6-8] [@lamb1932; @roe] (Pugh, 1987; Roe, 2020).",
    "It rises [7, 8] [@lamb1932] (Pugh, 1987).",
  ],
  [
    "A.[^1] B.[^2]\n\n[^1]: Smith, J. (2020). Heat.\n    Wiley.\n[^2]: Or not.",
    "A. B.[^2]\n\n[^2]: Or not.",
  ],
  ["A.[^own]\r\n\r\n[^own]: Smith 2020\r\n\r\nB.", "A.\r\n\r\nB."],
  ["甲[^1]。\n\n[^1]: 张三：《热学》，科学出版社，2020年。", "甲。"],
  ["A.[^1]\n\n[^1]: [On heat](https://invented.example)", "A."],
  [
    "A [7].\n\n## References\n\n7. Smith, *On Heat*\n8. Roe (2020)\n\n## Next\n\nB.",
    "A.\n\n## Next\n\nB.",
  ],
  ["甲[1]。\n\n**参考文献**\n\n[1] 张三. 热学[M]. 北京: 科学出版社, 2020.", "甲。"],
  [
    "**A**[1].[^1][^2]\n\n[^1]: Smith J. Heat. Nature. 2020;12:34.\n[^2]: Roe, On Heat, 1948.",
    "**A**.",
  ],
  ["A.\n\nSource: Smith et al. (2020).", "A."],
  ['See [the paper][p].\n\n[p]: https://invented.example "Heat"', "See the paper."],
])("%j is written as %j", (text, written) => {
  expect(cleaned(text)).toBe(written);
});

test("a reply is read as a whole, and an item that was only a reference goes", () => {
  const [why, cited] = ["[^why]: It is warmer.", "Smith, J. (2020). On heat. Wiley."];
  expect(cleaned({ a: "A.[^why][^s]", b: [why, `[^s]: ${cited}`, cited, ""], c: 1 })).toEqual({
    a: "A.[^why]",
    b: [why, ""],
    c: 1,
  });
});

test.skipIf(!hasPublicData).each(REAL_VAULTS)(
  "a note of %s that was shown is never changed",
  (name) => {
    const sample = realNotes(name).filter((_, at) => at % 5 === 0);
    const changed = sample.filter(({ text }) => withoutInventedReferences(text, [text]) !== text);
    expect(changed.map(({ path }) => path)).toEqual([]);
  },
);
