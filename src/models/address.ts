/** Reads an address as typed. Without a scheme it is HTTP on this machine and HTTPS elsewhere. */
export function parseAddress(typed: string): URL | null {
  const text = typed.trim();
  const hasScheme = text.includes("://");
  try {
    const url = new URL(hasScheme ? text : `http://${text}`);
    if (!hasScheme && !isLoopback(url)) return new URL(`https://${text}`);
    return /^https?:$/.test(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

export const isLoopback = (url: URL): boolean =>
  /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(url.hostname);

export type ServerApi = "openai" | "gemini" | "ollama";

/** What users paste after the root of each API. */
const ROUTES: Readonly<Record<ServerApi, RegExp>> = {
  openai: /\/(?:chat\/completions|completions|responses|embeddings|models)$/,
  gemini: /\/v1(?:beta|alpha)?(?:\/.*)?$/,
  ollama:
    /\/(?:v1(?:\/chat\/completions|\/embeddings|\/models)?|api(?:\/chat|\/generate|\/embed(?:dings)?|\/tags)?)$/,
};

/** The address that an API's routes are added to. It has no password or query, so it may be shown. */
export function apiRoot(api: ServerApi, url: URL): string {
  const path = url.pathname.replace(/\/+/g, "/").replace(/\/$/, "");
  const root = path.replace(ROUTES[api], "");
  if (api !== "openai" || path !== "") return url.origin + root;
  return url.origin + (url.hostname === "openrouter.ai" ? "/api/v1" : "/v1");
}
