import * as z from "zod";
import { replyOf } from "../../../core/models/reply-schema";
import { nameKey } from "../../../core/notes/names";
import { TOOLS } from "../contract";
import { PROMPTS } from "../prompts";
import { evidenceAtHand, type ForgeAction } from "./bench";

const PASS_RATE = 0.8;
const MOST_RULES = 4;

const sentences = (least: number, description: string): z.ZodType<string[]> =>
  z
    .array(z.string().trim().meta({ minLength: 1, maxLength: 160 }))
    .overwrite((all) => all.filter(Boolean).slice(0, MOST_RULES))
    .min(least)
    .meta({ maxItems: MOST_RULES, description });

const replySchema = z.object({
  deliverable: z
    .string()
    .meta({ minLength: 1, maxLength: 200, description: "What one run gives the person." }),
  tools: z
    .array(z.enum(TOOLS))
    .meta({ maxItems: TOOLS.length, description: "Only those that the job needs." }),
  success_criteria: sentences(1, "Statements about one run's result, each plainly true or false."),
  safety: sentences(0, "What a run must never do, if they said."),
  sections: z
    .array(z.string().trim())
    .catch([])
    .meta({ maxItems: MOST_RULES, description: "Headings that they give word for word, if any." }),
  allows_dead_links: z
    .boolean()
    .catch(false)
    .describe("Whether they ask for links to notes that do not exist yet."),
});

/** A figure such as "20,000 tokens", "8k tokens" or "2 万 token". Code reads it, since a model might not copy it. */
export function statedTokens(request: string): number | null {
  const [, digits, unit = ""] =
    /(\d[\d,]{0,12}(?:\.\d{1,3})?) ?([k千万])? ?个? ?(?:tokens?|词元)/i.exec(
      request.normalize("NFKC"),
    ) ?? [];
  if (digits === undefined) return null;
  const scale = unit === "万" ? 10_000 : unit === "" ? 1 : 1_000;
  return Math.round(Number(digits.replaceAll(",", "")) * scale) || null;
}

/** Step A. */
export const ingest: ForgeAction = async (bench) => {
  const { request } = bench.state;
  const reply = await bench.ask({
    prompt: PROMPTS.forgeIngest,
    step: "requirements and sections",
    data: { job: request },
    notes: [],
    ...replyOf(replySchema),
    // Code keeps only those that are in the job.
    unwritten: ["sections"],
    maxOutputTokens: 1_500,
  });
  const hasEvidence = (await evidenceAtHand(bench.razor)) !== null;
  const tools = TOOLS.filter(
    (tool) =>
      tool === "read_note" ||
      (reply.tools.includes(tool) && (tool !== "find_evidence" || hasEvidence)),
  );
  return {
    lacks_evidence: reply.tools.includes("find_evidence") && !hasEvidence,
    user_requirements: {
      ...reply,
      tools,
      sections: reply.sections.filter(
        (title) => title && nameKey(request).includes(nameKey(title)),
      ),
      tokens: statedTokens(request) ?? 0,
      pass_rate: PASS_RATE,
    },
  };
};
