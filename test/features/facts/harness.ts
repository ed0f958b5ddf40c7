import type { Razor } from "../../../src/core/engine/razor";
import { FactChecker, type FactCheckOptions } from "../../../src/features/facts/fact-checker";
import type { ModelRequest } from "../../support/model-server";
import { openRazor, testServer } from "../../support/open-razor";
import { nodeText, tempVault } from "../../support/temp-vault";

export const SOURCE = "Tin is a soft metal that bends easily. Tin melts at 232 degrees Celsius.\n";
export const BODY =
  "# Tin\n\nTin is a soft metal. It melts at 900 degrees. Bees adore tin roofs.\n";
export const IN_SOURCES = { evidence: { kind: "vault", folder: "Sources" } } as const;

export const tinFiles = (nodeState = "Draft") => ({
  "Tin.md": nodeText({ nodeState }) + BODY,
  "Sources/Metals.md": SOURCE,
});

/** One block of the request itself, which follows the examples. */
export const dataIn = ({ messages }: ModelRequest, label: string): string =>
  new RegExp(`label="${label}">\\n([^]*?)\\n</data-`).exec(messages.at(-1)?.content ?? "")?.[1] ??
  "";

const numbered = (request: ModelRequest, label: string, letter: string): string[] =>
  Array.from(dataIn(request, label).matchAll(RegExp(`^${letter}\\d+: (.*)`, "gm")), ([, it]) => it);

export const claimsIn = (request: ModelRequest): string[] => numbered(request, "note", "C");
export const evidenceIn = (request: ModelRequest): string[] => numbered(request, "evidence", "P");

type Said = Readonly<{ verdict: string; words?: string; reason?: string; passage?: number }>;

/** Answers for each claim. Unless told otherwise, it points at the first passage that has the words. */
export const judging = (judge: (claim: string) => Said | null) => (request: ModelRequest) => {
  const findings = claimsIn(request).flatMap((claim, at) => {
    const said = judge(claim);
    if (!said) return [];
    const { verdict, words, reason = "" } = said;
    const { passage = 1 + evidenceIn(request).findIndex((one) => one.includes(words)) } = said;
    return { claim: at + 1, quotes: words ? [{ passage, words }] : [], reason, verdict };
  });
  return { value: { findings } };
};

/** Judges the three claims of `BODY` as a careful reader of `SOURCE` would. */
export const honestJudge = judging((claim) => {
  if (claim.includes("soft")) return { verdict: "supported", words: "a soft metal" };
  if (!claim.includes("melts")) return { verdict: "unverifiable" };
  const verdict = claim.includes("232") ? "supported" : "refuted";
  return { verdict, words: "232 degrees", reason: "The source has 232 degrees." };
});

export async function openWith(files: Record<string, string> = tinFiles(), settings = {}) {
  const vault = tempVault(files);
  const server = await testServer({ handler: honestJudge });
  const razor = await openRazor(vault, { server });
  await razor.settings.update((current) => ({ ...current, ...settings }));
  return { vault, server, razor };
}

export async function verify(
  razor: Razor,
  options: FactCheckOptions = IN_SOURCES,
  path = "Tin.md",
) {
  const [task] = await razor.log.settle(
    await razor.jobs.start(await razor.get(FactChecker).verify(path, options)),
  );
  return { task, report: await razor.get(FactChecker).reportOf(task.taskId) };
}
