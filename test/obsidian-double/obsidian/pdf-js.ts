/** As the app does, it loads pdf.js from its own address when first asked. The driver serves it. */
export async function loadPdfJs() {
  const folder = `${location.origin}/lib/pdfjs`;
  const pdfJs = await import(`${folder}/pdf.min.mjs`);
  pdfJs.GlobalWorkerOptions.workerSrc = `${folder}/pdf.worker.min.mjs`;
  return pdfJs;
}
