import { execFileSync } from "node:child_process";
import { tempVault } from "./temp-vault";
import { publicData } from "./public-data";

export const REAL_VAULTS = ["lextoumbourou-notes", "oldwinter-knowledge-garden"];

/** Every note of a public vault, in a fixed order. */
export function realNotes(name: string): { path: string; text: string }[] {
  const vault = tempVault();
  execFileSync("tar", ["-xzf", publicData("vaults", `${name}.tar.gz`), "-C", vault.root]);
  return Object.entries(vault.picture())
    .filter(([path]) => path.endsWith(".md"))
    .map(([path, text]) => ({ path, text: String(text) }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
