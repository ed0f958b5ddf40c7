import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface WebRequest {
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface WebReply {
  status?: number;
  headers?: Record<string, string>;
  /** Sent as JSON, unless it is a string or bytes. */
  body: unknown;
}

/** A loopback server that lasts until the test ends. Scripted replies go first, then `answer`. */
export async function webServer(answer: (request: WebRequest) => WebReply) {
  const requests: WebRequest[] = [];
  const scripted: WebReply[] = [];
  const server = createServer(async (incoming, outgoing) => {
    const url = new URL(incoming.url ?? "", origin);
    const request = { url, headers: incoming.headers, body: await text(incoming) };
    requests.push(request);
    const { status = 200, headers, body } = scripted.shift() ?? answer(request);
    const isRaw = typeof body === "string" || body instanceof Uint8Array;
    outgoing.writeHead(status, headers).end(isRaw ? body : JSON.stringify(body));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { origin, requests, script: (...replies: WebReply[]) => void scripted.push(...replies) };
}

/** MediaWiki's search and extracts, as documented, over `articles` by title. */
export function wikiServer(articles: Record<string, string>) {
  return webServer(({ url }) => {
    if (url.pathname !== "/w/api.php") return { status: 404, body: "<html>Not found</html>" };
    const { gsrsearch = "", pageids, exintro } = Object.fromEntries(url.searchParams);
    if (gsrsearch.length > 300) {
      return { body: { error: { code: "cirrussearch-query-too-long", info: "Too long." } } };
    }
    const pages = Object.entries(articles)
      .map(([title, article], at) => ({
        pageid: at + 1,
        index: at + 1,
        title,
        extract: exintro ? article.split("\n\n==")[0] : article,
        fullurl: `${url.origin}/wiki/${title.replaceAll(" ", "_")}`,
        words: `${title} ${article}`.toLowerCase(),
      }))
      .filter(({ pageid, words }) =>
        pageids
          ? pageids === String(pageid)
          : gsrsearch.split(" OR ").some((all) => all.split(" ").every((w) => words.includes(w))),
      )
      .reverse();
    return { body: { batchcomplete: true, ...(pages.length > 0 && { query: { pages } }) } };
  });
}
