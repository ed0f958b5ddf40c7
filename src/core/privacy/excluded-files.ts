import * as z from "zod";
import type { Host } from "../ports/host";
import { ProblemError } from "../ports/problem";
import { foldPath } from "../ports/vault";
import { parseJson } from "../storage/json-store";
import type { Covers } from "./folder-rules";

const APP_SETTINGS = "app.json";

const appSchema = z.object({ userIgnoreFilters: z.array(z.string()).nullish() });

/** The "Excluded files" in the text of Obsidian's settings. Null when it cannot be read. */
export function filtersIn(text: string | null): string[] | null {
  const { data } = appSchema.safeParse(parseJson(text ?? "{}"));
  return data ? (data.userIgnoreFilters ?? []).map((one) => one.trim()).filter(Boolean) : null;
}

export async function readExcludedFiles(config: Host["config"]): Promise<string[]> {
  const filters = filtersIn(await config.read(APP_SETTINGS));
  if (!filters) throw new ProblemError({ code: "excluded-files-unreadable", path: APP_SETTINGS });
  return filters;
}

const PATTERN = /^\/.+\/$/;

/** The folder or file that a filter may name. */
export const foldersOfFilter = (filter: string): string[] =>
  PATTERN.test(filter) ? [] : [filter.replace(/\/$/, "")].filter(Boolean);

/** Whether it can cover more than the one folder that it names. */
export const isOpenFilter = (filter: string): boolean =>
  PATTERN.test(filter) || !filter.endsWith("/");

/** As Obsidian reads one: a `/pattern/` or the start of a path, in any letter case. It skips a faulty pattern. */
export function filterOf(filter: string): Covers {
  if (!PATTERN.test(filter)) return (path) => foldPath(path).startsWith(foldPath(filter));
  try {
    const pattern = new RegExp(filter.slice(1, -1), "i");
    return (path) => pattern.test(path.normalize("NFC"));
  } catch {
    return () => false;
  }
}
