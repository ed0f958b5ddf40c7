import type { PdfJsFont, PdfJsGlyph } from "../../ports/pdf-js";
import { UNREAD } from "../../ports/unread";
import { plainCharacters, RIGHT_TO_LEFT } from "../layout/characters";
import { BITMAP_TEXT, texFontNamed, type TexFont } from "./tex-fonts";

/** In glyphs. What is shown in shorter pieces may be the letters of a formula. */
const SHORTEST_PROSE = 8;
/** So many letters of prose, of so many kinds, tell whether a font spells words. */
const TELLING = { letters: 150, kinds: 14 };
/** A language in Latin letters has about 0.4, and a program about a third. Welsh has w among them. */
const FEWEST_VOWELS = 0.25;
const MOST_REMEMBERED = 200;
/** A protein is written with these letters, and has few vowels. */
const SEQUENCE = /[AC-IK-NP-TVWY]{10,}/g;
/** No text has a code below this, and a font that numbers its glyphs as they come begins there. */
const FIRST_TEXT_CODE = 11;
/** What word processors take from Wingdings for a list. */
const BULLETS = [0x6c, 0x6e, 0x71, 0x76, 0xa7, 0xd8];

/** No proportional font has one of each at the same width. Its figures may all be alike. */
const [NARROW, WIDE] = [/^[fijlrtI.,:;()[\]]$/, /^[\dabdeghmnopquwA-HK-Z]$/];

