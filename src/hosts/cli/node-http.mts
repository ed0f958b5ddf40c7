import { request as plainRequest, type IncomingMessage } from "node:http";
import { request as secureRequest } from "node:https";
import type { Http, HttpRequest, HttpResponse } from "../../core/ports/http";
import { ProblemError } from "../../core/ports/problem";

const MAX_REDIRECTS = 5;

/** The only headers that follow a redirect to another origin. Any other could hold a key. */
const PUBLIC_HEADERS = /^(?:accept|accept-language|range|user-agent)$/i;

function open({ url, method, headers, body, signal }: HttpRequest): Promise<IncomingMessage> {
  const send = new URL(url).protocol === "https:" ? secureRequest : plainRequest;
  return new Promise((resolve, reject) => {
    send(url, { method, headers, signal }, resolve)
      // When every address of a host refuses, the error that gathers theirs has no message.
      .on("error", (error) =>
        reject(error instanceof AggregateError ? (error.errors[0] as Error) : error),
      )
      .end(body);
  });
}

async function readBody(message: IncomingMessage, maxBytes: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of message as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new ProblemError({ code: "reply-too-large", limitBytes: maxBytes });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The request that a redirect asks for, or null. A body is the user's text: it stays on its origin. */
function redirected(request: HttpRequest, { status, headers }: HttpResponse): HttpRequest | null {
  const followed = request.method === "GET" ? [301, 302, 303, 307, 308] : [307, 308];
  const { location } = headers;
  if (!location || !followed.includes(status) || !URL.canParse(location, request.url)) return null;
  const target = new URL(location, request.url);
  if (target.origin === new URL(request.url).origin) return { ...request, url: target.href };
  if (request.method !== "GET") return null;
  const kept = Object.entries(request.headers).filter(([name]) => PUBLIC_HEADERS.test(name));
  return { ...request, url: target.href, headers: Object.fromEntries(kept) };
}

async function exchange(request: HttpRequest, redirectsLeft: number): Promise<HttpResponse> {
  const message = await open(request);
  const bytes = await readBody(message, request.maxBytes);
  const response: HttpResponse = {
    status: message.statusCode ?? 0,
    headers: Object.fromEntries(
      Object.entries(message.headers).map(([name, value]) => [name, String(value)]),
    ),
    bytes,
    body: new TextDecoder().decode(bytes),
  };
  const next = redirectsLeft > 0 ? redirected(request, response) : null;
  return next ? exchange(next, redirectsLeft - 1) : response;
}

/** Not built on `fetch`, which gives up after 300 seconds: a local model can take longer. */
export const nodeHttp: Http = (request) => exchange(request, MAX_REDIRECTS);
