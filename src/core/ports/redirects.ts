import type { Http, HttpRequest, HttpResponse } from "./http";

const MAX_REDIRECTS = 10;

/** The only headers that follow a redirect to another origin. Any other could hold a key. */
const PUBLIC_HEADERS = /^(?:accept|accept-language|range|user-agent)$/i;

/** `isLocal` only if it surely came from this computer or a private network. Names of headers are lower case. */
export type HopReply = Omit<HttpResponse, "body"> & Readonly<{ isLocal: boolean }>;

/**
 * Makes one request, and follows no redirect. `sentBy` is the public address that redirected to it,
 * if one did. It must then throw `RedirectRefused` rather than connect to a local one.
 */
export type Hop = (request: HttpRequest, sentBy: URL | null) => Promise<HopReply>;

const REFUSALS = {
  local: "a public address redirected to a local one",
  unchecked: "a redirect leads to an address that cannot be checked",
  unseen: "redirects cannot be seen on this device",
};

export type RedirectRefusal = keyof typeof REFUSALS;

export class RedirectRefused extends Error {
  constructor(readonly reason: RedirectRefusal) {
    super(REFUSALS[reason]);
  }
}

/** The request that a redirect asks for, or null. A body is the user's text: it stays on its origin. */
function redirected(request: HttpRequest, { status, headers }: HopReply): HttpRequest | null {
  const followed = request.method === "GET" ? [301, 302, 303, 307, 308] : [307, 308];
  if (!headers.location || !followed.includes(status)) return null;
  let target: URL;
  try {
    target = new URL(headers.location, request.url);
  } catch {
    return null;
  }
  if (target.origin === new URL(request.url).origin) return { ...request, url: target.href };
  if (request.method !== "GET" || !/^https?:$/.test(target.protocol)) return null;
  const kept = Object.entries(request.headers).filter(([name]) => PUBLIC_HEADERS.test(name));
  return { ...request, url: target.href, headers: Object.fromEntries(kept) };
}

/** Follows redirects one by one, and none from a public address to a local one. */
export const hopByHop =
  (hop: Hop): Http =>
  async (first) => {
    let [request, sentBy]: [HttpRequest, URL | null] = [first, null];
    for (let redirects = 0; ; redirects++) {
      const reply = await hop(request, sentBy);
      const next = redirects < MAX_REDIRECTS && redirected(request, reply);
      const { status, headers, bytes } = reply;
      if (!next)
        return {
          ...{ status, headers, bytes },
          get body() {
            return new TextDecoder().decode(bytes);
          },
        };
      [request, sentBy] = [next, reply.isLocal ? null : new URL(request.url)];
    }
  };

/** For a platform that shows a redirect, but not what a name resolves to. Any other host could be local. */
export const withinHost =
  (send: (request: HttpRequest) => Promise<Omit<HopReply, "isLocal">>): Hop =>
  async (request, sentBy) => {
    if (sentBy && sentBy.host !== new URL(request.url).host) throw new RedirectRefused("unchecked");
    return { ...(await send(request)), isLocal: false };
  };
