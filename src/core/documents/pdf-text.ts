import type { Host } from "../ports/host";
import { Pacer, type Steps } from "../ports/pacer";
import { ProblemError } from "../ports/problem";
import type { DocumentText } from "./document-text";
import { plainCharacters, withoutSyntax } from "./layout/characters";
import { readingOrderOf } from "./layout/flows";
import { furnitureIn } from "./layout/furniture";
import { LineJoiner } from "./layout/hyphens";
import { sheetsOf } from "./layout/lines";
import { isCode, isHeading, paragraphsOf, type Paragraph } from "./layout/paragraphs";
import { passagesFrom } from "./layout/passages";
import { withoutReferenceLists, type DocumentPiece } from "./layout/reference-list";
import { bodyStyleOf, type Sheet } from "./layout/shapes";
import { Legibility } from "./legibility";
import { withPdf } from "./pdf-pages";

type Pages = readonly (readonly Sheet[])[];

/** So many, from all through the document, tell how its text is set. */
const SAMPLED_PAGES = 100;
const LONGEST_TITLE = 200;
/** What programs put there when the author has not. */
const NO_TITLE =
  /^(?:untitled|microsoft |about:|slide ?\d|\P{L}*$)|\.[a-z]{2,4}$|^\S*(?:[_/\\]|\d-\d+-\d)\S*$/iu;

function* piecesOf(pages: Pages): Steps<DocumentPiece[]> {
  const step = Math.ceil(pages.length / SAMPLED_PAGES);
  const sample = pages
    .filter((_, at) => at % step === 0)
    .flatMap((sheets) => sheets[0]?.lines ?? []);
  const body = bodyStyleOf(sample);
  const furniture = yield* furnitureIn(pages, body);
  const joiner = new LineJoiner();
  const found: (Omit<DocumentPiece, "text" | "size"> & Pick<Paragraph, "lines">)[] = [];
  for (const [at, sheets] of pages.entries()) {
    const orders = sheets.map(({ lines }) =>
      readingOrderOf(lines.filter((line) => !furniture.has(line))),
    );
    for (const [place, flows] of orders.flatMap(({ main, margins }) => [main, margins]).entries()) {
      const [paragraphs, isAside] = [paragraphsOf(flows, body), place > 0];
      for (const [number, paragraph] of paragraphs.entries()) {
        joiner.learn(paragraph.lines);
        const heads = !isAside && isHeading(paragraph, paragraphs[number + 1], body);
        found.push({ page: at + 1, lines: paragraph.lines, isHeading: heads, isAside });
      }
    }
    yield at;
  }
  const pieces: DocumentPiece[] = [];
  for (const { lines, ...piece } of found) {
    const said = joiner.join(lines);
    // As code it is quoted whole, with its # or >, and apart from the next line.
    const isMarked = isCode(lines[0], body) && !piece.isHeading && !said.includes("`");
    const text = isMarked ? `\`${said}\`` : withoutSyntax(said);
    yield pieces.push({ ...piece, text, size: lines[0].size });
  }
  return withoutReferenceLists(pieces);
}

function titleOf(stated: string, pieces: readonly DocumentPiece[]): string | null {
  const own = withoutSyntax(plainCharacters(stated.replaceAll("\0", "")))
    .replace(/ +/g, " ")
    .trim();
  if (own.length <= LONGEST_TITLE && !NO_TITLE.test(own)) return own;
  const headings = pieces.filter(({ page, isHeading }) => page === 1 && isHeading);
  return headings.sort((a, b) => b.size - a.size)[0]?.text ?? null;
}

/** A PDF's text, read on this device in short slices. `name` is for its problems, whose codes all begin with `pdf-`. */
export async function pdfText(
  host: Pick<Host, "pdfJs" | "clock">,
  name: string,
  bytes: Uint8Array,
  signal: AbortSignal = new AbortController().signal,
  onPage?: (done: number, total: number) => void,
): Promise<DocumentText> {
  const pacer = new Pacer(host.clock, signal);
  const pages: Sheet[][] = [];
  const legibility = new Legibility();
  const statedTitle = await withPdf(host, name, bytes, signal, async (pdf) => {
    for (let number = 1; number <= pdf.pageCount; number++) {
      const page = await pacer.take(await pdf.page(number));
      const sheets = await pacer.take(sheetsOf(page));
      pages.push(legibility.admits(page, sheets) ? sheets : []);
      onPage?.(number, pdf.pageCount);
    }
    return pdf.statedTitle;
  });
  const { fault } = legibility;
  if (fault) throw new ProblemError({ code: fault, path: name });
  const pieces = await pacer.take(piecesOf(pages));
  const passages = await pacer.take(passagesFrom(pieces));
  if (passages.length === 0) throw new ProblemError({ code: "pdf-no-text", path: name });
  return { title: titleOf(statedTitle, pieces), passages };
}
