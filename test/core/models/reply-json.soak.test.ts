import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { hasPublicData, publicData } from "../../support/public-data";
import { tempVault } from "../../support/temp-vault";
import { escaped, read } from "./written-strings";

test.skipIf(!hasPublicData).each(["lextoumbourou-notes", "oldwinter-knowledge-garden"])(
  "every note and paragraph of %s passes unchanged",
  (name) => {
    const vault = tempVault();
    execFileSync("tar", ["-xzf", publicData("vaults", `${name}.tar.gz`), "-C", vault.root]);
    const notes = Object.values(vault.picture());
    expect(notes.length).toBeGreaterThan(1_000);
    const texts = notes.flatMap((note) => [note, ...note.split("\n\n")]);
    expect(texts.filter((text) => read(escaped(text)) !== text)).toEqual([]);
  },
);
