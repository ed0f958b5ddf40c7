import { expect, test } from "vitest";
import { labelledSet, meanReciprocalRank } from "../../../bench/search/labelled-sets";
import { hasPublicData } from "../../support/public-data";
import { tempVault } from "../../support/temp-vault";
import { openSearch } from "./harness";

/** The targets, which MRR@10 must reach to two places. */
test
  .skipIf(!hasPublicData)
  .each([
    ["textbook", 0.83],
    ...["en", "de", "ru", "zh", "th"].map((language) => [`xquad-${language}`, 0.95]),
  ])(
  "%s: the note that answers a question ranks high",
  async (name: string, target: number) => {
    const { notes, questions } = labelledSet(name);
    const vault = tempVault(Object.fromEntries(notes.map(({ path, text }) => [path, text])));
    const score = await meanReciprocalRank(questions, (await openSearch(vault)).paths);
    expect(Number(score.toFixed(2))).toBeGreaterThanOrEqual(target);
  },
  120_000,
);
