import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { vetReferences } from "../../../src/core/notes/references/invented";
import bodies from "../../fixtures/recordings/bodies.json";

const SHOWN = [
  "From [a book](https://read.org/tides), and www.site.org.\r\n",
  "|https://read.org/Tin_(metal)|见https://read.org/sea的说明|https://zh.org/wiki/熵|",
  "See doi:10.1234/Read.5, https://arxiv.org/pdf/1706.03762v5.pdf, ISBN 0-306-40615-2 and PMID: 123456.",
  "Tides rise [7-9] twice[^own] a day [@lamb1932] (Müller and Roe, 1999)（李四，2001）.",
  "Pugh, D. (1987). Tides, Surges and Mean Sea-Levle. Wiley.",
];

/** What is written of a reply that need not be asked for again. */
function cleaned<Reply>(reply: Reply): Reply {
  const { value, doubts } = vetReferences(reply, SHOWN);
  expect(doubts).toEqual([]);
  return value;
}

test.each([
  "**https://read.org/tides**",
  "(<https://read.org/tides>)",
  '[Tides](https://read.org/tides/ "A book")',
  "[https://read.org/tides](https://read.org/tides)",
  "[Tin](https://read.org/Tin_(metal))",
  "[The site](https://www.site.org)",
  "见 https://read.org/tides，其中有图。",
  "见https://read.org/tides中的图",
  "见 https://read.org/sea。",
  "https://zh.org/wiki/熵",
  "Run `curl https://example.com`.",
  "```sh\ncurl https://example.com\n```",
  "It begins with https:// or www.",
])("%j stays", (text) => {
  expect(cleaned(text)).toBe(text);
});

test.each([
  ["Tin (see https://read.org/Tin_(can)) melts", "Tin melts"],
  ['As [Joule](https://invented.org/J_(1850) "Paper") says', "As Joule says"],
  ["[`code`](https://invented.org)", "`code`"],
  ["It is hot. doi:10.1000/x", "It is hot."],
  ["![A stove](https://invented.org/a.png)", "A stove"],
  ["[https://read.org/tides](https://invented.org)", "https://read.org/tides"],
])("%j becomes %j", (text, written) => {
  expect(cleaned(text)).toBe(written);
});

test.each([
  "https://invented.org中https://invented.org/2",
  "https://read.org/sea中https://invented.org/2",
  "https://[inv](https://a.org)ented.org",
])("no unread address is unnoticed in %j", (text) => {
  expect(vetReferences(text, SHOWN).doubts.join()).toMatch(/inv.*ented/);
});

