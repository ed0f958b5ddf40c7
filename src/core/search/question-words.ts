import { lazy } from "../ports/lazy";

/** Without those that are words of substance in another common language, such as `kim` and `come`. */
const SPACED = `whom whose did many much
  wer wen wem wessen wann wo wie warum wieso weshalb woher wohin womit wodurch wofür worauf woraus worin wovon wozu
  welche welcher welches welchen welchem viele
  qui que quoi quel quelle quels quelles quand où pourquoi combien
  qué quién quiénes cuál cuáles cuándo dónde cómo cuánto cuánta cuántos cuántas
  quem qual quais quando onde quanto quantos quantas quale quali quanti quante perché
  waar wanneer waarom welke hoe hoeveel cine când unde câte câți
  kto kiedy gdzie jak jaki jaka jakie który która które dlaczego ile
  hangi nedir neden nasıl nerede nereye kaç kimdir niçin gì nào nhiêu đâu apa siapa kapan mengapa bagaimana berapa
  кто кого кому кем что чего чему чем где куда откуда когда почему зачем как сколько
  какой какая какое какие какого каком какому каким каких какую какими каков какова каково каковы
  хто що коли чому скільки який яка які
  τι ποιος ποια ποιο ποιοι ποιες ποιον ποιου πότε πού πώς γιατί πόσο πόσα πόσοι πόσες
  ما ماذا متى أين كيف لماذا كم هل أي מה מי מתי איפה למה איך כמה איזה
  क्या कौन कब कहाँ कहां क्यों कैसे किस किसने किसे कितना कितने कितनी`;

const UNSPACED = `为什么 為什麼 什么时候 什麼時候 什么 什麼 怎么样 怎么 怎麼 怎样 怎樣 如何 多少 哪里 哪裡 哪些 哪个 哪個 哪 谁 誰
  なぜ どこ どの どんな 무엇 누구 언제 어디 어떻게 어떤
  อะไร ใคร ที่ไหน เมื่อไหร่ เมื่อไร เมื่อใด ทำไม อย่างไร เท่าไหร่ เท่าไร เท่าใด`;

const spaced = lazy(() => new Set(SPACED.split(/\s+/)));
const unspaced = lazy(() => new RegExp(UNSPACED.split(/\s+/).join("|"), "g"));

/** Words that ask are rare in notes, so they would pass for telling ones. */
export const withoutQuestionWords = (query: string): string =>
  query
    .normalize("NFC")
    .replace(unspaced(), " ")
    .replace(/[\p{L}\p{M}]+/gu, (word) => (spaced().has(word.toLowerCase()) ? " " : word));
