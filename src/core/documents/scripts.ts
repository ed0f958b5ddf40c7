// Raised and lowered text on one line, so that 10³ does not read as 103, even in a quotation.

const FIGURES = "0123456789+-−–";
const SMALL = { sup: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₋" };

/** Null for text that is not a number, or a list of them. */
export const inSmallFigures = (script: "sup" | "sub", text: string): string | null =>
  /^[\d+−–, -]+$/.test(text)
    ? text.replace(/[^, ]/g, (figure) => SMALL[script].charAt(FIGURES.indexOf(figure)))
    : null;

/** An ordinal's ending, a mark such as † or ™, or a citation in brackets. */
export const readsAlikeUnraised = (text: string): boolean =>
  /^(?:st|nd|rd|th|TM|[^\p{L}\p{N}]*|\[.*\])$/u.test(text);
