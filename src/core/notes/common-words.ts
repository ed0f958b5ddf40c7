import type { LanguageTag } from "../ports/language-tag";
import { lazy } from "../ports/lazy";

/**
 * The commonest small words of languages that share a script. Unlike runs of letters, which
 * libraries go by, they are not misled by a note that is full of Latin terms, names or code.
 */
const COMMON_WORDS: Readonly<Record<LanguageTag, string>> = {
  en: "the of and to a in is that for it as with was on by an are be this or from which at its not how what has can between into each",
  de: "der die das und in von zu den mit ist ein eine einer eines einem einen des dem sich auf für nicht als auch wird werden aus bei durch wie sie es im zur zum oder wurde man was",
  nl: "de het een van en in is dat op te voor met zijn die niet aan door als ook wordt worden bij uit naar of om hoe wat",
  fr: "le la les de des du un une et en est que qui dans pour par sur au aux ce se pas avec son sont ou il elle d l qu",
  es: "el la los las de del un una y en es que se por para con al su sus como más no lo entre o son qué cómo",
  pt: "o a os as de do da dos das um uma e em é que se por para com no na ao seu sua como mais não entre ou são",
  it: "il lo la gli le di del della dei delle un una e è in che si per con da al alla nel nella come più non tra sono l dell",
  ro: "și în de la un o este cu pe care din că nu se pentru sau al ale prin mai sunt unui unei",
  sv: "och i att det som en ett är av för på med den till inte om har från kan eller vid genom hur",
  da: "og i at det som en et er af for på med den til ikke om har fra kan eller ved gennem hvordan bliver mellem der",
  nb: "og i at å det som en et er av for på med den til ikke om har fra kan eller ved gjennom hvordan blir mellom",
  fi: "ja on ei se että joka jossa jonka oli ovat tai kun myös sen kuin mutta sekä voi mukaan kanssa eli jota",
  pl: "i w z na się nie do jest że to od przez dla jak oraz lub są który która które po przy czy jego",
  cs: "a v se na je že z s do o k pro jako který která které nebo jsou při také podle ve ze mezi",
  hu: "a az és egy hogy nem is van vagy amely ami mint meg csak ez azt között szerint által során",
  tr: "ve bir bu için ile da de olarak olan veya gibi daha çok en her göre kadar ise arasında nasıl",
  id: "yang dan di dengan untuk dari dalam ini itu adalah pada tidak atau oleh ke sebagai dapat suatu secara",
  vi: "và của là các một có trong được cho không với những để này khi từ về theo",
  ru: "и в не на что с по как это из к от для или при его также является который которая которые был между",
  uk: "і в у не на що з та як це із до від для або при його також є який яка які був між",
  bg: "и в не на че с по като това от за или при е се да са който която които във между",
  ar: "في من على إلى أن عن التي الذي هو هي مع هذا هذه أو بين كان ما لا",
  fa: "و در به از که این را با است برای آن یک می های یا شود بر",
  ur: "کے کی میں ہے اور سے کا کو ہیں یہ ایک پر کہ جو",
  hi: "के है में की और से का को एक हैं यह पर कि जो",
  mr: "आहे आणि या हे व एक आहेत ही हा मध्ये करून किंवा",
};

const vocabularies = lazy(() =>
  Object.entries(COMMON_WORDS).map(([tag, words]) => [tag, new Set(words.split(" "))] as const),
);

/** For each of those languages, how many of its common words are among these. Each counts once. */
export const commonWordCounts = (words: ReadonlySet<string>): Map<LanguageTag, number> =>
  new Map(
    vocabularies().map(([tag, common]) => [
      tag,
      // A lone Latin letter is as often a variable.
      [...common].reduce(
        (sum, one) => sum + (words.has(one) ? (/^[a-z]$/.test(one) ? 0.5 : 1) : 0),
        0,
      ),
    ]),
  );
