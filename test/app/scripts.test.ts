// The same cases in English, German, Japanese, Russian and Arabic. The texts are model-written.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hunksOf, isSafe } from "../../src/core/changes/review";
import { wordDiff } from "../../src/core/changes/word-diff";
import { inColumns } from "../../src/core/commands/layout";
import { Linking } from "../../src/core/engine/linking";
import { applySplices } from "../../src/core/notes/splices";
import { keywordQuery } from "../../src/core/evidence/keywords";
import { sentenceFinder, wordingsOf } from "../../src/core/evidence/quotable-text";
import { flawsIn } from "../../src/core/models/reply-flaws";
import { goesBy, isSameName } from "../../src/core/notes/concept-names";
import { numbersIn } from "../../src/core/notes/facts";
import { aliasesOf, tagsOf } from "../../src/core/notes/node";
import { sentencesOf } from "../../src/core/notes/sentences";
import { splitList } from "../../src/core/notes/typed-text";
import { piecesIn } from "../../src/core/notes/wording";
import { isMarked } from "../../src/core/privacy/note-marks";
import { matchNames, namesOf } from "../../src/core/similarity/name-forms";
import { differencesBetween } from "../../src/features/duplicates/merge/differences";
import { claimsOf } from "../../src/features/facts/claims";
import { openRazor } from "../support/open-razor";
import { tempVault } from "../support/temp-vault";
import { likelyIn, scanned } from "../core/similarity/harness";

const nfd = (text: string) => text.normalize("NFD");

test.each([
  "Dr. Smith came, e.g. on Oct 3. ‖Why? ‖“It rains.”[^1] ‖It is 5 m. ‖It fell.",
  "It gives 40 ml at 12 V. ‖The disc draws 0.5 A. ‖A coil has 1,200 Ω. ‖Unlike it, this takes 3–5 W. ‖It hums.",
  "In 1905 A. Einstein wrote to the 2 J. S. Bach scholars. ‖Sie läuft mit 12 V. ‖Die Scheibe nicht.",
  "I am 30. ‖Nobody minds. ‖“Why?” — she asked. ‖So.",
  "Es gilt z. B. Ohms Gesetz, d. h. Nr. 5 bzw. Abb. 2. ‖Warum? ‖„Es regnet.“[^1] ‖»Gut.« ‖So.",
  "Sie kam am 3. Oktober. ‖Im 19. Jahrhundert galt der 2. Hauptsatz. ‖Er starb 1905. ‖Planck lebte.",
  "Die 2. und 3. Stufe kosten 5 Mio. Euro, die erste 2 Mio. ‖Das ist viel. ‖Es sind 12. ‖Kinder auch.",
  "Siehe Art. 3 Abs. 1. ‖Das ist eine Art. ‖Vögel, Fische usw. ‖Tiere sterben.",
  "В 1905 г. Эйнштейн, т. е. А. Эйнштейн, писал. ‖Почему? ‖«Идёт дождь.»[^1] ‖Так.",
  "Это было в 1905 г. ‖Он изучал свет, тепло и т. д. ‖Планк молчал. ‖«Почему?» — спросил он.",
  "См. рис. 3 и труды проф. Иванова. ‖Длина равна 5 см. ‖Ширина меньше. ‖Они едят рис. ‖Дети тоже.",
  "彼は「雨が降る。」と言った。‖本当か！？‖「そうだ。」[^1]‖「違う。」‖ところが晴れた。",
  "なぜか？という問いがある。‖値は３．１４である．‖（詳細は後述。）‖次へ進む｡‖終わり。",
  "جاء د. أحمد، ثم ذهب. ‖لماذا؟ ‖«إنها تمطر.»[^1] ‖نعم۔ ‖انتهى.\u200F ‖حسنا.",
  "ولد سنة ١٩٠٥ م. ‖وعاش طويلا. ‖هل هذا صحيح؟! ‖قيمته ٣٫١٤ تقريبا.",
])("sentences end at the bars of %s", (marked) => {
  for (const form of [marked, marked.replace(/ (?!‖)/g, "\u00A0")]) {
    const found = sentencesOf(form.replaceAll("‖", "")).map(({ text }) => text);
    expect(found).toEqual(form.split("‖").map((one) => one.trim()));
  }
});

