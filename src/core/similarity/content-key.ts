import { hashJson } from "../storage/hash";

export const withoutFileQuirks = (text: string): string =>
  text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/** A short hash of a text. Line ends and a byte order mark make no difference. */
export const contentKey = (text: string): string => hashJson(withoutFileQuirks(text)).slice(0, 16);
