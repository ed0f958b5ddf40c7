import fc from "fast-check";

const line = fc.constantFrom("", "one", "two", "three", "---", "# 熵 😀", "tail  ", "odd\rreturn");

/** Text as users save it: with or without a BOM and a final newline, and with either line end. */
export const arbitraryText = fc
  .tuple(
    fc.constantFrom("", "\uFEFF"),
    fc.array(fc.tuple(line, fc.constantFrom("\n", "\n", "\r\n")), { maxLength: 8 }),
    line,
  )
  .map(([bom, lines, last]) => bom + lines.flat().join("") + last);
