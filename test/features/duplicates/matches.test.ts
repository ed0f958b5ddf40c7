import { expect, test } from "vitest";
import { matchesOf } from "../../../src/features/duplicates/duplicate-finder";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

test("a cluster is listed with the reasons of the pair whose score it shows", () => {
  const [closest, weaker] = [[{ kind: "same-text" }], [{ kind: "similar-name" }]];
  const members = ["A.md", "B.md", "C.md"];
  const { likely } = matchesOf({
    clusters: [{ members, score: 0.99 }],
    pairs: [
      { a: "B.md", b: "C.md", score: 0.99, tier: "likely", reasons: closest },
      { a: "A.md", b: "B.md", score: 0.9, tier: "likely", reasons: weaker },
    ],
  });
  expect(likely).toEqual([{ paths: members, score: 0.99, reasons: closest }]);
});

test("a copy that is only suggested, for a changed word, is still called one", async () => {
  const text = `A lease lets a tenant use a flat for a yearly rent. The landlord mends the roof, the boiler and
the drains. The tenant keeps the garden tidy, pays for power and water, and gives two months of notice before leaving.`;
  const vault = tempVault({ "Home/Lease.md": text, "Old/Lease.md": text.replace("tidy", "neat") });
  const { stdout } = await runCli(vault, ["duplicates"]);
  expect(stdout).toMatch(/Possible[^]*nearly the same words/);
});
