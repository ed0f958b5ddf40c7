import * as z from "zod";
import { ProblemError } from "../ports/problem";
import { apiRoot, bareAddress, isLoopback, mayHoldKey, parseAddress } from "./address";

export const API_TYPES = ["openai", "gemini", "ollama", "embedded"] as const;

/** `openai` covers every compatible server. `ollama` is its native API, which can set the context. */
export type ApiType = (typeof API_TYPES)[number];

/** The capabilities that this version asks for. A profile may list others. */
export type Capability = "chat" | "grounded_search" | "embeddings";

const usd = z.number().nonnegative();
const count = z.number().int().positive();
const SECONDS_IN_A_DAY = 86_400;

/** Unknown fields are kept, so that settings from a newer version survive an older one. */
export const providerProfileSchema = z.looseObject({
  providerId: z.string().min(1),
  apiType: z.enum(API_TYPES),
  /** Earlier versions stored addresses with keys in them. */
  baseUrl: z.string().overwrite(bareAddress),
  modelName: z.string(),
  capabilities: z.array(z.string()),
  /** For the prompt and the reply together. */
  contextTokens: count,
  maxConcurrency: count.nullable(),
  requestsPerMinute: count.nullable(),
  timeoutSeconds: z.number().positive().max(SECONDS_IN_A_DAY),
  /** The model is too small to compose. Given sources, it chooses among their sentences. */
  excerptsOnly: z.boolean().optional().catch(undefined),
  /** The name of a secret, never the key itself. */
  secretName: z.string().nullable(),
  /** US dollars per million tokens on this server, in place of the price table's. */
  prices: z.looseObject({ input: usd, cachedInput: usd.optional(), output: usd }).optional(),
  /** What the user, or a forwarded reply, said of one server. It holds for no other address. */
  locality: z
    .object({ server: z.string(), is: z.enum(["local", "remote"]) })
    .optional()
    .catch(undefined),
});

/** Whether what a model is sent stays on this computer. Unknown counts as remote. */
export type Locality = "local" | "remote" | "unknown";

export type ProviderProfile = z.infer<typeof providerProfileSchema> & {
  /** What the server has told this process of one model. Never stored. */
  detected?: Readonly<{ modelKey: string; is: Locality }>;
};

type Place = Pick<ProviderProfile, "apiType" | "baseUrl">;

/** Ollama passes these on to its own servers, by whichever API it is asked. */
const CLOUD_MODEL = /[:-]\s*cloud(?::latest)?\s*$/i;
const HOSTED = /(?:^|\.)(?:openai\.com|googleapis\.com|deepseek\.com|openrouter\.ai|ollama\.com)$/;

/** Names a server, however its address was typed. */
export function serverOf({ baseUrl }: Pick<Place, "baseUrl">): string {
  const url = parseAddress(baseUrl);
  return url ? apiRoot("ollama", url) : "";
}

export const modelKey = (profile: ProviderProfile): string =>
  `${serverOf(profile)} ${profile.modelName}`;

/** For conveniences such as a long timeout. A server at this computer's address may pass notes on. */
export function isAtLoopback({ apiType, baseUrl }: Place): boolean {
  const url = parseAddress(baseUrl);
  return apiType === "embedded" || (url !== null && isLoopback(url));
}

export const statementOf = (profile: ProviderProfile): Locality =>
  profile.locality?.server === serverOf(profile) ? profile.locality.is : "unknown";

/** A statement ends a doubt, and leaves standing that the server forwards the model. */
export function withLocality(profile: ProviderProfile, is: "local" | "remote"): ProviderProfile {
  const stated = { ...profile, locality: { server: serverOf(profile), is } };
  if (stated.detected?.is === "unknown") stated.detected = undefined;
  return stated;
}

/**
 * What the server tells beats what the user stated. Ollama on this computer passes for local until it
 * is asked, which the gate does before every call.
 */
export function localityOf(profile: ProviderProfile): Locality {
  const { apiType, baseUrl, modelName, detected } = profile;
  if (apiType === "embedded") return "local";
  const url = parseAddress(baseUrl);
  const stated = statementOf(profile);
  if (!url || HOSTED.test(url.hostname) || CLOUD_MODEL.test(modelName)) return "remote";
  if (stated === "remote" || (stated === "unknown" && !isLoopback(url))) return "remote";
  if (detected?.modelKey === modelKey(profile) && detected.is !== "local") return detected.is;
  return apiType === "ollama" ? "local" : stated;
}

export const isLocal = (profile: ProviderProfile): boolean => localityOf(profile) === "local";

/** Throws, without quoting it, for an address that may be neither called nor stored. */
export function addressOf({ providerId: provider, baseUrl }: ProviderProfile): URL {
  const url = parseAddress(baseUrl);
  if (!url) throw new ProblemError({ code: "invalid-address", provider });
  if (mayHoldKey(baseUrl)) throw new ProblemError({ code: "password-in-address", provider });
  return url;
}

export function assertCapable(
  { providerId: provider, capabilities }: ProviderProfile,
  capability: Capability,
): void {
  if (!capabilities.includes(capability))
    throw new ProblemError({ code: "missing-capability", provider, capability });
}