test("a text's pieces are all of it", () => {
  fc.assert(fc.property(fc.string({ unit: "binary" }), (text) => piecesIn(text).join("") === text));
});

describe("names", () => {
  const ONE = [
    ["Heat engine", "heat-engine"],
    ["Wärme", nfd("WÄRME")],
    ["Straße", "Strasse"],
    ["Auflage", "Auf\u200Clage"],
    ["Чёрная дыра", "черная дыра"],
    ["Энтропи\u0301я", "энтропия"],
    ["データ", "ﾃﾞｰﾀ"],
    ["ガス", nfd("ガス")],
    ["コンピューター", "コンピュータ"],
    ["サーバー", "サーバ"],
    ["ニューラル・ネットワーク", "ニューラルネットワーク"],
    ["طَاقَة", "طاقة"],
    ["طاقـــة", "\u200Fطاقة"],
    ["إنتروبيا", "انتروبيا"],
    ["العِلْمُ", "العِلْمَ"],
  ];
  const TWO = [
    ["Co", "CO"],
    ["schon", "schön"],
    ["Bar", "Bär"],
    ["Körpermaße", "Körpermasse"],
    ["мой", "мои"],
    ["небо", "нёбо"],
    ["за\u0301мок", "замо\u0301к"],
    ["はら", "ばら"],
    ["ビル", "ビール"],
    ["ドラマ", "ドラマー"],
    ["عِلْم", "عَلَم"],
    ["إعلام", "أعلام"],
    ["كرة", "كره"],
    ["على", "علي"],
  ];
  const verdicts = (a: string, b: string) => [
    isSameName(a, b),
    isSameName(b, a),
    goesBy({ path: `${a}.md`, title: "", aliases: [] }, b),
    matchNames(namesOf(a, []), namesOf(b, []))?.kind === "same-name",
  ];
  test.each(ONE)("%s and %s are one", (a, b) => expect(verdicts(a, b)).not.toContain(false));
  test.each(TWO)("%s and %s are two", (a, b) => expect(verdicts(a, b)).not.toContain(true));

  test.each(["a, b", "熱、仕事", "طاقة، شغل"])("%s is two aliases or tags", (text) => {
    const lists = [aliasesOf({ aliases: text }), tagsOf({ tags: text })];
    expect(lists.map(({ length }) => length)).toEqual([2, 2]);
  });

  test("a pasted list loses its marks", () => {
    expect(splitList("1. Heat\n・熱\n２．仕事\n٣. طاقة")).toEqual(["Heat", "熱", "仕事", "طاقة"]);
  });

  test("columns line up in a terminal", () => {
    const rows = [
      ["heat", "1"],
      ["ねつ", "2"],
      ["عَمَلي", "3"],
    ];
    expect(inColumns(rows)).toEqual(rows.map((row) => row.join("  ")));
  });
});

test.each([
  ["private", "So #private.", "So #privateer."],
  ["persönlich", nfd("So #persönlich."), "So #personlich."],
  ["чёрное", "Так #черное.", "Так #чёрноеморе."],
  ["private", "これは#privateです。", "これは#privatesです。"],
  ["秘密", "---\ntags: 日記、秘密\n---\n", "#秘密鍵"],
  ["秘密", "#秘密です", "#秘密キー"],
  ["خاص", "---\ntags: يوميات،خاصّ\n---\n", "#خاصية"],
])("the tag %s withholds %j and not %j", (tag, marked, other) => {
  const isWithheld = (text: string) => isMarked("A.md", text, { tags: [tag], properties: [] });
  expect([marked, other].map(isWithheld)).toEqual([true, false]);
});

