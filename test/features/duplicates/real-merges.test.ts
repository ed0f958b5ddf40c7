import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blocksOf } from "../../../src/core/notes/blocks";
import { bodyOf } from "../../../src/core/notes/frontmatter";
import { withDistinctLabels } from "../../../src/core/notes/labels";
import { TypeRegistry } from "../../../src/core/notes/types/registry";
import { findLosses } from "../../../src/features/duplicates/merge/losses";
import { inUnits } from "../../../src/features/duplicates/merge/units";
import { weave } from "../../../src/features/duplicates/merge/weave";
import { hasPublicData } from "../../support/public-data";
import { REAL_VAULTS, realNotes } from "../../support/real-notes";

const entry = fc.tuple(fc.nat(), fc.constantFrom("add", "covered", "conflict"), fc.nat());

/** Judged by letters and digits alone, and so by nothing that the merge knows of Markdown. */
const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "");
const sentencesOf = (text: string) =>
  text
    .split(/[\r\n]+/)
    .flatMap((line) => line.replace(/^[\s>*+-]*\d+[.)]\s/, "").split(/[.!?。！？]/));

describe.skipIf(!hasPublicData).each(REAL_VAULTS)("in %s", (name) => {
  test("under any reply, the kept note only gains, and each sentence is in the result or listed", () => {
    const note = fc.noBias(
      fc.constantFrom(...realNotes(name).filter(({ text }) => text.length < 20_000)),
    );
    fc.assert(
      fc.property(note, note, fc.array(entry, { size: "medium" }), (a, b, entries) => {
        const [, relabelled] = withDistinctLabels([a.text, b.text]);
        const [kept, other] = [inUnits(a), inUnits({ ...b, text: relabelled }, true)];
        const units = [...kept.units, ...other.units, null];
        const placements = new Map(
          entries.map(([block, action, at]) => [
            other.units[block % other.units.length],
            { action, at: units[at % units.length] },
          ]),
        );
        const { text, covers } = weave([kept, other], placements, "Disagrees");
        const [own, listed] = findLosses(
          [kept, other],
          inUnits({ ...a, text }),
          covers,
          new TypeRegistry(),
        );
        const where = `${a.path} and ${b.path}`;

        expect(own, where).toEqual([]);
        const blocks = blocksOf(text)
          .map((block) => block.text)
          .values();
        const gone = blocksOf(a.text).filter((block) => {
          for (let next = blocks.next(); !next.done; next = blocks.next())
            if (next.value === block.text) return false;
          return true;
        });
        expect(
          gone.map((block) => block.text),
          where,
        ).toEqual([]);

        const result = text.replace(/==Disagrees with the text above:==/g, "");
        const accounted = lettersOf(
          [result, a.path, b.path, ...listed.map((loss) => loss.text)].join(),
        ).toLowerCase();
        const missing = sentencesOf(bodyOf(relabelled)).filter(
          (one) => !accounted.includes(lettersOf(one).toLowerCase()),
        );
        expect(missing, where).toEqual([]);
      }),
      { numRuns: Number(process.env.RAZOR_RUNS ?? 300), endOnFailure: true },
    );
  });
});
