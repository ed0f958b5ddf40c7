// The forms that a name takes in a sentence, read backwards: from a word to the names that it may stand for.
// Most that come out are no words, and match nothing.

const GERMAN_WORD =
  /(?:^|\P{L})(?:der|das|und|ist|sind|wird|nicht|eine?[mnr]?|mit|für|von|etwa|beträgt)(?= )/giu;
const ENGLISH_WORD = /\b(?:the|and|is|are|of|with|for)(?= )/gi;

/** German shares its letters with English, so its small words must tell. "von" and "MIT" alone may be names. */
export function readsAsGerman(text: string): boolean {
  const words = text.match(GERMAN_WORD) ?? [];
  const areNames = words.every((word) => /(?:von|mit)$/i.test(word));
  return !areNames && words.length > (text.match(ENGLISH_WORD)?.length ?? 0);
}

/** Endings in a sentence, and those that the name may have in their place. */
type Declension = readonly (readonly [RegExp, readonly string[]])[];

/** No form without an ending leads to a name with one: a физик is no физика. */
const RUSSIAN_NOUN: Declension = [
  [/(?:[ыиеу]|ой|ам|ами|ах)$/, ["а"]],
  [/(?:[иеюй]|ей|ям|ями|ях)$/, ["я", "е"]],
  [/(?:[ауе]|ом|ам|ами|ах)$/, ["о"]],
  [/(?:[яюе]|ем)$/, ["е", "й", "ь"]],
  [/(?:и|ью|е[йв]|ям|ями|ях)$/, ["ь", "й", "и"]],
  [/(?:[ауеыи]|[ое]м|ов|ей|ам|ами|ах)$/, ["", "ы"]],
];
const RUSSIAN_ADJECTIVE: Declension = [
  [/(?:ого|ому|ом|ы[ехм]|ыми|ой|ую)$/, ["ый", "ий", "ой", "ая", "ое", "ые", "ие"]],
  [/(?:его|ему|ем|и[ехм]|ими|ей|юю)$/, ["ий", "ая", "яя", "ое", "ее", "ие"]],
];
/** Not -er, which makes a Spieler of a Spiel. */
const GERMAN_NOUN: Declension = [
  [/(?:e|en)$/, [""]],
  [/n$/, [""]],
];
const GERMAN_ADJECTIVE: Declension = [[/e[mnr]?$/, ["e", "er"]]];

/** With a shorter stem, an ending often makes another word: ген and геном. */
const LEAST_STEM = 4;

function declined(word: string, declension: Declension): string[] {
  return declension.flatMap(([ending, bases]) => {
    const stem = word.replace(ending, "");
    const fits = (base: string): boolean => stem.length + Math.min(base.length, 1) >= LEAST_STEM;
    return stem === word ? [] : bases.filter(fits).map((base) => stem + base);
  });
}

/** "And", "so", "by", "as" and "for", where the article after them shows that they are no part of the word. */
const ARABIC_PREFIX = /^(?:[وف]?[بك]?ال|[وف]?لل)(?:ال)?(?=.{3})/;

/** What a word may stand for at the end of a name, and before that. */
export type Bases = Readonly<{ last: readonly string[]; earlier: readonly string[] }>;

/** `key` is the word in lower case, plainly spelt and without a plural s. Undefined if it stands only for itself. */
export function basesOf(key: string, word: string, isGerman: boolean): Bases | undefined {
  if (/^[а-я]/.test(key)) {
    // Физика and графика are not taken for forms of физик and график.
    const nouns = declined(key, RUSSIAN_NOUN).filter(
      (base) => !/ик$/.test(base) || key !== `${base}а`,
    );
    return { last: nouns, earlier: [...nouns, ...declined(key, RUSSIAN_ADJECTIVE)] };
  }
  if (ARABIC_PREFIX.test(key)) {
    const bare = [key.replace(ARABIC_PREFIX, "")];
    return { last: bare, earlier: bare };
  }
  if (!isGerman) return undefined;
  const nouns = /^\p{Lu}/u.test(word) ? declined(key, GERMAN_NOUN) : [];
  return { last: nouns, earlier: declined(key, GERMAN_ADJECTIVE) };
}