test("a first mention is linked in the form that its sentence gives it", async () => {
  const names =
    "Neural network,Neuronales Netz,Gleichung,Spiel,Kohl,Wärme,Нейронная сеть,Энтропия,Физика,Чёрная дыра,ニューラルネットワーク,コンピュータ,データ,ネット,الشبكة العصبية,طاقة,عِلْم";
  const vault = tempVault(Object.fromEntries(names.split(",").map((one) => [`${one}.md`, "…"])));
  const linking = (await openRazor(vault)).get(Linking);
  const expected = [
    "The [[Neural network|neural networks]] are no networked ones.",
    "Mit [[Neuronales Netz|neuronalen Netzen]] und [[Gleichung|Gleichungen]] ist es leicht.",
    "Der Spieler und die Kohle sind mit der Wärme-Übertragung da.",
    "Обучение [[Нейронная сеть|нейронных сетей]] снижает [[Энтропия|энтропию]].",
    "Этот физик изучал [[Чёрная дыра|черные дыры]], а не энтропия-метр.",
    "[[ニューラルネットワーク|ニューラル・ネットワーク]]は[[コンピュータ|コンピューター]]で動く。",
    "[[データ|ﾃﾞｰﾀ]]はネットワークとデータベースにある。",
    "تعمل [[الشبكة العصبية|بالشبكة العصبية]] [[طاقة|وَالطَّاقَةِ]].",
    "رفع العَلَم فوق بطاقة.",
    "Er sagt: „Die Wärme fließt.“[^1]",
  ];
  const linked: string[] = [];
  for (const text of expected.map((one) => one.replace(/\[\[.*?\||\]\]/g, "")))
    linked.push(applySplices(text, await linking.linksFor("New.md", text)));
  expect(linked).toEqual(expected);
});

test.each([
  ["Tin melts at 232 degrees.", "Does tin melt at all?", "Soft metal", "tin melts 232 degrees"],
  [
    "Zinn schmilzt bei 231,9 Grad.",
    "„Schmilzt das Zinn denn?“",
    "Weiches Metall",
    "zinn schmilzt 231,9 grad",
  ],
  [
    "スズは232度で溶ける。",
    "スズは本当に溶けるのか。",
    "ニューラルネットワーク",
    "スズ 232 度 溶ける",
  ],
  [
    "Олово плавится при 232 градусах.",
    "«Плавится ли олово вообще?»",
    "Мягкий металл",
    "олово плавится 232 градусах",
  ],
  ["ينصهر القصدير في ٢٣٢ درجة.", "هل ينصهر القصدير حقا؟", "معدن لين", "ينصهر القصدير ٢٣٢ درجة"],
])("%s is a claim, and a question or a label is none", (claim, question, label, keywords) => {
  expect(claimsOf(`${question} ${claim}\n\n${label}\n`).map(({ text }) => text)).toEqual([claim]);
  expect(keywordQuery(claim, " ")).toBe(keywords);
});

test.each([
  [
    "He calls it “free heat” in 1865, for short.",
    'calls it "free heat" in 1865.',
    "calls it free heat in 1866",
  ],
  [
    "Er nennt es „freie Wärme“, z. B. Clausius am 3. Mai.",
    nfd("nennt es »freie Wärme«."),
    "nennt es freie Warme",
  ],
  [
    "彼は「自由エネルギー」と１８６５年に呼んだ。",
    "『自由ｴﾈﾙｷﾞｰ』と1865年に。",
    "自由エネルキーと1865年に",
  ],
  [
    "Он назвал её «свободной теплотой» в 1865 г., т. е. давно.",
    'назвал ее "свободной теплотой".',
    "назвал ее свободнои теплотой",
  ],
  [
    "وَسَمَّاهَا «الحـرارة الحُرَّة» سنة ١٨٦٥\u200F في برلين.",
    'سماها "الحرارة الحرة" سنة 1865،',
    "سماها الحرارة الحرة سنة 1866",
  ],
])("%s is cited whole for a part of it, and not for other words", (sentence, quote, misquote) => {
  const find = (words: string) => wordingsOf(words).map(sentenceFinder(sentence)).find(Boolean);
  expect([find(quote), find(misquote)]).toEqual([sentence, undefined]);
});

