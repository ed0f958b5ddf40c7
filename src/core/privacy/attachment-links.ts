import { withoutCitations } from "../notes/citation-footnotes";
import { scanLinks } from "../notes/links";
import { isCanvas } from "../notes/names";
import { sleep, type Clock } from "../ports/clock";
import { onProblem } from "../ports/problem";
import { isNote, type FileStamp, type Vault } from "../ports/vault";

/** A link to an attachment, with the note or Canvas that has it. Our own citations are none. */
export type AttachmentLink = Readonly<{
  from: string;
  text: string;
  target: string;
  isEmbed: boolean;
}>;

const EXTENSION = /\.(?:pdf|te?xt|x?html?|markdown)\b/i;
const CANVAS_CARD = /"file"\s*:\s*"([^"\\]+)"/g;
const WEB_ADDRESS = /https?:\/\/[^\s"[\])]+/g;
/** A second write this soon after the first may get the same time. */
const TICK_MS = 2_000;
const SLICE_MS = 15;

/** A file that is no note, and whose text can be read as a source. */
export const isAttachment = (path: string): boolean =>
  EXTENSION.test(path.slice(path.lastIndexOf(".")));

function linksIn(from: string, text: string): AttachmentLink[] {
  if (!EXTENSION.test(text.replace(WEB_ADDRESS, ""))) return [];
  if (isCanvas(from))
    return Array.from(text.matchAll(CANVAS_CARD), ([, target = ""]) => target)
      .filter(isAttachment)
      .map((target) => ({ from, text: "", target, isEmbed: true }));
  // A link in a comment counts too.
  return scanLinks(withoutCitations(text).replaceAll("<!--", "")).flatMap(({ target, isEmbed }) =>
    isAttachment(target) ? { from, text, target, isEmbed } : [],
  );
}

/** Which notes link to which attachments. A note is read again only when its stamp has changed. */
export class AttachmentLinks {
  private readonly known = new Map<
    string,
    Readonly<{ stamp: FileStamp; links: AttachmentLink[] }>
  >();

  constructor(
    private readonly vault: Vault,
    private readonly clock: Clock,
  ) {}

  markChanged(path: string): void {
    this.known.delete(path);
  }

  async from(takes: (path: string) => boolean): Promise<AttachmentLink[]> {
    const { vault, clock } = this;
    const all: AttachmentLink[][] = [];
    let sliceStart = clock.now();
    for (const stamp of await vault.stamps((path) => isNote(path) || isCanvas(path))) {
      if (takes(stamp.path)) all.push(await this.linksOf(stamp));
      if (clock.now() - sliceStart < SLICE_MS) continue;
      await sleep(clock, 0);
      sliceStart = clock.now();
    }
    return all.flat();
  }

  private async linksOf(stamp: FileStamp): Promise<AttachmentLink[]> {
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
