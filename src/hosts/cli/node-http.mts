import { lookup } from "node:dns";
import { request as plainRequest, type IncomingMessage } from "node:http";
import { request as secureRequest } from "node:https";
import { BlockList, isIP, type LookupFunction } from "node:net";
import type { Http, HttpRequest, HttpResponse } from "../../core/ports/http";
import { lazy } from "../../core/ports/lazy";
import { ProblemError } from "../../core/ports/problem";

const MAX_REDIRECTS = 5;

/** The only headers that follow a redirect to another origin. Any other could hold a key. */
const PUBLIC_HEADERS = /^(?:accept|accept-language|range|user-agent)$/i;

const LOCAL_NETWORKS = [
  ...["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16"],
  ...["172.16.0.0/12", "192.168.0.0/16", "::/127", "fc00::/7", "fe80::/10"],
];

const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

const localNetworks = lazy(() => {
  const list = new BlockList();
  for (const [address = "", bits] of LOCAL_NETWORKS.map((network) => network.split("/")))
    list.addSubnet(address, Number(bits), familyOf(address));
  return list;
});

type AddressTest = (address: string) => boolean;

/** Whether an IP address is this computer's, or one of a private network. */
export const isLocalAddress: AddressTest = (address) =>
  localNetworks().check(address, familyOf(address));

const barred = (): Error => new Error("a public address redirected to a local one");

/** Judges the very addresses that will be connected to. */
const lookupWithout =
  (isBarred: AddressTest): LookupFunction =>
  (hostname, options, done) =>
    lookup(hostname, options, (error, found, family) => {
      const all = error ? [] : typeof found === "string" ? [{ address: found }] : found;
      done(all.some(({ address }) => isBarred(address)) ? barred() : error, found, family);
    });

function open(
  { url, method, headers, body, signal }: HttpRequest,
  isBarred: AddressTest | null,
): Promise<IncomingMessage> {
  const { protocol, hostname } = new URL(url);
  const send = protocol === "https:" ? secureRequest : plainRequest;
  const address = hostname.replace(/^\[|\]$/g, "");
  if (isIP(address) && isBarred?.(address)) throw barred();
  // A connection that is open already would not be looked up.
  const guard = isBarred && { lookup: lookupWithout(isBarred), agent: false };
  return new Promise((resolve, reject) => {
    send(url, { method, headers, signal, ...guard }, resolve)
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

async function exchange(
  request: HttpRequest,
  isLocal: AddressTest,
  redirectsLeft = MAX_REDIRECTS,
  wasPublic = false,
): Promise<HttpResponse> {
  const message = await open(request, wasPublic ? isLocal : null);
  const isPublic = !isLocal(message.socket.remoteAddress ?? "");
  const bytes = await readBody(message, request.maxBytes);
  const response: HttpResponse = {
    status: message.statusCode ?? 0,
    headers: Object.fromEntries(
      Object.entries(message.headers).map(([name, value]) => [name, String(value)]),
    ),
    bytes,
    get body() {
      return new TextDecoder().decode(bytes);
    },
  };
  const next = redirectsLeft > 0 ? redirected(request, response) : null;
  return next ? exchange(next, isLocal, redirectsLeft - 1, isPublic) : response;
}

/** Not built on `fetch`, which gives up after 300 seconds: a local model can take longer. */
export const nodeHttpWith =
  (isLocal: AddressTest): Http =>
  (request) =>
    exchange(request, isLocal);

export const nodeHttp = nodeHttpWith(isLocalAddress);
