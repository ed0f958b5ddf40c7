import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { passagesOf } from "../../../src/core/search/passages";
import { builtInType } from "../../../src/core/notes/types/built-in";
import { shortlistsFor } from "../../../src/features/authoring/excerpting/shortlists";
import { bySection } from "../../../src/core/engine/source-passages";
import { hasPublicData, publicData } from "../../support/public-data";

/** A rough guess at which glossary terms name a process. */
const PROCESS = /(?:sis|tion|ing|ism|cycle)$/;

test.runIf(hasPublicData)(
  "a textbook's terms are offered only its own sentences, once each",
  () => {
    const lines = readFileSync(publicData("search", "textbook.notes.jsonl"), "utf8")
      .trim()
      .split("\n");
    const sections = lines.filter((_, at) => at % 4 === 0).map((line) => JSON.parse(line));
    const found = sections.flatMap(({ text, terms }) => {
      const source = text.replace(/\s+/g, " ");
      const passages = bySection(passagesOf("Section.md", text));
      return terms.map((term: string) => {
        const lists = shortlistsFor(
          builtInType(PROCESS.test(term) ? "Mechanism" : "Entity"),
          [term],
          passages,
        );
        const said = lists.flatMap(({ options }) => options.flatMap(({ items }) => items.flat()));
        expect([...new Set(said)].filter((sentence) => source.includes(sentence))).toEqual(said);
        return lists.map(({ key }) => key);
      });
    });
    const offered = found.filter((keys) => keys.length > 0);
    const defined = offered.filter((keys) => keys.includes("definition"));
    console.log(
      `${found.length} terms: ${offered.length} get a sentence, ${defined.length} a definition`,
    );
    expect(offered.length / found.length).toBeGreaterThan(0.25);
  },
);
