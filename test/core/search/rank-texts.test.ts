import { expect, test } from "vitest";
import { textRanker } from "../../../src/core/search/rank-texts";

/** A query, and the one text that it should find. Most spell or inflect their words differently. */
const PAIRS = [
  ["oxidizing agents", "An agent that oxidized the metal."],
  ["fotosynthesis", "Photosynthesis feeds the plant."],
  ["Kraftwerk", "Das Wasserkraftwerk steht an der Straße."],
  ["canciones", "Escribió una CANCIÓN."],
  ["istanbul kitaplari", "İSTANBUL'daki kitaplarımız"],
  ["ΘΑΛΑΣΣΑ", "Το νερό της θάλασσας είναι αλμυρό."],
  ["ёлками", "Зеленая елка стоит в лесу."],
  ["مدرسة", "ذَهَبَ الطُّلَّابُ إِلَى الْمَدْرَسَةِ"],
  ["معلم", "تحدثت مع والمعلمين"],
  ["ספר", "קראתי את הַסֵּפֶר"],
  ["लड़कों", "एक लड़का खेल रहा है।"],
  ["Viet Nam", "Hà Nội là thủ đô của Việt Nam.".normalize("NFD")],
  ["什么是熵？", "孤立系统的熵永不减少。"],
  ["量子", "量子力学描述微观世界。"],
  ["ｺﾝﾋﾟｭｰﾀ", "コンピューターを使う。"],
  ["물은", "물이 끓는다."],
  ["ช้าง", "ช้างเป็นสัตว์ขนาดใหญ่"],
  ["งู", "เขากลัวงูมาก"],
  ["1984", "نشرت عام ١٩٨٤"],
  ["to be or not to be", "To be, or not to be."],
  ["hyphenation", "Soft hy\u00ADphen\u00ADation."],
];
const OTHERS = [
  "孩子在玩。",
  "It is not to my taste.",
  "[A link](https://example.org/hyphenation)",
];

test.each(PAIRS)("%s finds its text and no other", (query, text) => {
  const texts = [...PAIRS.map(([, one]) => one), ...OTHERS];
  const scores = textRanker(texts)(query);
  expect(texts.filter((_, place) => scores[place] > 0)).toEqual([text]);
});

test.each([
  ["a phrase", "machine learning", "Learning a machine by heart", "Machine learning by a heart"],
  ["a rare word", "cell ribosome", "The cell divides.", "The ribosome divides."],
  ["the very word", "reinforcement", "Enforcement works.", "Reinforcement works."],
  ["the very tone", "bạn", "Tôi bán hàng", "Tôi bạn hàng"],
])("%s counts for more", (_, query, worse, better) => {
  const [low, high] = textRanker([worse, better, "A cell wall.", "A cell dies."])(query);
  expect(low).toBeGreaterThan(0);
  expect(high).toBeGreaterThan(low);
});

test("nothing to rank, and nothing asked, give no score", () => {
  expect(textRanker([])("heat")).toEqual([]);
  for (const query of ["", " ?! ", "\uD83D"])
    expect(textRanker(["", "Heat."])(query)).toEqual([0, 0]);
});

test("a whole text can be the query", () => {
  const long = Array.from({ length: 3000 }, (_, n) => `word${n}`).join(" ");
  expect(textRanker(["word7", "other"])(long).map(Math.sign)).toEqual([1, 0]);
});
