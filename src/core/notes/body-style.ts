import { translated } from "../ports/language";

/** The words and punctuation of a body that come from neither the schema nor the model. */
export const bodyStyle = translated({
  en: { none: "None.", colon: ": ", open: " (", close: ")" },
  zh: { none: "无。", colon: "：", open: "（", close: "）" },
});

/** A lead-in that ends a sentence is followed by a space instead of a colon. */
export const endsSentence = (text: string): boolean => /[.!?:。！？：]$/.test(text);
