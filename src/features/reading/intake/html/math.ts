const TEX_ANNOTATION = 'annotation[encoding="application/x-tex"]';
const ACCENTS: Readonly<Record<string, string>> = {
  "→": "vec",
  "⃗": "vec",
  "^": "hat",
  "¯": "overline",
  "‾": "overline",
  "˙": "dot",
  "~": "tilde",
};

function texOfMathMl(element: Element): string {
  const parts = Array.from(element.children, texOfMathMl);
  const [first = "", second = "", third = ""] = parts;
  const text = (): string =>
    element.textContent
      .replace(/[\u2061-\u2064\\]/g, "")
      .replace(/[{}$%&#_]/g, "\\$&")
      .replace(/\s+/g, " ");
  switch (element.localName) {
    case "mi":
    case "mn":
    case "mo":
      return text().trim();
    case "mtext":
      return `\\text{${text()}}`;
    case "mspace":
      return "\\,";
    case "mfrac":
      return `\\frac{${first}}{${second}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${second}]{${first}}`;
    case "msub":
    case "munder":
      return `{${first}}_{${second}}`;
    case "msup":
      return `{${first}}^{${second}}`;
    case "mover":
      return Object.hasOwn(ACCENTS, second)
        ? `\\${ACCENTS[second] ?? ""}{${first}}`
        : `\\overset{${second}}{${first}}`;
    case "msubsup":
    case "munderover":
      return `{${first}}_{${second}}^{${third}}`;
    case "mfenced":
      return `${element.getAttribute("open") ?? "("}${parts.join(",")}${element.getAttribute("close") ?? ")"}`;
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "semantics":
      return first;
    case "mphantom":
      return "";
    default:
      return parts.join("");
  }
}

/** The TeX of a formula as MathML, KaTeX, MathJax or MediaWiki set it, or as a picture of it says. Null for any other element. */
export function formulaIn(element: Element): Readonly<{ tex: string; isBlock: boolean }> | null {
  const tag = element.localName;
  if (tag === "script") {
    const type = element.getAttribute("type") ?? "";
    const isBlock = type.includes("display");
    return type.startsWith("math/tex") ? { tex: element.textContent, isBlock } : null;
  }
  if (tag === "img") {
    const isFormula = /\b(?:math|(?:la)?tex)\b/i.test(element.getAttribute("class") ?? "");
    const tex = (element.getAttribute("alt") ?? "").replace(/^\$+|\$+$/g, "");
    return isFormula ? { tex, isBlock: false } : null;
  }
  // These hide their MathML, and show a picture of it.
  const isWrapper =
    tag === "mjx-container" ||
    /(?:^| )(?:katex|mwe-math-element)(?: |$)/.test(element.getAttribute("class") ?? "");
  const math = tag === "math" ? element : isWrapper ? element.querySelector("math") : null;
  if (!math) return null;
  const given = math.querySelector(TEX_ANNOTATION)?.textContent ?? math.getAttribute("alttext");
  const tex = (given ?? texOfMathMl(math)).trim().replace(/^\{\\displaystyle (.*)\}$/s, "$1");
  return { tex, isBlock: math.getAttribute("display") === "block" };
}
