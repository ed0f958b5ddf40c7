import * as z from "zod";
import { linkableIn } from "../notes/linking/linkable";
import { styleUsedIn, type LinkStyle } from "../notes/linking/link-style";
import { linkWriter, type LinkWriter } from "../notes/linking/link-writer";
import { scanLinks } from "../notes/links";
import { applySplices, coverOf, rangeOf, type Range, type Splice } from "../notes/splices";
import { onProblem } from "../ports/problem";
import { parseJson } from "../storage/json-store";
import { rolesIn } from "./note-roles";
import type { Razor } from "./razor";

export interface LinkedText {
  readonly text: string;
  readonly added: readonly Readonly<{ path: string; label: string }>[];
}

const appSchema = z
  .object({
    useMarkdownLinks: z.boolean().optional().catch(undefined),
    newLinkFormat: z.enum(["shortest", "relative", "absolute"]).optional().catch(undefined),
  })
  .catch({});

const SAMPLE = 200;
const MOST_WORDS = 6;

/** Writes links in the vault's own style, and links a text to the notes that it mentions. Sends nothing. */
export class Linking {
  constructor(private readonly razor: Razor) {}

  /** For links from the note at `from`, which need not exist yet. */
  async writer(from: string): Promise<LinkWriter> {
    const { links } = await this.razor.catalog.index();
    return linkWriter(from, await this.style(), links);
  }

  /** A whole note, with the first mention of each other note made a link. With `within`, only in those ranges. */
  async linkMentions(path: string, text: string, within?: readonly Range[]): Promise<LinkedText> {
    const { catalog, privacy, vault } = this.razor;
    const index = await catalog.index();
    const [write, roleOf] = [await this.writer(path), await rolesIn(this.razor)];
    const { prose, isInTable } = linkableIn(text);
    const isOpen = within ? coverOf(text, within) : () => true;
    const met = new Set([
      path,
      ...scanLinks(text).map((to) => index.links.resolve(to.target, path)),
    ]);
    const words = Array.from(prose.matchAll(/[\p{L}\p{N}]+/gu), rangeOf);
    const added: (Splice & { path: string; label: string })[] = [];
    for (const [place, { start }] of words.entries()) {
      if (start < (added.at(-1)?.end ?? 0) || /[!\\]/.test(text.charAt(start - 1))) continue;
      for (const { end } of words.slice(place + 1, place + MOST_WORDS).reverse()) {
        const label = prose.slice(start, end);
        const [note, rival] = /^[\p{L}\p{N} -]+$/u.test(label) ? index.named(label) : [];
        if (!note || rival || met.has(note.path) || !isOpen(start) || !isOpen(end - 1)) continue;
        met.add(note.path);
        const isWithheld =
          privacy.leavesOut(note.path, (await vault.read(note.path)) ?? "") ||
          (await privacy.isLessPrivate({ path, text }, note.path));
        if (roleOf(note.path) || isWithheld) break;
        const link = write(note, label);
        const written = isInTable(start) ? link.replace("|", "\\|") : link;
        added.push({ start, end, text: written, path: note.path, label });
        break;
      }
    }
    return {
      text: applySplices(text, added),
      added: added.map(({ path, label }) => ({ path, label })),
    };
  }

  private async style(): Promise<LinkStyle> {
    const { host, catalog, vault } = this.razor;
    const app = await host.config.read("app.json").catch(onProblem(null));
    const { useMarkdownLinks, newLinkFormat } = appSchema.parse(parseJson(app ?? "{}"));
    const index = await catalog.index();
    const paths = index.paths().sort();
    const step = Math.ceil(paths.length / SAMPLE);
    const notes = await Promise.all(
      paths
        .filter((_, place) => place % step === 0)
        .map(async (path) => ({ path, text: (await vault.read(path).catch(onProblem(""))) ?? "" })),
    );
    const used = styleUsedIn(notes, index.links);
    const syntax = useMarkdownLinks ? "markdown" : "wikilink";
    return {
      syntax: useMarkdownLinks === undefined ? used.syntax : syntax,
      format: newLinkFormat ?? used.format,
    };
  }
}