describe("a reply", () => {
  const text = { type: "string", maxLength: 600 } as const;
  test.each([
    ["This measure is called “entropy.”", "This measure of disorder grows"],
    ["Dieses Maß nennt man „Entropie“.", "Dieses Maß der Unordnung wächst, weil"],
    ["この尺度を「エントロピー」と呼ぶ。", "この尺度は増え続けるが"],
    ["Эту меру называют «энтропией».", "Эта мера беспорядка растёт, потому что"],
    ["يسمى هذا المقياس «الإنتروبيا».", "يزداد هذا المقياس مع"],
  ])("may say %j, and not %j", (whole, cut) => {
    const flaws = (one: string) => flawsIn({ ...text, closed: "always" }, one).length;
    expect([whole, cut].map(flaws)).toEqual([0, 1]);
  });

  test.each([
    ["Recurrent neural networks", "The network learns weights from many labelled examples."],
    [
      "Rekurrente neuronale Netze",
      "Das Netz lernt seine Gewichte aus vielen markierten Beispielen.",
    ],
    ["リカレントニューラルネットワーク", "神経回路網は多数の正解付き事例から重みを学習する。"],
    ["Рекуррентные нейронные сети", "Сеть учит свои веса по многим размеченным примерам."],
    ["الشبكات العصبية المتكررة", "تتعلم الشبكة أوزانها من أمثلة كثيرة موسومة."],
  ])("may name %s twice, but not say a sentence twice", (name, sentence) => {
    const flaws = (one: string) => flawsIn({ type: "array", items: text }, [one, "x", one]).length;
    expect([name, sentence].map(flaws)).toEqual([0, 1]);
  });
});

describe.each([
  {
    said: "The dose of 1,500 mg raises the pulse for three days in Egypt.",
    same: [["1,500", "1500"]],
    other: [
      ["1,500", "1.500"],
      ["mg", "g"],
      ["three", "four"],
      ["raises", "never raises"],
      ["raises", "lowers"],
      ["Egypt", "Syria"],
    ],
  },
  {
    said: "Die Dosis von 1,500 mg erhöht den Puls für drei Tage und 2.000 Stunden in Ägypten.",
    same: [
      ["2.000", "2000"],
      ["Ägypten", nfd("Ägypten")],
    ],
    other: [
      ["1,500", "1500"],
      ["Stunden", "Minuten"],
      ["drei", "vier"],
      ["den Puls", "niemals den Puls"],
      ["erhöht", "senkt"],
      ["Ägypten", "Syrien"],
    ],
  },
  {
    said: "エジプトでは、1500ミリグラムの投与で脈拍が三日間増加した。",
    same: [
      ["1500", "１５００"],
      ["エジプト", "ｴｼﾞﾌﾟﾄ"],
    ],
    other: [
      ["1500", "150"],
      ["ミリグラム", "グラム"],
      ["三", "四"],
      ["した", "しなかった"],
      ["増加", "減少"],
      ["エジプト", "シリア"],
    ],
  },
  {
    said: "Доза 1,500 мг повышает пульс на три дня у 10 000 человек в Египте, причём надолго.",
    same: [
      ["10 000", "10000"],
      ["причём", "причем"],
    ],
    other: [
      ["1,500", "1500"],
      ["мг", "г"],
      ["три", "четыре"],
      ["повышает", "редко повышает"],
      ["повышает", "снижает"],
      ["Египте", "Сирии"],
    ],
  },
  {
    said: "بعد جرعة ١٥٠٠ ملغ يرتفع النبض ثلاثة أيام في مصر.",
    same: [
      ["١٥٠٠", "1500"],
      ["النبض", "النَّبْض"],
    ],
    other: [
      ["١٥٠٠", "١٥٠"],
      ["ملغ", "غ"],
      ["ثلاثة", "أربعة"],
      ["يرتفع", "لا يرتفع"],
      ["يرتفع", "ينخفض"],
      ["مصر", "تونس"],
    ],
  },
])("$said", ({ said, same, other }) => {
  const verdicts = (from: string, to: string) => {
    const after = said.replace(from, to);
    const hunks = hunksOf({ path: "A.md", before: `${said}\n`, after: `${after}\n` });
    const differs = differencesBetween(said, after, () => true);
    return { review: hunks.every(isSafe), merge: differs.length === 0 };
  };
  test.each(same)("is safe to review with %s as %s", (from, to) => {
    expect(verdicts(from, to).review).toBe(true);
  });
  test.each(other)("is another fact with %s as %s", (from, to) => {
    expect(verdicts(from, to)).toEqual({ review: false, merge: false });
  });
});

