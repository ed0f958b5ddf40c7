import { parseAnswer } from "../../../src/core/models/reply-json";

/** What a string is read as, given as it stands between its quotes. Null when the model is asked again. */
export function read(written: string) {
  const parsed = parseAnswer(`{"text": "${written}"}`);
  return parsed.ok ? parsed.value.text : null;
}

export const escaped = (text: string) => JSON.stringify(text).slice(1, -1);
