/** A run of text in one font, as pdf.js gives it. */
export interface PdfTextItem {
  readonly str: string;
  /** `ltr`, `rtl` or `ttb`. */
  readonly dir: string;
  /** From the text's own space to the page's, whose origin is at the bottom left. */
  readonly transform: readonly number[];
  readonly width: number;
  readonly height: number;
  readonly fontName: string;
}

export interface PdfJsPage {
  /** The page's box: left, bottom, right, top. */
  readonly view: readonly number[];
  /** Marks of structure, which have no `str`, may lie among the items. */
  streamTextContent(options: {
    disableNormalization: boolean;
  }): ReadableStream<{ items: readonly (PdfTextItem | object)[] }>;
  cleanup(): unknown;
}

export interface PdfJsDocument {
  readonly numPages: number;
  /** Counted from 1. */
  getPage(number: number): Promise<PdfJsPage>;
  getMetadata(): Promise<{ info: object }>;
}

/** As much of pdf.js as we use, which its versions 3 to 6 have alike. */
export interface PdfJs {
  readonly getDocument: (options: object) => {
    readonly promise: Promise<PdfJsDocument>;
    destroy(): Promise<void>;
  };
  /** Where the host keeps pdf.js's character maps. Many Chinese, Japanese and Korean PDFs have no text without them. */
  readonly cMapUrl: string;
}
