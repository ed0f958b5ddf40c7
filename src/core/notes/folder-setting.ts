import * as z from "zod";
import { toFileName } from "./names";

export const withoutBlanks = (texts: string[]): string[] => texts.filter(Boolean);

/** As users type it, with either slash and stray ones at the ends. Empty is the vault's root. */
export const anyFolder = z.string().transform((text) =>
  withoutBlanks(text.split(/[\\/]/).map((part) => part.trim()))
    .join("/")
    .normalize("NFC"),
);

/** One that we may have to create. The message names the rule, which the words table translates. */
export const folder = anyFolder.refine(
  (path) => path === "" || path.split("/").every((part) => toFileName(part) === part),
  "folder",
);
