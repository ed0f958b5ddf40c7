import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { pictureOf } from "../support/picture";
import { tempVault } from "../support/temp-vault";

vi.setConfig({ testTimeout: 1_200_000 });

const ROOT = join(import.meta.dirname, "../..");

test("npm start finds the example's duplicates and writes a linked, cited note, twice over", async () => {
  const example = pictureOf(join(ROOT, "examples/vault"));
  const source = String(example["Sources/How heat travels.md"]);
  const folder = tempVault();
  for (const copy of ["demo-vault", "demo-vault-2"]) {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [join(ROOT, "scripts/start.mjs")],
      {
        cwd: folder.root,
      },
    );
    const note = folder.read(`${copy}/Concepts/Mechanisms/Convection.md`);
    expect(stdout).toContain("Entropy (lecture)");
    expect(stdout).toContain(note);
    expect(note).toContain("[[Thermal expansion]]");
    const quotes = Array.from(note.matchAll(/^\[\^\d+\]: “(.*)”/gm), ([, quote]) => quote);
    expect(quotes.length).toBeGreaterThan(10);
    expect(quotes.filter((quote) => !source.includes(quote))).toEqual([]);
  }
  expect(pictureOf(join(ROOT, "examples/vault"))).toEqual(example);
});
