import * as fs from "node:fs";
import { join } from "node:path";
import { PLUGIN_DIR, tempVault } from "../support/temp-vault";

export const RELEASES = join(import.meta.dirname, "../fixtures/releases");

export const versions = fs.readdirSync(RELEASES).sort();

export const recorded = (version: string, name: string) =>
  JSON.parse(fs.readFileSync(join(RELEASES, version, `${name}.json`), "utf8"));

/** A vault as that version left it. `original` is its notes before any task. */
export function frozenVault(version = versions.at(-1)) {
  const { original, notes, data } = recorded(version, "vault");
  const stored = Object.entries(data).map(([path, text]) => [`${PLUGIN_DIR}/${path}`, text]);
  return { original, notes, data, vault: tempVault({ ...notes, ...Object.fromEntries(stored) }) };
}

/** Writes a fixture when RAZOR_FREEZE names a new version. One that exists is never rewritten. */
export function freeze(name: string, contents: unknown) {
  const folder = join(RELEASES, process.env.RAZOR_FREEZE);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(join(folder, `${name}.json`), `${JSON.stringify(contents, null, 1)}\n`, {
    flag: "wx",
  });
}