/** With more glyphs for one Latin letter or sign, a map is false. A font's figures come in up to so many forms. */
const MOST_FORMS = 6;
/** What fonts of signs cannot draw. A map that says so gives the key on which the sign lies. */
const LACKING: readonly (readonly [font: RegExp, text: RegExp])[] = [
  [/^Symbol(?:MT)?(?:$|[,-])/i, /[A-Za-z"$'@\\^`~]|(?![¬®©°±µ×÷·])[¡-ÿ]/],
  [/^(?:W(?:ing|eb)dings|(?:ITC)?ZapfDingbats|MT-? ?Extra)/i, /[!-ÿ\uF021-\uF0FF]/],
];
/** Publishers' fonts. Those that spell no word have signs on the keys of letters and figures, such as ° on 1. */
const OF_PUBLISHERS = /^Adv|Math(?:ematical)?-?Pi/;
const SIGN_NAME =
  /^(?:alpha|beta|gamma|delta|epsilon|theta|lambda|mu|pi|rho|sigma|tau|phi|chi|omega|(?:plus)?minus|plus|multiply|(?:less|greater|not|approx)?equal|less|greater|degree|infinity)$/i;

const NAMED = {
  names: "zero one two three four five six seven eight nine quotesingle grave",
  signs: "0123456789'`",
};

/** pdf.js does not know the names of variants and ligatures, such as `one.oldstyle` and `T_h`. */
function signNamed(name: string): string | undefined {
  const [base = ""] = name.split(".");
  if (/^[a-z](?:_[a-z])*$/i.test(base)) return base.replaceAll("_", "");
  return NAMED.signs[NAMED.names.split(" ").indexOf(base)];
}

/** Says which letters one font draws, or that it is not known. A map may be missing, partial or wrong. */
export class FontReader {
  /** Whether it has shown a letter of a right-to-left script. */
  hasRunBackward = false;

  private readonly tex: TexFont | undefined;
  private readonly lacks: RegExp | undefined;
  private mayBeSigns: boolean;
  /** The codes that its map gives each text for. */
  private readonly forms = new Map<string, Set<number>>();
  private readonly texts = new Map<string, string>();
  /** The first texts that count in `prose`, so that they count once. */
  private readonly judged = new Set<string>();
  private readonly prose = { letters: 0, vowels: 0, kinds: new Set<string>() };
  private readonly unmapped = { all: 0, plain: 0, small: 0, lowest: Infinity };
  private readonly widths = { least: Infinity, most: 0, hasNarrow: false, hasWide: false };

  /** Below 0 where a font of TeX's has had its glyphs numbered anew, so that its table does not hold. */
  private agreement = 0;

  constructor(
    readonly id: string,
    readonly font: PdfJsFont,
  ) {
    const name = (font.name ?? "").replace(/^[A-Z]{6}\+/, "");
    this.tex = texFontNamed(name);
    this.lacks = LACKING.find(([named]) => named.test(name))?.[1];
    this.mayBeSigns = OF_PUBLISHERS.test(name);
  }

  /** Whether its signs hang from their place, and do not stand on it. */
  get hangs(): boolean {
    return this.tex?.hangs ?? false;
  }

  /** Whether all that it has shown is of one width, as on a typewriter. A bitmap's widths are rounded. */
  get isFixedWidth(): boolean {
    const { least, most, hasNarrow, hasWide } = this.widths;
    return hasNarrow && hasWide && most < 1.05 * least;
  }

  /** Give it all that a page shows in this font before asking for the page's text. */
  learn(shown: readonly PdfJsGlyph[]): void {
    const { prose, unmapped, widths } = this;
    for (const glyph of shown) {
      const { unicode, width, originalCharCode: code } = glyph;
      if (width > 0 && unicode > " ") {
        widths.least = Math.min(widths.least, width);
        widths.most = Math.max(widths.most, width);
        widths.hasNarrow ||= NARROW.test(unicode);
        widths.hasWide ||= WIDE.test(unicode);
      }
      if (this.tex) {
        const { signs } = this.tex;
        if (this.isMapped(glyph) && !this.isMisread(glyph, this.tex))
          this.agreement += signs[code] === unicode ? 1 : -Number(signs.includes(unicode));
        continue;
      }
      const forms = this.forms.get(unicode) ?? new Set();
      if (forms.size === 0) this.hasRunBackward ||= RIGHT_TO_LEFT.test(unicode);
      this.forms.set(unicode, forms.add(code));
      if (!this.isMapped(glyph)) {
        unmapped.all++;
        unmapped.plain += Number(/[\w .,()*=$'"-]/.test(unicode) || BITMAP_TEXT[code] === "•");
        unmapped.small += Number(/[a-z]/.test(unicode));
        unmapped.lowest = Math.min(unmapped.lowest, code);
      }
    }
    this.mayBeSigns &&= !/[a-z]{3}/i.test(shown.map(({ unicode }) => unicode).join(""));
    if (this.tex || shown.length < SHORTEST_PROSE) return;
    const text = shown.map(({ unicode }) => unicode).join("");
    // A name such as "dvipdfmx" may be most of what a font shows.
    if (this.judged.has(text)) return;
    if (this.judged.size < MOST_REMEMBERED) this.judged.add(text);
    for (const letter of text.replace(SEQUENCE, "").match(/\p{sc=Latin}/gu) ?? []) {
      prose.letters++;
      prose.vowels += Number(/[aeiouwyAEIOUY]|[^a-zA-Z]/.test(letter));
      prose.kinds.add(letter.toLowerCase());
    }
  }

  textOf(glyph: PdfJsGlyph): string {
    if (this.spellsWords() === false) return UNREAD;
    if (this.mayBeSigns && /(?![°±×÷])[!-ÿ]/.test(glyph.unicode)) return UNREAD;
    const code = glyph.originalCharCode;
    const variant = this.font.differences?.[code];
    const named = variant && !this.isMapped(glyph) && signNamed(variant);
    if (named) return named;
    if (!this.tex && !this.isMapped(glyph) && !this.hasLettersForCodes())
      return this.bulletAt(code) ?? (glyph.isSpace ? " " : UNREAD);
    if (glyph.unicode < "\u0100" && (this.forms.get(glyph.unicode)?.size ?? 0) > MOST_FORMS)
      return UNREAD;
    const key = `${code} ${glyph.unicode}`;
    let text = this.texts.get(key);
    if (text === undefined) this.texts.set(key, (text = plainCharacters(this.signOf(glyph))));
    return text;
  }

  /** TeX names a bitmap's glyph by its code, as a132, which Ghostscript takes for the name of a dingbat. */
  private isMapped({ originalCharCode: code, unicode }: PdfJsGlyph): boolean {
    const { toUnicode, isType3Font, differences } = this.font;
    if (isType3Font && differences?.[code] === `a${code}` && unicode >= "\u2190") return false;
    // The map is private to pdf.js. Without it, only a letter that equals its code is in doubt.
    return Boolean(toUnicode?._map?.[code]) || unicode !== String.fromCharCode(code);
  }

  private bulletAt(code: number): string | undefined {
    return /wingdings/i.test(this.font.name ?? "") && BULLETS.includes(code & 0xff)
      ? "•"
      : undefined;
  }

  /** A map may give a glyph's code for its sign. Versions of Ghostscript give half of a sign's number, or look it up twice. */
  private isMisread({ unicode, originalCharCode: code }: PdfJsGlyph, tex: TexFont): boolean {
    const { signs, isMath, hangs } = tex;
    if (plainCharacters(unicode) === UNREAD) return true;
    if (!isMath || unicode === signs[code]) return false;
    if (unicode === signs[signs.charCodeAt(code)]) return true;
    if (hangs && (code >= signs.length || /\p{M}/u.test(unicode))) return true;
    const isOtherLetter =
      /^[a-z]$/i.test(unicode) && (this.font.differences?.[code] ?? unicode) !== unicode;
    return isOtherLetter || (unicode < "\u0100" && unicode !== "µ" && !signs.includes(unicode));
  }

  /** Whether the font's name or the glyph's says otherwise than the map. A bitmap's names mean nothing. */
  private isContradicted({ unicode, originalCharCode: code }: PdfJsGlyph): boolean {
    if (this.lacks?.test(unicode)) return true;
    const name = this.font.differences?.[code];
    if (!name || this.font.isType3Font || !/^[a-z\d]+$/i.test(unicode)) return false;
    const named = signNamed(name) ?? unicode;
    return SIGN_NAME.test(name) || named.toLowerCase() !== unicode.toLowerCase();
  }

  private signOf(glyph: PdfJsGlyph): string {
    const [{ tex }, { unicode, originalCharCode: code }] = [this, glyph];
    if (!tex && this.isContradicted(glyph)) return this.bulletAt(unicode.charCodeAt(0)) ?? UNREAD;
    if (this.isMapped(glyph) && !(tex && this.isMisread(glyph, tex)))
      return unicode.trim() || unicode;
    if (tex) return (this.agreement >= 0 && tex.signs[code]) || UNREAD;
    if (this.font.isType3Font) return BITMAP_TEXT[code] ?? UNREAD;
    return code >= 0x20 && code < 0x7f ? unicode : UNREAD;
  }

  /** Undefined until it has shown enough. */
  private spellsWords(): boolean | undefined {
    const { letters, vowels, kinds } = this.prose;
    if (letters < TELLING.letters || kinds.size < TELLING.kinds) return undefined;
    // With room for chance.
    return vowels > FEWEST_VOWELS * letters - 0.4 * Math.sqrt(letters);
  }

  /** Whether its codes, taken as ASCII, read as text. TeX makes a bitmap font for each size, even for one digit. */
  private hasLettersForCodes(): boolean {
    const { all, plain, small, lowest } = this.unmapped;
    if (lowest < FIRST_TEXT_CODE || plain < 0.7 * all) return false;
    return this.font.isType3Font === true || (this.spellsWords() === true && 2 * small > all);
  }
}
