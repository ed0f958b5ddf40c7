import * as z from "zod";
import { sentencesOf } from "../notes/sentences";
import { ProblemError, problemOf } from "../ports/problem";
import { keywordQuery } from "./keywords";
import { isWebAddress, type EvidenceSource } from "./source";
import { oneLine, serviceAddress, type WebServices } from "./web-service";

export const SEARXNG = "SearXNG";

/** The engines behind an instance block one that asks too fast. */
const SERVICE = { name: SEARXNG, requestsPerMinute: 30, headers: {} };

const text = z.string().catch("");

const replySchema = z.object({
  results: z.array(z.object({ url: text, title: text, content: text })),
  unresponsive_engines: z.array(z.array(z.unknown())).catch([]),
});

/** The search route of an instance given with or without it. */
export function searxngApi(typed: string): URL {
  const url = serviceAddress(SEARXNG, typed);
  return new URL(`${url.origin}${url.pathname.replace(/\/(?:search\/?)?$/, "")}/search`);
}

/** The evidence is the snippets of the results. The pages themselves are not fetched. */
export const searxng =
  (web: WebServices, api: URL, language: string): EvidenceSource =>
  async ({ subject, claim, context = "" }, signal, recheck) => {
    const url = new URL(api);
    const address = api.origin;
    const q = keywordQuery(`${claim} ${subject} ${context}`, " ");
    if (q === "") return [];
    url.search = new URLSearchParams({ q, format: "json", language }).toString();
    const { results, unresponsive_engines: failed } = await web
      .get(SERVICE, url, replySchema, signal, recheck)
      .catch((error: unknown) => {
        const problem = problemOf(error);
        if (problem.code !== "evidence-refused" || problem.status !== 403) throw error;
        throw new ProblemError({ code: "searxng-json-off", address });
      });
    // A search that did not happen must not pass for one that found nothing.
    if (results.length === 0 && failed.length > 0) {
      const detail = oneLine(failed.map((engine) => engine.join(": ")).join("; "));
      throw new ProblemError({ code: "evidence-down", service: SEARXNG, address, detail });
    }
    return results
      .filter((result) => isWebAddress(result.url))
      .flatMap(({ content, ...origin }) =>
        sentencesOf(content).map((sentence) => ({ origin, text: sentence.text })),
      );
  };
