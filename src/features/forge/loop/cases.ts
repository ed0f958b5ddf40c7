import * as z from "zod";
import { replyOf } from "../../../core/models/reply-schema";
import { freePath } from "../../../core/notes/free-path";
import { toFileName } from "../../../core/notes/names";
import { startOf } from "../../../core/notes/note-openings";
import { estimateTokens } from "../../../core/notes/token-estimate";
import { measureAround } from "../note-fit";
import { PROMPTS } from "../prompts";
import { readNote } from "../run/reading-tools";
import { FORGE, numbered, type Bench } from "./bench";
import type { RehearsalCase } from "./state";

const MOST_RISKS = 3;
/** The bounds on a written note, in tokens. Length itself is tested by measuring the real notes. */
const [SHORTEST, LONGEST] = [300, 1_500];
/** All the notes are one reply, so each gets this part of the model's context at most. */
const CONTEXT_PARTS = 8;
const EXAMPLE_CHARACTERS = 1_500;

/** As long as three in four of the real notes are at most. */
async function tokensToWrite({ razor, state }: Bench): Promise<number> {
  const sizes = (await measureAround(razor, state.samples)).map(({ tokens }) => tokens);
  const usual = sizes.sort((a, b) => a - b)[Math.floor(0.75 * sizes.length)] ?? 0;
  const room = razor.providers.profileFor(FORGE).contextTokens / CONTEXT_PARTS;
  return Math.floor(Math.min(Math.max(SHORTEST, usual), LONGEST, room));
}

/** The user's notes, an input for each risk and, if they gave no note, an ordinary one. */
export async function casesFor(bench: Bench): Promise<RehearsalCase[]> {
  const { state, razor } = bench;
  const read = async (path: string): Promise<RehearsalCase> => ({
    path,
    text: await razor.catalog.textAt(path),
    risk: "",
    expects: "deliver",
  });
  const samples = await bench.context.once("samples", () => Promise.all(state.samples.map(read)));
  const risks = [
    ...(samples.length === 0 ? [""] : []),
    ...(state.current_workflow?.risk_hypotheses ?? []).slice(0, MOST_RISKS),
  ];
  if (risks.length === 0) return samples;

  const [first] = samples;
  const example = first ? startOf(readNote(first, null).text, EXAMPLE_CHARACTERS) : "";
  const script = example || state.request;
  const tokens = await tokensToWrite(bench);
  const maxLength = Math.round((tokens * script.length) / estimateTokens(script));
  const invented = z.object({
    title: z.string().catch("").meta({ maxLength: 80 }),
    text: z.string().meta({ maxLength, description: "The whole note, without its title." }),
    expects: z.enum(["deliver", "stop"]),
  });
  const made = await bench.ask({
    prompt: PROMPTS.forgeCases,
    step: "cases",
    data: {
      job: state.request,
      "start of a real note": example,
      ...numbered("case", risks, (risk) => risk || "An ordinary note for this job."),
    },
    notes: state.samples,
    cutFrom: samples.map(({ text }) => text),
    ...replyOf(z.object(numbered("case", risks, () => invented))),
    // They are never written.
    checksReferences: true,
    maxOutputTokens: 500 + risks.length * tokens,
  });
  const cases = [...samples];
  for (const [place, risk] of risks.entries()) {
    const { title = "", text = "", expects = "deliver" } = made[`case_${place + 1}`] ?? {};
    // A search goes by the note's name, so each has one of its own.
    const wanted = `${toFileName(title.trim() || `Rehearsal ${place + 1}`)}.md`;
    const path = await freePath(
      razor.vault,
      wanted,
      cases.map((one) => one.path),
    );
    cases.push({ path, text, risk, expects: risk === "" ? "deliver" : expects });
  }
  return cases;
}
