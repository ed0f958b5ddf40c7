/** The `providerId` of the profile at fault. */
type From = Readonly<{ provider: string }>;

/** `detail` is the server's own text: one short line, with the key taken out. */
type Told = From & Readonly<{ detail: string }>;

// An `address` never holds a password or a query.
declare module "../ports/problem" {
  interface ProblemKinds {
    "rate-limited": From & { waitMs: number | null };
    "server-error": Told & { status: number };
    unreachable: Told & { address: string };
    "timed-out": From & { seconds: number };
    "credit-exhausted": Told;
    "key-rejected": Told;
    "key-missing": From;
    "key-malformed": From;
    "invalid-address": From;
    /** Or a query or fragment, which could hold a key as well. */
    "password-in-address": From;
    /** A local-only note depends on it or, with `model`, a cap in dollars. */
    "locality-unknown": From & { model?: string };
    /** The server passed for local, and says that it sends this model's requests on. */
    "model-forwarded": From & { model: string };
    /** The command line was opened on a folder of the vault at `outer`. */
    "inner-vault": { folder: string; outer: string };
    "wrong-address": From & { status: number; address: string; suggestion: string | null };
    /** Something other than the API answered, such as a proxy's page. */
    "not-an-api": From & { status: number; address: string };
    "model-not-found": Told & { model: string };
    /** Every host of the model asks more than the price that a cap in dollars relies on. */
    "price-too-low": From & { model: string };
    "request-rejected": Told & { status: number };
    "embedded-unavailable": From;
    /** The call's worst case would pass the room that its task gave it. */
    "out-of-tokens": object;
    /** Refused here, before any call. */
    "prompt-too-long": From & { promptTokens: number; contextTokens: number };
    /** Refused by the server, whose context is smaller than the profile says. */
    "context-overflow": Told;
    "prompt-cut": From & { keptTokens: number };
    "model-refused": From;
    "reasoning-only": From;
    "reply-cut-short": From & { outputTokens: number };
    "invalid-reply": From & { errors: readonly string[] };
    /** The profile lacks the capability, so nothing was sent. */
    "embeddings-not-offered": From;
    /** The server says that it, or this model, makes none. */
    "embeddings-unsupported": Told;
    "invalid-embeddings": From;
    "embedding-download": { host: string; detail: string };
    "embedding-checksum": { host: string };
    /** The model was given a web search, and answered from memory. */
    "search-skipped": From;
  }
}

export {};
