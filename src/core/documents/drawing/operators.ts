// Follows a page's operators, to learn where each glyph and line is drawn.
import type { Steps } from "../../ports/pacer";
import type { PdfJsGlyph, PdfJsOperators } from "../../ports/pdf-js";
import { mirrored } from "../layout/characters";
import type { FontReader } from "./fonts";
import { matrixOf, moved, pointIn, UNMOVED, within, type Matrix } from "./matrix";
import { linesOf, outlinesOf, wholeLinesOf, type DrawnLine } from "./paths";

/** In points of the page's space, whose origin is at the bottom left. */
export interface DrawnGlyph {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  /** The way in which its text runs, in quarter turns. */
  readonly angle: number;
  readonly advance: number;
  readonly size: number;
  readonly font: FontReader;
}

export interface PdfPage {
  /** Left, bottom, right, top. */
  readonly box: readonly number[];
  readonly glyphs: readonly DrawnGlyph[];
  readonly lines: readonly DrawnLine[];
  /** It is largely a picture, and it has none of the hidden text that recognition adds. */
  readonly isScan: boolean;
}

/** pdf.js's numbers for them, which it never changes. */
const OP = {
  ...{ setGState: 9, save: 10, restore: 11, transform: 12, beginText: 31, setFont: 37 },
  ...{ moveText: 40, setLeadingMoveText: 41, setTextMatrix: 42, nextLine: 43, showText: 44 },
  ...{ beginMarked: 70, endMarked: 71, beginForm: 74, endForm: 75 },
  ...{ solidImageMask: 90, constructPath: 91 },
} as const;
const PAINTS = { first: 20, lastStroked: 21, last: 27 };
const SETTINGS: Readonly<Record<number, keyof TextSettings>> = {
  ...{ 33: "letterSpace", 34: "wordSpace", 35: "percentWide" },
  ...{ 36: "leading", 38: "mode", 39: "rise" },
};
const HIDDEN = 3;
/** Of a page's area. A scan may have been put within margins. */
const SCAN_SHARE = 0.4;
/** With more, a page is a drawing. */
const MOST_LINES = 10_000;
/** In operators or glyphs. */
const TO_A_STEP = 200;
/** What a picture fills, by two of its corners. */
const UNIT_SQUARE = [0, 1].map((at) => [at, at] as const);

type TextSettings = typeof DEFAULTS;
const DEFAULTS = { letterSpace: 0, wordSpace: 0, percentWide: 100, leading: 0, mode: 0, rise: 0 };

type State = TextSettings & { space: Matrix; font?: FontReader; fontSize: number };
type Shown = readonly (PdfJsGlyph | number | null)[];
type Unspelt = Omit<DrawnGlyph, "text"> & Readonly<{ glyph: PdfJsGlyph }>;

const isGlyph = (part: Shown[number]): part is PdfJsGlyph => typeof part === "object" && !!part;

function fontSetBy(op: number, args: readonly unknown[] | null = []): [string, number] | undefined {
  if (op === OP.setFont) return args as [string, number];
  const entries = op === OP.setGState ? (args?.[0] as [string, [string, number]][]) : [];
  return entries.find(([key]) => key === "Font")?.[1];
}

export const fontIdsIn = ({ fnArray, argsArray }: PdfJsOperators): Set<string> =>
  new Set(fnArray.flatMap((op, at) => fontSetBy(op, argsArray[at])?.[0] ?? []));

/** Adds the glyphs to `placed`, and gives the place after them. */
function show(shown: Shown, state: State, place: Matrix, placed: Unspelt[]): Matrix {
  const { font, fontSize, letterSpace, wordSpace, rise } = state;
  if (!font) return place;
  font.learn(shown.filter(isGlyph));
  const { vertical, isType3Font, fontMatrix, bbox } = font.font;
  const unit = fontMatrix?.[0] ?? 0.001;
  // A bitmap font may count in dots, so that only its box tells its size.
  const em =
    (isType3Font && unit > 0.1 && Math.abs(((bbox?.[3] ?? 0) - (bbox?.[1] ?? 0)) * unit)) || 1;
  const [alongX, alongY] = vertical ? [0, -1] : [state.percentWide / 100, 0];
  const onPage = within(state.space, place);
  const [a, b, c, d] = onPage;
  const [dx, dy] = [a * alongX + c * alongY, b * alongX + d * alongY];
  const sign = Math.sign(fontSize);
  const angle = (2 * Math.atan2(sign * dy, sign * dx)) / Math.PI;
  const size = Math.abs((fontSize * em * (a * d - b * c)) / Math.hypot(a, b));
  let offset = 0;
  for (const glyph of shown) {
    if (!isGlyph(glyph)) {
      offset += ((vertical ? 1 : -1) * (glyph ?? 0) * fontSize) / 1000;
      continue;
    }
    const width =
      (vertical && glyph.vmetric ? -(glyph.vmetric[0] ?? 0) : glyph.width) * unit * fontSize;
    const [x, y] = pointIn(onPage, offset * alongX, offset * alongY + rise);
    placed.push({ glyph, x, y, angle, size, font, advance: Math.abs(width) * Math.hypot(dx, dy) });
    offset += width + letterSpace + (glyph.isSpace ? wordSpace : 0);
  }
  return moved(place, offset * alongX, offset * alongY);
}

