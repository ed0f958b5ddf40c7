/** Text at a place, in points from the top left of an A4 page. `y` is its baseline. */
export interface Placed {
  text: string;
  x?: number;
  y: number;
  size?: number;
  bold?: boolean;
  /** Degrees, anticlockwise. */
  angle?: number;
  /** As text recognition lays it over a scan. */
  isHidden?: boolean;
}

/** A line that is drawn from one point to another, or a picture that fills the box between them. */
export interface Drawn {
  box: [x0: number, y0: number, x1: number, y1: number];
  isPicture?: boolean;
}

/** A string is set as prose: a blank line ends a paragraph, and `# ` begins a heading. */
export type TestPage = string | readonly (Placed | Drawn)[];

const [WIDTH, HEIGHT, MARGIN] = [595, 842, 60];
const HAN = /[\u3000-\u9fff\uff00-\uffef]/;
/** Every character is 0.5 of the size wide, and a Chinese one twice that. */
const widthOf = (text: string, size: number) =>
  [...text].reduce((sum, one) => sum + (HAN.test(one) ? size : size / 2), 0);

/** Sets prose in a column, from `y` down. */
export function column(
  prose: string,
  { x = MARGIN, y = 100, width = WIDTH - 2 * MARGIN, size = 10 } = {},
): Placed[] {
  const placed: Placed[] = [];
  for (const paragraph of prose.split(/\n\n+/).filter(Boolean)) {
    const bold = paragraph.startsWith("# ");
    const own = bold ? size * 1.4 : size;
    const lines = [""];
    for (const word of paragraph
      .slice(bold ? 2 : 0)
      .match(/\n|[\u3000-\u9fff]|[^\s\u3000-\u9fff]+ */g) ?? []) {
      if (word === "\n" || widthOf((lines.at(-1) + word).trimEnd(), own) > width) lines.push("");
      if (word !== "\n") lines[lines.length - 1] += word;
    }
    for (const text of lines) {
      placed.push({ text: text.trimEnd(), x, y, size: own, bold });
      y += own * 1.2;
    }
    y += size;
  }
  return placed;
}

const hex = (code: number, digits = 4) => code.toString(16).padStart(digits, "0");
const utf16 = (text: string) =>
  Array.from({ length: text.length }, (_, at) => hex(text.charCodeAt(at))).join("");
const stream = (text: string) => `<< /Length ${text.length} >>\nstream\n${text}\nendstream`;

export const asGlyphCode = (character: string) => String.fromCharCode(character.charCodeAt(0) - 29);

const drawingOf = ({ box: [x0, y0, x1, y1], isPicture }: Drawn) =>
  isPicture
    ? `q ${x1 - x0} 0 0 ${y1 - y0} ${x0} ${HEIGHT - y1} cm BI /W 2 /H 2 /BPC 8 /CS /G ID abcd EI Q`
    : `${x0} ${HEIGHT - y0} m ${x1} ${HEIGHT - y1} l S`;

interface PdfOptions {
  title?: string;
  /** Gives it a password that nobody knows. */
  isLocked?: boolean;
  /** Leaves it to the reader's own character maps to say which letters the font draws, as older Chinese PDFs do. */
  needsCMaps?: boolean;
  /** Makes the letter i narrower than the others, which are otherwise a typewriter's. The bold font stays so. */
  isProportional?: boolean;
  /** What the bold font's map says of a character. With null it has no map, and the codes that Arial has for its glyphs. */
  boldMap?: ((character: string) => string) | null;
}

/** A real PDF with text in any script, and no font inside. A page without text stands for a scan. */
export function pdfOf(pages: readonly TestPage[], options: PdfOptions = {}): Buffer {
  const { title, isLocked, needsCMaps, isProportional, boldMap } = options;
  const placed = pages.map((page) => (typeof page === "string" ? column(page) : page));
  const used = new Set(placed.flat().flatMap((one) => ("text" in one ? one.text.split("") : [])));
  const objects: string[] = ["<< /Type /Catalog /Pages 2 0 R >>", ""];
  const add = (body: string) => `${objects.push(body)} 0 R`;

  const mapOf = (says: (character: string) => string) => {
    const pairs = [...used].map(
      (one) => `1 beginbfchar <${utf16(one)}> <${utf16(says(one))}> endbfchar`,
    );
    const map = `begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange\n${pairs.join("\n")}\nendcmap`;
    return `/ToUnicode ${add(stream(map))}`;
  };
  const font = (name: string, says: PdfOptions["boldMap"] = (one) => one) => {
    const [ordering, widths, encoding] = needsCMaps
      ? ["GB1", "/DW 1000 /W [1 95 500]", "/UniGB-UCS2-H"]
      : [
          "Identity",
          `/DW 500 /W [105 105 ${isProportional && name === "Plain" ? 400 : 500} 12288 40959 1000 65280 65519 1000]`,
          `/Identity-H ${says ? mapOf(says) : ""}`,
        ];
    const descriptor = add(`<< /Type /FontDescriptor /FontName /${name} /Flags 4 >>`);
    const glyphs = add(
      `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /${name} /FontDescriptor ${descriptor} ${widths}
      /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 0 >> >>`,
    );
    return add(
      `<< /Type /Font /Subtype /Type0 /BaseFont /${name} /Encoding ${encoding} /DescendantFonts [${glyphs}] >>`,
    );
  };
  const fonts = `/Font << /R ${font("Plain")} /B ${font("Plain-Bold", boldMap)} >>`;

  const kids = placed.map((page) => {
    const drawn = page.map((one) => {
      if ("box" in one) return drawingOf(one);
      const { text, x = MARGIN, y, size = 10, bold, angle = 0, isHidden } = one;
      const [cos, sin] = [Math.cos, Math.sin].map((of) => of((angle * Math.PI) / 180));
      const matrix = [cos, sin, -sin, cos, x, HEIGHT - y].map((one) => one.toFixed(3)).join(" ");
      return `BT /${bold ? "B" : "R"} ${size} Tf ${isHidden ? 3 : 0} Tr ${matrix} Tm <${utf16(bold && boldMap === null ? text.replace(/./g, asGlyphCode) : text)}> Tj ET`;
    });
    return add(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${WIDTH} ${HEIGHT}] /Resources << ${fonts} >> /Contents ${add(stream(drawn.join("\n")))} >>`,
    );
  });
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`;

  const key = `<${"ab".repeat(32)}>`;
  const extras = [
    title === undefined ? "" : `/Info ${add(`<< /Title <feff${utf16(title)}> >>`)}`,
    isLocked
      ? `/ID [<01> <01>] /Encrypt ${add(`<< /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`)}`
      : "",
  ];
  let file = "%PDF-1.7\n";
  const offsets = objects.map((body, at) => {
    const offset = file.length;
    file += `${at + 1} 0 obj\n${body}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}`;
  const trailer = `trailer\n<< /Size ${size} /Root 1 0 R ${extras.join(" ")} >>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, "latin1");
}
