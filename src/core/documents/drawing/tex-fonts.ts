// TeX's fonts often come without a map, but their codes are fixed. Each table has the signs from code 0 on.

/** The text fonts' first codes, and those after `z`. */
const OLD_TEXT = { low: "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ", high: "–—˝˜¨" };
const DIGITS = "0123456789";
const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SMALL = "abcdefghijklmnopqrstuvwxyz";

const TEXT = `${OLD_TEXT.low}�!”#$%&’()*+,-./${DIGITS}:;¡=¿?@${CAPITALS}[“]ˆ˙‘${SMALL}${OLD_TEXT.high}`;
const TYPEWRITER = `${"�".repeat(32)} !"#$%&'()*+,-./${DIGITS}:;<=>?@${CAPITALS}[\\]^_\`${SMALL}{|}~`;
const ITALIC = `ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁��▷◁${DIGITS}.,</>⋆∂${CAPITALS}♭♮♯⌣⌢ℓ${SMALL}ıȷ℘\u20D7�`;
const SYMBOLS = `−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯◦•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥ℵ${CAPITALS}∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠`;
/** Of the pieces of a very tall bracket, the top stands for the whole. */
const BUILT = `()[]${"\u200B".repeat(4)}{}${"\u200B".repeat(10)}`;
const TALL = `()[]⌊⌋⌈⌉{}⟨⟩∣∥/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\${BUILT}⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√`;
const AMS = `���□■${"�".repeat(49)}⩽${"�".repeat(7)}⩾`;
const BLACKBOARD = `${"�".repeat(63)}∅�${CAPITALS}`;

/** A font that is drawn from bitmaps has no name. These are the codes that its old and new encodings do not dispute. */
export const BITMAP_TEXT = `${"�".repeat(11)}ﬀﬁﬂﬃﬄ“”„«»–—����ﬀﬁﬂﬃﬄ !"#$%&’()*+,-./${DIGITS}:;<=>?@${CAPITALS}[\\]^_‘${SMALL}{|}~-${"�".repeat(8)}•${"�".repeat(55)}ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ�ØÙÚÛÜÝÞ�àáâãäåæçèéêëìíîïðñòóôõö�øùúûüýþß`;

export interface TexFont {
  readonly name: RegExp;
  readonly signs: string;
  /** It has no signs of Latin-1 but those of its table, whatever a map says. */
  readonly isMath?: boolean;
  readonly hangs?: boolean;
}

const FONTS: readonly TexFont[] = [
  { name: /^(?:CMEX|LMMathExtension)/i, signs: TALL, isMath: true, hangs: true },
  { name: /^(?:CMB?SY|LMMathSymbols)/i, signs: SYMBOLS, isMath: true },
  { name: /^(?:CMMI|LMMathItalic)/i, signs: ITALIC, isMath: true },
  { name: /^MSAM/i, signs: AMS, isMath: true },
  { name: /^MSBM/i, signs: BLACKBOARD, isMath: true },
  { name: /^CM(?:SL|I)?TT\d/i, signs: TYPEWRITER },
  { name: /^CM(?:R|B|BX|TI|SL|SS|CSC)[A-Z]*\d/i, signs: TEXT },
  // Parts of arrows and lines.
  { name: /^(?:XY[A-Z]+|LINEW?|LCIRCLEW?)(?:\d|-Medium)/i, signs: "", isMath: true },
];

export const texFontNamed = (name: string): TexFont | undefined =>
  FONTS.find((font) => font.name.test(name));
