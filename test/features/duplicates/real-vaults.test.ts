import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { openRazor } from "../../support/open-razor";
import { hasPublicData, publicData } from "../../support/public-data";
import { tempVault } from "../../support/temp-vault";
import { ARCHIVE, run, undoLast } from "./harness";
import { readLinks, resolverFor } from "./link-oracle";

/** Set RAZOR_KEEPS=100 for the full run. */
const KEEPS = Number(process.env.RAZOR_KEEPS ?? 20);
const SECONDS_A_KEEP = 15;

const filesIn = (picture) => Object.keys(picture).filter((path) => !path.endsWith("/"));

/** The one change that a keep makes to the kept note's properties. */
const withoutAliases = (text) =>
  text
    .replace(/^aliases:.*\r?\n(?: *- .*\r?\n)*/im, "")
    .replace(/^(\uFEFF?)---\r?\n---\r?\n/, "$1");

/** Everything that is wrong with the vault after a keep, and how many links were redirected. */
function judge(before, after, readings, kept, old) {
  const faults: string[] = [];
  const copy = `${ARCHIVE}/${basename(old, ".md")} (archived).md`;
  const [was, is] = [before, after].map((picture) => resolverFor(filesIn(picture)));
  const expected = filesIn(before).map((path) => (path === old ? copy : path));
  const [unexpected] = filesIn(after).filter((path) => !(path in before) && path !== copy);
  // A name that no file system takes is archived under its full-width twin.
  const archived = unexpected?.startsWith(ARCHIVE) ? unexpected : copy;
  expect(filesIn(after).sort()).toEqual(
    expected.map((path) => (path === copy ? archived : path)).sort(),
  );

  let redirected = 0;
  for (const path of filesIn(before)) {
    const now = path === old ? archived : path;
    const reread = (text) => readLinks(path, path === kept ? withoutAliases(text) : text);
    const isSame = before[path] === after[now];
    const [a, b] = isSame
      ? [readings.get(path), readings.get(path)]
      : [before[path], after[now]].map(reread);
    if (!isDeepStrictEqual(a.between, b.between)) {
      faults.push(`${path}: text outside its links changed`);
      continue;
    }
    for (const [index, link] of a.links.entries()) {
      const changed = b.links[index];
      const [reached, reaches] = [was(link.target, path), is(changed.target, now)];
      const isOwnEmbed = path === kept && link.source.startsWith("!") && reaches === archived;
      const namesPart = link.subpath !== "" && reaches === archived;
      const meant = reached === old ? (isOwnEmbed || namesPart ? archived : kept) : reached;
      const mayChange = reached === old || (path === old && reached !== undefined);
      const isSound =
        (reached === undefined ? reaches !== archived : reaches === meant) &&
        link.subpath === changed.subpath &&
        link.shown === changed.shown &&
        (mayChange || link.source === changed.source);
      if (!isSound)
        faults.push(`${path}: ${link.source} became ${changed.source}, reaching ${reaches}`);
      if (reached === old) redirected++;
    }
  }
  return { faults, redirected };
}

describe.skipIf(!hasPublicData)("seeded random keeps in a real vault", () => {
  test.each(["lextoumbourou-notes", "oldwinter-knowledge-garden"])(
    "%s",
    async (name) => {
      const vault = tempVault();
      const archive = publicData("vaults", `${name}.tar.gz`);
      execFileSync("tar", ["xzf", archive, "--strip-components=1", "-C", vault.root]);
      const razor = await openRazor(vault);
      const before = vault.picture();
      const paths = filesIn(before).sort();
      const readings = new Map(paths.map((path) => [path, readLinks(path, before[path])]));
      const resolve = resolverFor(paths);
      const notes = paths.filter((path) => path.endsWith(".md"));
      // A note is listed once for each link to it, so the best linked come up most.
      const linked = paths
        .flatMap((path) => readings.get(path).links.map(({ target }) => resolve(target, path)))
        .filter((path) => path?.endsWith(".md"));
      const draws = fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat())), KEEPS);

      const faults: string[] = [];
      let redirected = 0;
      for (const [round, [first, second]] of draws.entries()) {
        const pool = round % 2 === 0 ? linked : notes;
        const old = pool[first % pool.length];
        const kept = notes.filter((path) => path !== old)[second % (notes.length - 1)];
        const task = await run(razor, razor.get(DuplicateResolver).keep(kept, [old]));
        expect(task.reason, `keep ${kept} ${old}`).toBeNull();
        const verdict = judge(before, vault.picture(), readings, kept, old);
        faults.push(...verdict.faults.map((fault) => `keep ${kept} ${old}: ${fault}`));
        redirected += verdict.redirected;
        await undoLast(razor);
        expect(isDeepStrictEqual(vault.picture(), before), `undo of ${kept} ${old}`).toBe(true);
      }
      console.info(`${name}: ${KEEPS} keeps redirected ${redirected} links`);
      expect(faults).toEqual([]);
      expect(redirected).toBeGreaterThanOrEqual(KEEPS / 2);
    },
    KEEPS * SECONDS_A_KEEP * 1000,
  );
});
