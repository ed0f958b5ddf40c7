import * as z from "zod";
import manifest from "../../../manifest.json";
import { sentencesOf } from "../notes/sentences";
import type { Recheck } from "../ports/http";
import { keywordQuery } from "./keywords";
import { isWebAddress, type EvidenceSource, type Passage } from "./source";
import { serviceAddress, type Service, type WebServices } from "./web-service";

export const WIKIPEDIA = "Wikipedia";

/** Requests a minute. Wikimedia allows 200 to a client that gives a contact, and 10 to any other. */
const PACE = { identified: 180, anonymous: 10 };
const PAGES_PER_SEARCH = "5";

const pageSchema = z.object({
  pageid: z.number().optional(),
  title: z.string().default(""),
  index: z.number().default(0),
  extract: z.string().default(""),
  fullurl: z.string().default(""),
});

type Page = z.output<typeof pageSchema>;

type Call = [signal: AbortSignal, recheck?: Recheck];

/** `query` is absent when nothing matches. */
const replySchema = z.object({ query: z.object({ pages: z.array(pageSchema) }).optional() });

/** The API of a wiki given by its site, one of its pages or the API itself. Empty is Wikipedia. */
export function wikipediaApi(typed: string, language: string): URL {
  // Bokmål's edition goes by the code of Norwegian.
  const edition = language === "nb" ? "no" : language;
  const url = serviceAddress(WIKIPEDIA, typed || `https://${edition}.wikipedia.org`);
  const site = url.pathname.replace(/\/(?:w|wiki(?:\/.*)?)?\/?$/, "");
  return new URL(url.origin + (site.endsWith("/api.php") ? site : `${site}/w/api.php`));
}

export function wikipediaService(api: URL, contact: string): Service {
  const agent = `${manifest.id}/${manifest.version} (${contact || "Obsidian plugin"})`;
  const isAnonymous = contact === "" && api.hostname.endsWith(".wikipedia.org");
  return {
    name: WIKIPEDIA,
    requestsPerMinute: isAnonymous ? PACE.anonymous : PACE.identified,
    // A web view may refuse to set the first.
    headers: { "user-agent": agent, "api-user-agent": agent },
  };
}

function proseSectionsOf({ title, extract, fullurl: url }: Page): Passage[] {
  if (!isWebAddress(url)) return [];
  return extract
    .split("\n")
    .filter((line) => !line.startsWith("=="))
    .flatMap((line) => sentencesOf(line))
    .map(({ text }) => ({ origin: { title, url }, text }));
}

/** Searches for the subject and for the claim. It reads each best match whole, and the openings of the rest. */
export function wikipedia(web: WebServices, api: URL, contact: string): EvidenceSource {
  const service = wikipediaService(api, contact);
  const fetched = new Map<string, Page[]>();

  async function pages(wanted: Record<string, string>, ...call: Call): Promise<Page[]> {
    const url = new URL(api);
    url.search = new URLSearchParams({
      ...{ action: "query", format: "json", formatversion: "2", origin: "*" },
      ...{ prop: "extracts|info", explaintext: "1", inprop: "url" },
      ...wanted,
    }).toString();
    const found =
      fetched.get(url.href) ??
      (await web.get(service, url, replySchema, ...call)).query?.pages ??
      [];
    fetched.set(url.href, found);
    return [...found].sort((a, b) => a.index - b.index);
  }

  async function search(gsrsearch: string, ...call: Call): Promise<Page[]> {
    if (gsrsearch === "") return [];
    const wanted = { generator: "search", gsrsearch, gsrlimit: PAGES_PER_SEARCH, exintro: "1" };
    const openings = await pages(wanted, ...call);
    const best = openings[0]?.pageid;
    if (best === undefined) return [];
    return [...(await pages({ pageids: String(best) }, ...call)), ...openings];
  }

  return async ({ subject, claim, context = "" }, ...call) => {
    const aboutSubject = await search(keywordQuery(subject, " "), ...call);
    // With every word required, a false claim would find no page.
    const aboutClaim = await search(keywordQuery(`${claim} ${context}`, " OR "), ...call);
    return [...aboutSubject, ...aboutClaim].flatMap(proseSectionsOf);
  };
}
