import { foldPath, type Vault } from "../ports/vault";

/** `wanted`, or the same with the first number that neither a file nor one of `taken` has. */
export async function freePath(
  vault: Vault,
  wanted: string,
  taken: readonly string[] = [],
): Promise<string> {
  for (let number = 1; ; number++) {
    const path = number === 1 ? wanted : wanted.replace(/\.\w+$/, ` ${number}$&`);
    const isTaken = taken.some((other) => foldPath(other) === foldPath(path));
    if (!isTaken && (await vault.spelling(path)) === null) return path;
  }
}
