export interface HttpRequest {
  readonly url: string;
  readonly method: "GET" | "POST";
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  /** A host that cannot abort a request still rejects at once, and ignores the late reply. */
  readonly signal: AbortSignal;
  /** A longer reply is refused with `reply-too-large`. */
  readonly maxBytes: number;
}

export interface HttpResponse {
  readonly status: number;
  /** Names are lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly bytes: Uint8Array;
  /** `bytes`, read as UTF-8. */
  readonly body: string;
}

/** Resolves for every status, and rejects only when no reply came. Sets no timeout of its own. */
export type Http = (request: HttpRequest) => Promise<HttpResponse>;

declare module "./problem" {
  interface ProblemKinds {
    "reply-too-large": { limitBytes: number };
  }
}
