// The words that carry a fact in German, Russian, Arabic and Japanese, as `facts.ts` has them for English
// and Chinese. All are in lower case and in their `plainSpelling`.

/** Whole words after a number, each with the one spelling that its forms share. */
export const UNITS = [
  "prozent|grad|(?:kilo|zenti|milli)?(?:gramm|meter|liter)|tonne|sekunde|minute|stunde|tag|woche|monat|jahr|million|milliarde|mio|mrd",
  "мк?г|кг|м?л|[кмс]?м|г|ч|мин|сек|[кмг]?(?:вт|гц|дж|па|б)|процент|градус|(?:кило|милли)?(?:грамм|метр|литр)|тонн|секунд|минут|час|дн|день|недел|месяц|год|лет|тыс|млн|млрд|тысяч|миллион|миллиард",
  "[مك]?غ|مل[غم]?|كم|سم|متر|غرام|لتر|ثاني|دقيق|دقائق|ساع|يوم|ايام|اسبوع|اسابيع|شهر|اشهر|سن|عام|اعوام|الف|الاف|مليون|ملايين|مليار",
].join("|");
export const UNIT_ENDINGS = "e|e?n|[аеуыиья]|о[вм]|ей|а[мх]|[ةا]|و?ات";
export const JAPANESE_UNITS =
  "時間|週間|[かヶカ]月|[分日億倍円]|(?:キロ|ミリ|センチ)?(?:グラム|メートル|リットル)|キロ|パーセント";

/** "One" is left out, as in English. */
export const NUMBER_WORDS = [
  "(?:zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|zwölf|hundert|tausend)(?:mal|fach)?|(?:zwan|vier|fünf|sech|sieb|acht|neun)zig|dreißig|hälfte|doppelt|(?:stünd|täg|wöchent|monat|jähr)lich",
  "дв[ае]|двух|три|трех|четыре|четырех|(?:пят|шест|девят|десят|\\p{L}+дцат)[ьи]|семь|восемь|сорок|сто|вдвое|втрое|дважды|трижды|половин[аыу]|еже(?:час|днев|недель|месяч|год)но",
  "اثن[ات]?[اي]?ن|(?:ثلاث|اربع|خمس|ست|سبع|ثماني?|تسع|عشر)(?:ة|[وي]ن)?|مائة|مئة|نصف|مرتين|يوميا|اسبوعيا|شهريا|سنويا",
].join("|");

export const NEGATIONS = [
  "nichts?|kein\\p{L}*|nie(?:mals|mand\\p{L}*)?|nirgend\\p{L}+|weder|ohne|kaum|selten|außer",
  "не|ни|нет|без|нельзя|никогда|никто|ничто|ничего|никак\\p{L}*|редко|кроме",
  "[وف]?(?:لا|لم|لن|ليس(?:ت|وا)?|ب?غير|ب?دون|بلا|ب?عدم)",
].join("|");
/** Japanese denies by an ending. */
export const NEGATIVE_ENDINGS = "な(?:い|く|かっ|けれ)|ません|[ぁ-ん]ず(?=[、にと。]|$)";
/** "Few", "dangerous", "must", "first" and "future". */
export const NO_NEGATIONS =
  "[少危]な|なければな(?:らない|りません)|[、。]まず|^まず|未来(?=[ぁ-ん、])";

export const NEGATIVE_PREFIXES = "не|бе[зс]|анти";

export const OPPOSITES = [
  "steig sink,steig fäll,steig fall,erhöh senk,erhöh verringer,hoch niedrig,hoh niedrig,höh niedrig,mehr weniger,größ klein,groß klein,schnell langsam,wahr falsch,richtig falsch,immer manchmal,alle einige,zunimm abnimm,oberhalb unterhalb,bevor nachdem,sicher gefähr",
  "увелич уменьш,повыш сниж,повыш пониж,раст пада,возраст убыва,выше ниже,высок низк,больш меньш,более менее,быстр медлен,положит отрицат,истин ложн,всегда иногда,максим миним,прежде после",
  "يزداد ينقص,تزداد تنقص,يزيد يقل,تزيد تقل,يزداد يقل,تزداد تقل,يرتفع ينخفض,ترتفع تنخفض,اكثر اقل,اكبر اصغر,اعلي ادني,اعلى ادنى,قبل بعد,موجب سالب,صحيح خاطئ,دائما احيانا",
  "増 減,上 下,前 後,速 遅,真 偽,正 誤,長 短,強 弱",
].join(",");
