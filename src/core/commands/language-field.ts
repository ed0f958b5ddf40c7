import * as z from "zod";
import { languageSettingOf } from "../ports/language-tag";
import { field } from "./fields";

/** Takes what the setting `noteLanguage` takes. */
export const languageField = field(
  z
    .string()
    .overwrite((typed) => languageSettingOf(typed) ?? "")
    .min(1),
  { placeholder: "tag", expected: (words) => words.usage.notALanguage },
).optional();
