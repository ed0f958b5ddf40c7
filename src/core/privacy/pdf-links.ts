import { withoutCitations } from "../notes/citation-footnotes";
import { scanLinks } from "../notes/links";
import { isCanvas } from "../notes/names";
import { sleep, type Clock } from "../ports/clock";
import { onProblem } from "../ports/problem";
import { isNote, isPdf, type FileStamp, type Vault } from "../ports/vault";

/** A link to a PDF, with the note or Canvas that has it. Our own citations are none. */
export type PdfLink = Readonly<{ from: string; text: string; target: string; isEmbed: boolean }>;

const CANVAS_CARD = /"file"\s*:\s*"([^"\\]+\.pdf)"/gi;
/** A second write this soon after the first may get the same time. */
const TICK_MS = 2_000;
const SLICE_MS = 15;

function linksIn(from: string, text: string): PdfLink[] {
  if (!/\.pdf/i.test(text)) return [];
  if (isCanvas(from))
    return Array.from(text.matchAll(CANVAS_CARD), ([, target = ""]) => ({
      ...{ from, text: "", target, isEmbed: true },
    }));
  // A link in a comment counts too.
  return scanLinks(withoutCitations(text).replaceAll("<!--", "")).flatMap(({ target, isEmbed }) =>
    isPdf(target) ? { from, text, target, isEmbed } : [],
  );
}

/** Which notes link to which PDFs. A note is read again only when its stamp has changed. */
export class PdfLinks {
  private readonly known = new Map<string, Readonly<{ stamp: FileStamp; links: PdfLink[] }>>();

  constructor(
    private readonly vault: Vault,
    private readonly clock: Clock,
  ) {}

  markChanged(path: string): void {
    this.known.delete(path);
  }

  async from(takes: (path: string) => boolean): Promise<PdfLink[]> {
    const { vault, clock } = this;
    const all: PdfLink[][] = [];
    let sliceStart = clock.now();
    for (const stamp of await vault.stamps((path) => isNote(path) || isCanvas(path))) {
      if (takes(stamp.path)) all.push(await this.linksOf(stamp));
      if (clock.now() - sliceStart < SLICE_MS) continue;
      await sleep(clock, 0);
      sliceStart = clock.now();
    }
    return all.flat();
  }

  private async linksOf(stamp: FileStamp): Promise<PdfLink[]> {
    const { path, modifiedAt, size } = stamp;
    const known = this.known.get(path);
    if (known?.stamp.modifiedAt === modifiedAt && known.stamp.size === size) return known.links;
    const readAt = this.clock.now();
    // As bytes, since a note that is not UTF-8 has its attachments too.
    const bytes = await this.vault.readBytes(path).catch(onProblem(null));
    const links = linksIn(path, bytes ? new TextDecoder().decode(bytes) : "");
    if (bytes && modifiedAt > 0 && Math.abs(readAt - modifiedAt) > TICK_MS)
      this.known.set(path, { stamp, links });
    return links;
  }
}