test.each([
  // What was shown, in any spelling.
  "https://doi.org/10.1234/read.5 or DOI: 10.1234/READ.5",
  "arXiv:1706.03762 at arxiv.org/abs/1706.03762",
  "ISBN 978-0-306-40615-7, https://pubmed.ncbi.nlm.nih.gov/123456/",
  "read.org/tides",
  "They rise [8]【9】[7, 9][^own] \\cite{lamb1932} [see @lamb1932, p. 7].",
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
  "- [ ] Open\n- [x] Done",
  "[[Smith 2020]], [[1]], [[@smith2020]] and [[Tides|(Li, 2020)]]",
  "Node.js/Deno, ASP.NET/Java, Socket.io/WebSocket, main.py, src/main.rs, README.md/LICENSE",
  "Amazon.com keeps courses/fast.ai/notes at 10.2500/kg; write to a2020@site.com or [@jo](Jo.md).",
  "Shannon introduced it in 1948. Einstein (born 1879) agreed (1905–1915).",
  "It shipped (March 2020) late.",
  "香农等人在1948年证明了它。爱因斯坦（生于1879年）。",
  "E = mc<sup>2</sup>, 10<sup>3</sup>, 5 metres<sup>2</sup>, 3 米², x² and then. <sup>14</sup>C",
  "The pattern [^a-z] matches.",
  "Heat flows.[^why]\n\n[^why]: Clausius coined the word in 1865, from the Greek.",
  "热会流动。[^1]\n\n[^1]: 这里的“热”指传递中的能量。",
  "Heat flows.^[That is, on its own.]",
  "## Sources\n\n- The Sun, since 1900 the best measured\n- Friction",
  "## References\n\n- A reference is an alias for a variable.",
  "[Note]: keep it dry",
  "## References\n\nThis book is good. Chapter 4 compares them.",
  "Steps: [1] heat, [2] cool, by velocity². 步骤：【1】加热；【2】冷却，见图[3]。",
  "| a | [2] |",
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
  "\\[1\\]",
  "[12, p. 4]",
  "[^9]",
  "【1】",
  "［1］",
  "<sup>[1]</sup>",
  "[1](https://invented.org)",
  "[[1]](https://invented.org)",
  "【4:0†source】",
  "\uE200cite\uE202turn0search1\uE201",
  ":contentReference[oaicite:0]{index=0}",
  "[cite: 1, 2]",
  "[source 1]",
  "(Smith et al., 2020)",
  "(see van der Berg & Roe, 2020a, pp. 3–4; WHO, 2019, p. 2)",
  "(Source: Smith, 2020)",
  "（参见王小明等，2020；李四和张三，2019：33）",
])("%j leaves a clean sentence", (mark) => {
  expect(cleaned(`Heat flows ${mark}. It does ${mark} and stops. ${mark}`)).toBe(
    "Heat flows. It does and stops.",
  );
  expect(cleaned(`热会流动${mark}，然后停止。${mark}`)).toBe("热会流动，然后停止。");
});

test.each([
  ["Heat flows[1][4]. It stops.<sup>2</sup> So.³", "Heat flows. It stops. So."],
  [
    "It rises [@lamb1932; @roe] (Pugh, 1987; Roe et al., 2020). [6-8]",
    "It rises [@lamb1932] (Pugh, 1987). [7, 8]",
  ],
  [
    "A.[^1] B.[^2]\n\n[^1]: Smith, J. (2020). Heat.\n    Wiley.\n[^2]: Or not.",
    "A. B.[^2]\n\n[^2]: Or not.",
  ],
  ["A.[^own]\r\n\r\n[^own]: Smith 2020\r\n\r\nB.", "A.\r\n\r\nB."],
  ["甲[^1]。\n\n[^1]: 张三：《热学》，科学出版社，2020年。", "甲。"],
  ["A.[^1]\n\n[^1]: [On heat](https://invented.org)", "A."],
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
  ['In [a trial][p].\n\n[p]: https://invented.org "Heat"', "In a trial."],
])("%j is written as %j", (text, written) => {
  expect(cleaned(text)).toBe(written);
});

test.each([
  "The pH lies within [1, 14].",
  "The set splits into [1, 2] and [3, 4].",
  "Silicon grows along [110].",
  "Silicon grows along [110] and [100].",
  "It cleaves in the direction [111].",
  "例如[1, 2, 3]有六种排列。",
  "骰子的点数属于[1, 6]。",
  "For example, [1, 2, 3] has six permutations.",
  "Pushing 1 then 2 leaves [1, 2].",
  "Ratings use a scale [1-5].",
  "Take [1, 2] and reverse it.",
  "It maps [1, 2] onto itself.",
  "The equivalence class [1].",
  "The answer is stored in memo[3].",
  "The value of dp[3] is kept in cost[3].",
  "It is aromatic like [18]annulene. [18]annulene and calix[4]arene are rings.",
  "Radiation grows as temperature⁴.",
  "The regex [^abc] matches, as do [^0-9] and [^aeiou].",
  "Then the Treaty of Utrecht (1713) was signed.",
  "Claude Shannon (1916–2001) went to the Dartmouth workshop (1956).",
  "《物种起源》于1859年问世，随后是第一次世界大战（1914—1918）。",
  "The line meets the point (1, 2), then (3, 4). It has steps: (1) heat, (2) cool, by equation (3).",
  "`github.com/x/y` is a module, and `[@Override]` an annotation, in Hamlet, written in 1601.",
  "The server listens on http://localhost:8080/api, or [here](http://127.0.0.1:3000).",
  "Open http://192.168.1.1, http://10.0.0.1/a, http://printer.local or http://backend:80.",
  "## Weak references\n\n- Java has had them since 1998.\n- Soft: *cleared late*",
  "## Frames of reference\n\n1. Galileo described one in 1632.",
  "## 参考系\n\n- 伽利略在 1632 年提出。",
])("the prose %j is left whole", (text) => {
  expect(cleaned(text)).toBe(text);
});

