import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hasPublicData, publicData } from "../../support/public-data";
import { tempVault } from "../../support/temp-vault";
import { blueprint, designer } from "./designer";
import { setUp } from "./forge-harness";

test.runIf(hasPublicData)("no shipped or forged workflow refuses a real paper note", async () => {
  const { root } = tempVault();
  const folder = "lextoumbourou-notes/reference/papers";
  execFileSync("tar", ["xzf", publicData("vaults/lextoumbourou-notes.tar.gz"), "-C", root, folder]);
  const papers = readdirSync(join(root, folder))
    .map((name) => [`Papers/${name}`, readFileSync(join(root, folder, name), "utf8")])
    .sort(([, a], [, b]) => a.length - b.length);
  const paths = papers.map(([path]) => path);
  const { forge, design, change, reasonsFor } = await setUp(
    designer(blueprint("One sentence")),
    Object.fromEntries(papers),
    { contextTokens: 32_768 },
  );
  await design(undefined, { samples: [paths[20]] });
  await change({ evidence: { source: "vault", folder: "Papers" } });
  const all = await forge.library.all();
  expect([paths.length, all.length]).toEqual([69, 4]);
  for (const saved of all) {
    expect(await forge.fit(saved, paths)).toMatchObject({ overBudget: [], overContext: [] });
    expect(await reasonsFor(saved, paths.slice(-4))).toEqual(Array(4).fill("end"));
  }
});
