import { readFileSync } from "node:fs";
import { hashJson } from "../../src/core/storage/hash";
import type { Verdict } from "../../src/features/facts/finding";
import { publicData } from "../../test/support/public-data";

export interface LabelledClaim {
  readonly id: string;
  readonly claim: string;
  readonly evidence: readonly Readonly<{ title: string; text: string }>[];
  readonly label: Verdict;
  /** The positions of the passages that settle the claim, where the set says. */
  readonly gold?: readonly number[];
}

export const readClaims = (set: string): LabelledClaim[] =>
  readFileSync(publicData("claims", `${set}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as LabelledClaim);

/** The labels take turns, each in the order of its ids' hashes: the same balanced sample every time. */
export function sampleOf(claims: readonly LabelledClaim[], size: number): LabelledClaim[] {
  const seen = new Map<Verdict, number>();
  return claims
    .map((claim) => ({ claim, key: hashJson(claim.id) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ claim }) => {
      const turn = seen.get(claim.label) ?? 0;
      seen.set(claim.label, turn + 1);
      return { claim, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .slice(0, size)
    .map(({ claim }) => claim);
}

/** A share with its 95% Wilson interval. */
export function share(count: number, total: number): string {
  if (total === 0) return "none to score";
  const spread = 1.96 * Math.sqrt((count * (total - count)) / total + 0.96);
  const [value, low, high] = [
    count / total,
    (count + 1.92 - spread) / (total + 3.84),
    (count + 1.92 + spread) / (total + 3.84),
  ].map((part) => Math.abs(100 * part).toFixed(0));
  return `${value}% (${count}/${total}, 95% interval ${low}-${high})`;
}