test.each([
  "(see Smith, 2020, for a review)",
  "(for a review, see Smith, 2020)",
  "(reviewed in Smith, 2020, among others)",
  "(see Smith (2020))",
  "(Smith et al. 2020, Jones et al. 2021)",
  "(Smith et al., *Nature*, 2020)",
  "(as a 2020 trial by Smith et al. found)",
  "(Smith, n.d.)",
  "[Smith et al.]",
  "(Darwin, 1859, p. 4)",
  "(see [3])",
])("%j is cut, unless it was shown", (citation) => {
  const text = `Sleep helps ${citation}.`;
  expect(cleaned(text)).toBe("Sleep helps.");
  expect(vetReferences(text, [text])).toEqual({ value: text, doubts: [] });
});

test.each([
  ["It is made of DNA[1][2].", "It is made of DNA."],
  ["It was shown in 2020[1].", "It was shown in 2020."],
  ["Sleep helps memory [1]: it is replayed.", "Sleep helps memory: it is replayed."],
  ["研究[1]表明这种方式[2]。", "研究表明这种方式。"],
  [
    "It varies by class (Roe, 2020, p. 3), as do yields (Li et al., 2020).",
    "It varies by class, as do yields.",
  ],
  ["It rises [1], [7], [2].", "It rises [7]."],
  ["It rises (Pugh et al. 1987, Jones et al. 2021).", "It rises (Pugh et al. 1987)."],
  [
    "Dropout [1] helps, within [1, 2].\n\n[1] Roe, 2020\n[2] Li, 2021",
    "Dropout helps, within [1, 2].",
  ],
  ["It held in [a study](https://example.com/study).", "It held in a study."],
  ["It held. See [a study](https://example.com/study).", "It held."],
])("%j is cut to %j", (text, written) => {
  expect(cleaned(text)).toBe(written);
});

test.each([
  "## References and further reading\n1. Walker M. Why We Sleep. Scribner; 2017.",
  '## Key papers\n- Vaswani et al., "Attention Is All You Need", NeurIPS 2017',
  "## Recommended reading\n- Cover and Thomas, *Elements of Information Theory* (Wiley, 2006)",
  "**Classic papers on sleep**\n- Walker M. Why We Sleep. Scribner; 2017.",
  "## 推荐阅读\n- 张三《热学》",
])("the list %j goes with its heading", (list) => {
  expect(cleaned(`A.\n\n${list}`)).toBe("A.");
});

test("a reply is read as a whole, and an item that was only a reference goes", () => {
  const [why, cited] = ["[^why]: It is warmer.", "Smith, J. (2020). On heat. Wiley."];
  expect(cleaned({ a: "A.[^why][^s]", b: [why, `[^s]: ${cited}`, cited, ""], c: 1 })).toEqual({
    a: "A.[^why]",
    b: [why, ""],
    c: 1,
  });
});

test.each([
  ["It holds. Smith, J. (2020). The big study. Nature, 12(3), 45-67. So on.", "It holds. So on."],
  ["It holds. Source: Journal of Things 14, 22 (1999).", "It holds."],
  ["熵会增加。张三. 热力学[J]. 物理学报, 2020, 12(3): 45-67.", "熵会增加。"],
  ["熵会增加。参见张三：《热力学导论》，科学出版社，2020年，第12页。如此。", "熵会增加。如此。"],
])("within a line, %j becomes %j", (text, written) => {
  expect(cleaned(text)).toBe(written);
  expect(vetReferences(text, [text])).toEqual({ value: text, doubts: [] });
});

