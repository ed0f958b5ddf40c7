import * as z from "zod";
import { styleUsedIn, type LinkStyle } from "../notes/linking/link-style";
import type { FileText } from "../notes/relinking/mentions";
import { sleep } from "../ports/clock";
import { onProblem } from "../ports/problem";
import { quickHash } from "../similarity/hashes";
import { wordingOf, WordUsage } from "../similarity/word-usage";
import { parseJson } from "../storage/json-store";
import { isScanned } from "./note-roles";
import type { Razor } from "./razor";

/** How a vault's notes are written. */
export interface Habits {
  readonly style: LinkStyle;
  readonly usage: WordUsage;
}

/** So many notes, and so much of each, are read in a vault of any size. */
const SAMPLE_NOTES = 600;
const SAMPLE_LENGTH = 12_000;
const ENOUGH_LINKING_NOTES = 100;
const NOTES_TO_A_SLICE = 20;

/** The same notes on every device, and mostly the same as the vault grows. */
function sampleOf(paths: readonly string[]): string[] {
  const limit = (2 ** 32 * SAMPLE_NOTES) / paths.length;
  return paths
    .filter((path) => quickHash(path) < limit)
    .sort((a, b) => quickHash(a) - quickHash(b));
}

export async function surveyHabits(razor: Razor): Promise<Habits> {
  const { catalog, vault, clock, privacy } = razor;
  await privacy.look();
  const index = await catalog.index();
  const usage = new WordUsage();
  const linking: FileText[] = [];
  for (const [place, path] of sampleOf(index.paths()).entries()) {
    if (place % NOTES_TO_A_SLICE === NOTES_TO_A_SLICE - 1) await sleep(clock, 0);
    const whole = await vault.read(path).catch(onProblem(null));
    if (whole === null || !isScanned(razor, path, whole)) continue;
    const text = whole.slice(0, SAMPLE_LENGTH);
    usage.add(wordingOf(path, text));
    if (linking.length < ENOUGH_LINKING_NOTES && /\[\[|\.md[)#>]/i.test(text))
      linking.push({ path, text });
  }
  return { usage, style: styleUsedIn(linking, index.links) };
}

/** Another program's file may be in any state. */
const appSchema = z
  .object({
    useMarkdownLinks: z.boolean().optional().catch(undefined),
    newLinkFormat: z.enum(["shortest", "relative", "absolute"]).optional().catch(undefined),
  })
  .catch({});

/** As much of the style as Obsidian's settings say. */
export async function styleSetIn({ host }: Razor): Promise<Partial<LinkStyle>> {
  const app = await host.config.read("app.json").catch(onProblem(null));
  const { useMarkdownLinks, newLinkFormat: format } = appSchema.parse(parseJson(app ?? "{}"));
  if (useMarkdownLinks === undefined) return { format };
  return { format, syntax: useMarkdownLinks ? "markdown" : "wikilink" };
}
