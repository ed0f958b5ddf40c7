import { expect, test } from "vitest";
import { withoutInventedReferences } from "../../../src/core/notes/references/invented";
import { hasPublicData } from "../../support/public-data";
import { REAL_VAULTS, realNotes } from "../../support/real-notes";

test.skipIf(!hasPublicData).each(REAL_VAULTS)(
  "a note of %s that was shown is never changed",
  (name) => {
    const sample = realNotes(name).filter((_, at) => at % 5 === 0);
    const changed = sample.filter(({ text }) => withoutInventedReferences(text, [text]) !== text);
    expect(changed.map(({ path }) => path)).toEqual([]);
  },
);