test("a merge doubts an Arabic sentence with another name", () => {
  const [one, other] = ["مصر", "تونس"].map((land) => `ظهر هذا الدواء أول مرة في ${land}.`);
  expect(differencesBetween(one, other, () => true)).toEqual(["wording"]);
});

test.each([
  ["The heat flows away fast.", "flows", "flowed"],
  ["Die Wärme fließt schnell ab.", "fließt", "floss"],
  ["Тепло быстро уходит прочь.", "уходит", "уходило"],
  ["تنتقل الحرارة بسرعة كبيرة.", "تنتقل", "انتقلت"],
])("the review of %s marks whole words", (before, word, other) => {
  const { removed, added } = wordDiff(before, before.replace(word, other));
  const marked = [...removed, ...added].filter(({ isChanged }) => isChanged);
  expect(marked.map(({ text }) => text)).toEqual([word, other]);
});

test.each([
  [
    "Osmosis",
    "osmosis",
    "Osmosis is the diffusion of water across a membrane towards the higher concentration.",
    "The movement of water through a membrane to the side with the higher concentration.",
    "It is the name of a band that was formed in the north and is known for its songs.",
  ],
  [
    "Osmose",
    "osmose",
    "Osmose ist die Diffusion von Wasser durch eine Membran zur höheren Konzentration.",
    "Die Bewegung von Wasser durch eine Membran zu der Seite mit der höheren Konzentration.",
    "Sie ist eine Band, die von Freunden gegründet wurde und durch eine Platte zur Legende wurde.",
  ],
  [
    "フィルター",
    "ﾌｨﾙﾀｰ",
    "フィルターは、液体を膜に通して固体の粒子を分離する装置である。",
    "膜を使って液体から固体の粒子を分離する装置。",
    "これは、北部で結成されて多くの歌で知られている楽団である。",
  ],
  [
    "Осмос",
    "О\u0301смос",
    "Осмос — это диффузия воды через мембрану в сторону большей концентрации.",
    "Движение воды через мембрану в сторону с большей концентрацией.",
    "Это группа, которая была основана в столице и известна в мире по песням.",
  ],
  [
    "التناضح",
    "تَناضُح",
    "التناضح هو انتشار الماء عبر الغشاء إلى التركيز الأعلى.",
    "حركة ماء عبر غشاء إلى جانب ذي تركيز أعلى.",
    "هو اسم فرقة تأسست في الشمال ووصلت إلى الشهرة بأغانيها.",
  ],
])("%s is a duplicate of %s in its own sense only", async (name, spelt, text, again, homonym) => {
  const beside = (other: string) => scanned({ [`a/${name}.md`]: text, [`b/${spelt}.md`]: other });
  const [grown, reworded, other] = await Promise.all(
    [`${text} ${again}`, again, homonym].map(beside),
  );
  expect([grown, reworded, other].map((index) => likelyIn(index).length)).toEqual([1, 0, 0]);
  expect(reworded.pairs()[0].score).toBeGreaterThan(other.pairs()[0]?.score ?? 0);
});

test.each(["John von Neumann measured N volts", "MIT 测得 N 米"])(
  "%s is not read as German",
  (text) => {
    expect(numbersIn(text.replace(" N ", " 1.500 "))).not.toEqual(
      numbersIn(text.replace(" N ", " 1500 ")),
    );
  },
);