test.each([
  // A word of its sentence.
  ["Smith et al. (2020) found it.", "Smith et al. (2020)"],
  ["Shannon (1948) showed it.", "Shannon (1948)"],
  ["While Mahajan et al. found it.", "Mahajan et al."],
  ["后来，张三等（2020）发现了它。", "张三等（2020）"],
  ["香农（1948）证明了它。", "香农（1948）"],
  ["It holds, as shown in Vaswani et al., 2017.", "Vaswani et al., 2017"],
  ["It rises, according to (Roe et al., 2020).", "(Roe et al., 2020)"],
  ["It holds, as shown in [3].", "[3]"],
  ["文献[3]给出了证明。", "[3]"],
  ["Following [6], we use it.", "[6]"],
  ["Chapter 4 compares them (p. 87).", "(p. 87)"],
  ["具体推导见[15]。", "[15]"],
  ["It is in hep-th/9901001 too.", "hep-th/9901001"],
  ["见https://invented.org中的图", "https://invented.org"],
  // Perhaps no reference.
  ["It uses dropout [33] to learn.", "[33]"],
  ["تقع القيمة في الفترة [٢، ٥].", "[٢، ٥]"],
  ["Sleep helps (1, 2).", "(1, 2)"],
  ["Consider the primes [2, 3, 5].", "[2, 3, 5]"],
  ["The output improves [23, 14].", "[23, 14]"],
  ["The function returns results[3].", "[3]"],
  ["He wrote a tragedy (Hamlet, 1601).", "(Hamlet, 1601)"],
  ["It is a cartoon (Tom & Jerry, 1940).", "(Tom & Jerry, 1940)"],
  ["It is incomplete (Kurt Gödel, 1931).", "(Kurt Gödel, 1931)"],
  ["多家公司加入（苹果等，2020）。", "（苹果等，2020）"],
  ["It rises (Pugh, 1987; Roe, 2020).", "(Pugh, 1987; Roe, 2020)"],
  ["Mark the method [@Override].", "[@Override]"],
  ["It spread [Covid19].", "[Covid19]"],
  ["github.com/x/y is the module's path.", "github.com/x/y"],
  ["Call the endpoint (https://example.com/v1).", "https://example.com/v1"],
  ["- https://example.com", "https://example.com"],
  ["[1] Attention is all you need", "[1]"],
])("%j is left whole and asked for again, unless it was shown", (text, quote) => {
  expect(vetReferences(text, SHOWN)).toEqual({ value: text, doubts: [quote] });
  expect(vetReferences(text, [text])).toEqual({ value: text, doubts: [] });
});

test.each([
  "HTTPS://invented.org/paper",
  "www.invented.org",
  "https://read.or",
  "https://read.org/tides/page-2",
  "https://read.org/tides?sent=secret",
  "https://read.org/tides@invented.org",
  "https://zh.org/wiki/焓",
  "http://localhost@invented.org",
  "http://localhost%2F@invented.org",
  "http://172.32.0.1",
])("%s is neither shown nor private", (address) => {
  expect(vetReferences(`\`${address}\` is ${address}`, SHOWN).doubts).toEqual([address]);
});

test.each([
  "It met (Paris, 1889), shipped (Windows 2000), (ISO 2022) and won (Nobel Prize, 1921).",
  "奥运会（北京，2008），（高峰期，2020）。",
  "Networks won (AlexNet, 2012). So did transformers (BERT, 2018).",
  "He lost (Waterloo, 1815) a treaty (signed in Maastricht, 1992).",
  "Newton's *Principia* (1687) and AlexNet (2012) came first.",
  "达尔文的《物种起源》（1859）问世。",
  "## Sources\n\n- Chernobyl, 1986",
])("%j has a year tied to a name that is no author, so it is asked about and never cut", (text) => {
  const { value, doubts } = vetReferences(text, SHOWN);
  expect([value, doubts.length > 0]).toEqual([text, true]);
});

