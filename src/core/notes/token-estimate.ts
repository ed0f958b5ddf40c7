/** The most bytes that `estimateTokens` counts as one token. */
export const BYTES_A_TOKEN = 3.6;

function tokensFor(codeUnit: number): number {
  const isDigit = codeUnit >= 0x30 && codeUnit <= 0x39;
  if (isDigit) return 1;
  if (codeUnit < 0x80) return 0.28;
  // An Arabic vowel mark is a token, and also parts the letters around it.
  if (codeUnit >= 0x64b && codeUnit <= 0x652) return 1.5;
  if (codeUnit >= 0x590 && codeUnit < 0x700) return 0.8;
  // Two bytes in UTF-8: Greek, Cyrillic, accented Latin. Beyond: Chinese, Japanese, Korean, symbols.
  return codeUnit < 0x800 ? 0.6 : 1;
}

/** A guess that needs no tokenizer and leans high. A Chinese character is a token, not a quarter. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) tokens += tokensFor(text.charCodeAt(index));
  return Math.ceil(tokens);
}
