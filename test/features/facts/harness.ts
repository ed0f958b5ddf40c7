import type { Razor } from "../../../src/core/engine/razor";
import { FactChecker, type FactCheckOptions } from "../../../src/features/facts/fact-checker";
import type { ModelRequest } from "../../support/model-server";
import { nodeText } from "../../support/temp-vault";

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

/** Judges the three claims of `BODY` as a careful reader of `SOURCE` would. */
export function honestJudge(request: ModelRequest) {
  const claim = dataIn(request, "claim");
  if (claim.includes("soft"))
    return { value: { quote: "tin is a soft metal", verdict: "supported" } };
  if (!claim.includes("melts")) return { value: { quote: "", verdict: "unverifiable" } };
  const verdict = claim.includes("232") ? "supported" : "refuted";
  return { value: { quote: "Tin melts at 232 degrees Celsius.", verdict } };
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
