// Built as a file of its own, so that a command that meets no PDF does not parse it.
// The first import gives pdf.js its parser, which it would otherwise look for on the disk.
import "pdfjs-dist/legacy/build/pdf.worker.mjs";

export { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