export function* drawingOf(
  { fnArray, argsArray }: PdfJsOperators,
  box: readonly number[],
  fonts: ReadonlyMap<string, FontReader>,
): Steps<PdfPage> {
  const [placed, lines, saved] = [[] as Unspelt[], [] as DrawnLine[], [] as State[]];
  let state: State = { ...DEFAULTS, space: UNMOVED, fontSize: 0 };
  let [lineStart, place] = [UNMOVED, UNMOVED];
  /** `isBlank` while nothing has been drawn since the space was changed. */
  let [pictured, isBlank, hasHiddenText] = [0, false, false];
  const restated = new Set<number>();
  let spanStart = NaN;
  for (const [at, op] of fnArray.entries()) {
    if (at % TO_A_STEP === 0) yield at;
    const args = argsArray[at] ?? [];
    const [x = 0, y = 0] = args as readonly number[];
    const [setting, font] = [SETTINGS[op], fontSetBy(op, args)];
    if (setting) state[setting] = x;
    if (font) state = { ...state, font: fonts.get(font[0]), fontSize: font[1] };
    if (op === OP.showText || op === OP.constructPath || op === OP.solidImageMask) isBlank = false;
    switch (op) {
      case OP.save:
      case OP.beginForm:
        saved.push({ ...state });
        state.space = within(state.space, matrixOf(args[0] as ArrayLike<number> | undefined));
        break;
      case OP.restore:
      case OP.endForm: {
        // pdf.js leaves out a picture that we do not let it decode, but not the square that it would fill.
        const [a, b, c, d] = state.space;
        if (isBlank) pictured += Math.abs(a * d - b * c);
        isBlank = false;
        state = saved.pop() ?? state;
        break;
      }
      case OP.transform:
        isBlank = true;
        state.space = within(state.space, matrixOf(args as readonly number[]));
        break;
      case OP.beginText:
      case OP.setTextMatrix:
        place = lineStart = matrixOf((args.length === 1 ? args[0] : args) as ArrayLike<number>);
        break;
      case OP.moveText:
      case OP.setLeadingMoveText:
      case OP.nextLine:
        if (op === OP.setLeadingMoveText) state.leading = -y;
        place = lineStart = moved(lineStart, x, op === OP.nextLine ? -state.leading : y);
        break;
      case OP.showText:
        hasHiddenText ||= state.mode === HIDDEN;
        place = show(args[0] as Shown, state, place, placed);
        break;
      case OP.beginMarked:
        // A span with no number states its own text, which pdf.js does not pass on.
        spanStart = args[0] === "Span" && typeof args[1] !== "number" ? placed.length : NaN;
        break;
      case OP.endMarked:
        if (placed.length === spanStart + 1) restated.add(spanStart);
        spanStart = NaN;
        break;
      case OP.solidImageMask:
        lines.push(...linesOf([UNIT_SQUARE], state.space, false));
        break;
      case OP.constructPath: {
        const paint = typeof args[0] === "number" ? x : (fnArray[at + 1] ?? 0);
        if (paint >= PAINTS.first && paint <= PAINTS.last && lines.length < MOST_LINES)
          lines.push(...linesOf(outlinesOf(args), state.space, paint <= PAINTS.lastStroked));
      }
    }
  }
  const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = box;
  const glyphs: DrawnGlyph[] = [];
  // With right-to-left text one glyph draws both brackets, and a span says where it is not the one in the map.
  const mirrors = restated.size > 0 && [...fonts.values()].some((font) => font.hasRunBackward);
  for (const [at, { glyph, x, y, angle, advance, size, font }] of placed.entries()) {
    if (at % TO_A_STEP === 0) yield at;
    const text = mirrors && restated.has(at) ? mirrored(font.textOf(glyph)) : font.textOf(glyph);
    if (size > 0 && x + advance >= x0 && x <= x1 && y >= y0 && y <= y1)
      glyphs.push({ text, x, y, angle, advance, size, font });
  }
  return {
    box,
    glyphs,
    lines: wholeLinesOf(lines),
    isScan: !hasHiddenText && pictured > SCAN_SHARE * (x1 - x0) * (y1 - y0),
  };
}
