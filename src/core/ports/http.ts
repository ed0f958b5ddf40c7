export interface HttpRequest {
  readonly url: string;
  readonly method: "GET" | "POST";
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  /** A host that cannot abort a request still rejects at once, and ignores the late reply. */
  readonly signal: AbortSignal;
  /** A longer reply is refused with `reply-too-large`. */
  readonly maxBytes: number;
  /** A GET of any site at all. Its redirects must be followed by `hopByHop`, or it must be refused. */
  readonly isPage?: boolean;
}

export interface HttpResponse {
  readonly status: number;
  /** Names are lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly bytes: Uint8Array;
  /** `bytes`, read as UTF-8. */
  readonly body: string;
}

export const lowerCased = (headers: object): HttpResponse["headers"] =>
  Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value)]),
  );

/** Resolves for every status, and rejects only when no reply came. Sets no timeout of its own. */
export type Http = (request: HttpRequest) => Promise<HttpResponse>;

declare module "./problem" {
  interface ProblemKinds {
    "reply-too-large": { limitBytes: number };
  }
}

/** To be awaited after every wait for a turn, just before a request. Throws `Withdrawn` to stop it. */
export type Recheck = () => Promise<void>;

/** A request was not made, since the rules changed while it waited. It says nothing of the server, and passes through to the sender. */
export class Withdrawn extends Error {}
