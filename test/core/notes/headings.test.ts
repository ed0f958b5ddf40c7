import fc from "fast-check";
import { expect, test } from "vitest";
import { withUsedWords } from "../../../src/core/notes/headings/used-words";
import { asTranslation, glossaryOf } from "../../../src/core/notes/headings/words";
import { fieldContentsOf } from "../../../src/core/notes/parse";
import { headingsOf, renderBody } from "../../../src/core/notes/render";
import { builtInTypes } from "../../../src/core/notes/types/built-in";
import { fieldsOf } from "../../../src/core/notes/types/definition";

test.each(builtInTypes())(
  "a $id is read back by field, however its headings are translated",
  (type) => {
    const fields = fieldsOf(type);
    const rivals = fields.flatMap(({ key, heading }) => [key, heading.en, heading.zh]);
    const translation = fc
      .oneof(
        fc.constantFrom("Ziel", "ZIEL:", "Verification", ...rivals),
        fc.string({ unit: "grapheme" }),
      )
      .map(asTranslation);
    const body = Object.fromEntries(
      fields.map(({ key, schema }, at) => [
        key,
        schema.type === "array" ? [`Text ${at}.`] : `Text ${at}.`,
      ]),
    );
    fc.assert(
      fc.property(fc.tuple(...fields.map(() => translation)), (texts) => {
        const pairs = fields.flatMap(({ heading }, at) =>
          texts[at] ? [[heading.en, texts[at]] as const] : [],
        );
        const options = {
          language: "de",
          glossary: glossaryOf(pairs),
          title: "T",
          linkTarget: String,
        };
        const note = withUsedWords(
          "T.md",
          renderBody(type, body, options),
          headingsOf(type, options),
          "de",
        );
        for (const [at, [{ schema }, content]] of fieldContentsOf(type, note).entries())
          expect(content).toContain(schema.type === "object" ? "**" : `Text ${at}.`);
      }),
    );
  },
);