test("a name and a year that were shown far apart show no work", () => {
  const apart = `Roe sailed. ${"The tide rose and fell. ".repeat(30)}It was 2020.`;
  expect(vetReferences("Roe (2020) agrees.", [apart]).doubts).toEqual(["Roe (2020)"]);
  expect(vetReferences("Roe (2020) agrees.", ["Roe", "2020"]).doubts).toEqual(["Roe (2020)"]);
  expect(vetReferences("Roe (2020) agrees.", ["In 2020, Roe sailed."]).doubts).toEqual([]);
});

test.each([
  "It rose in 1948.[^q1][^q2][^q10] It fell[^q2], as [^q1] says.",
  "[^q1] [^q2]\n\n| 46[^q1] | It has 23 [^q2][^q10] |",
  "水在100℃沸腾[^q1][^q2]。它于1948年提出。[^q10]",
  "Sleep helps, see [^q1], [^q2] and ([^q10]).",
])("the footnote marks of %j were shown, and stay wherever they stand", (text) => {
  expect(vetReferences(text, ["[^q1] A.", "[^q2] B. [^q10] C."])).toEqual({
    value: text,
    doubts: [],
  });
});

test("a work that was shown may be a word of a sentence", () => {
  const text = "Pugh (1987) and Müller et al. found it, 李四（2001）也认为如此。";
  expect(cleaned(text)).toBe(text);
});

test.each([
  ["Gallup estimates it at a third.", "Gallup asked 900 adults."],
  ["Laut einer Studie der Universität Mainz sinkt es.", "Ein Team der Universität Mainz maß es."],
  ["Это показано в монографии Гуревича.", "Гуревич, «Категории средневековой культуры»"],
  ["朝日新聞によれば、中止された。", "朝日新聞、5月1日"],
  ["يرى العلي (٢٠١٥) أن الأثر محدود.", "العلي 2015"],
  ["*On the Origin of Species* (1859) is by Darwin.", "On the Origin of Species"],
  ["Поэма «Мёртвые души» (1842) не окончена.", "Мёртвые души"],
])("%j is doubted, unless %j was shown", (text, shown) => {
  expect(vetReferences(text, []).doubts).not.toEqual([]);
  expect(vetReferences(text, [shown])).toEqual({ value: text, doubts: [] });
});

const linesOf = (name: string): string[] =>
  readFileSync(`test/fixtures/${name}.txt`, "utf8").trim().split("\n");

function passes(text: string, shown: string[]): boolean {
  const { value, doubts } = vetReferences(text, shown);
  return value === text && doubts.length === 0;
}

test("no invented reference of the set passes, and none that was shown is touched", () => {
  const texts = linesOf("invented-references");
  expect(texts.filter((text) => passes(text, []))).toEqual([]);
  expect(texts.filter((text) => !passes(text, [text]))).toEqual([]);
});

test("every plain use of a number, a title or a symbol passes", () => {
  expect(linesOf("plain-sentences").filter((text) => !passes(text, []))).toEqual([]);
});

test.each([
  [
    "It is hot. Li et al. (2020) found so. Roe (2019) agrees. It cools.",
    "It is hot. (Out.) It cools.",
  ],
  ["热会流动。张三等（2020）发现了它。然后停止。", "热会流动。(Out.)然后停止。"],
  ["> - It uses [33] to learn\n> - It stops", "> - (Out.)\n> - It stops"],
  ["| $a|b$ | As in [3] |\n| c | d |", "| $a|b$ | (Out.) |\n| c | d |"],
])("as a last resort, %j is written as %j", (text, value) => {
  expect(vetReferences(text, [], "(Out.)")).toEqual({ value, doubts: [] });
});

test("no notice stands for what may be a name", () => {
  const reply = { name: "Entropy (Shannon, 1948)" };
  expect(vetReferences(reply, [], "(Out.)")).toEqual({ value: reply, doubts: ["(Shannon, 1948)"] });
});

test.each(["en", "zh"])("a capable model's body in %s passes untouched", (language) => {
  const value = bodies[language];
  expect(vetReferences(value, [])).toEqual({ value, doubts: [] });
});
