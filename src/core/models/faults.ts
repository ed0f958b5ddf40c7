import type { HttpResponse } from "../ports/http";
import { isRecord } from "../ports/json";
import type { Problem } from "../ports/problem";
import type { ProviderProfile } from "./profile";

export interface FaultContext {
  readonly profile: ProviderProfile;
  readonly root: string;
  readonly hasKey: boolean;
  readonly now: number;
  /** Makes a server's text fit to store and show. */
  readonly quote: (text: string) => string;
}

const BILLING =
  /insufficient_quota|credit.balance|_(?:spend|usage)_limit_exceeded|"quotaId":"[^"]{0,200}PerDay/;
const BAD_KEY = /API_KEY_INVALID|API key (?:not valid|expired)|invalid_api_key/i;
const OVERFLOW =
  /context[_ ](?:length|size|window)|prompt is too long|too large to process|input token count.{0,40}exceeds/i;
const NO_MODEL =
  /model_not_found|DeploymentNotFound|not a valid model|(?:invalid|unknown|no) model|model.{0,200}(?:not found|not exist|is required)/i;
const FILTERED = /content_filter|content_policy|moderation/i;
const NO_EMBEDDINGS = /not support embedding/i;
const TOO_CHEAP = /No endpoints found that satisfy the max price/i;
const NO_ROUTE = /unexpected endpoint/i;
/** Local servers report a schema that they cannot compile as a fault of their own. */
const BAD_GRAMMAR = /grammar|json.schema|required for format/i;

/** The `error` of a reply in any of the shapes that servers use, or null. */
export function errorIn(body: unknown): unknown {
  if (Array.isArray(body)) return isRecord(body[0]) ? (body[0].error ?? null) : null;
  if (!isRecord(body)) return null;
  // OpenRouter reports a failure during generation inside the choice.
  const choice: unknown = Array.isArray(body.choices) ? body.choices[0] : null;
  const failed = isRecord(choice) && choice.finish_reason === "error";
  return body.error ?? (failed ? (choice.error ?? "generation failed") : null);
}

function messageIn(error: unknown): string {
  if (typeof error === "string") return error;
  if (!isRecord(error) || typeof error.message !== "string") return JSON.stringify(error);
  const { message, param } = error;
  return typeof param === "string" && !message.includes(param) ? `${param}: ${message}` : message;
}

export function waitIn(
  headers: HttpResponse["headers"],
  errorJson: string,
  now: number,
): number | null {
  const retryAfter = headers["retry-after"] ?? "";
  const wait = [
    parseFloat(headers["retry-after-ms"] ?? ""),
    /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - now,
    Number(/"retryDelay":"([\d.]+)s"/.exec(errorJson)?.[1]) * 1000,
  ].find(Number.isFinite);
  return wait === undefined ? null : Math.max(0, Math.ceil(wait));
}

/** An error inside a 200 may carry the status that it stands for. */
function meantStatus(status: number, error: unknown): number {
  const code = isRecord(error) ? Number(error.code) : NaN;
  return status < 300 && code >= 400 && code < 600 ? code : status;
}

/** Names a failed reply. `body` is its JSON, or undefined when it is something else. */
export function classifyFault(
  response: HttpResponse,
  body: unknown,
  { profile, root, hasKey, now, quote }: FaultContext,
): Problem {
  const provider = profile.providerId;
  const isPage = response.body.trimStart().startsWith("<");
  const error = errorIn(body) ?? body ?? (isPage ? "" : response.body);
  const status = meantStatus(response.status, error);
  const text = JSON.stringify(error);
  const detail = quote(messageIn(error));

  if (status === 402 || BILLING.test(text)) return { code: "credit-exhausted", provider, detail };
  if (status === 429 || text.includes('"rate_limit_exceeded"')) {
    return { code: "rate-limited", provider, waitMs: waitIn(response.headers, text, now) };
  }
  if (status < 500 && FILTERED.test(text)) return { code: "model-refused", provider };
  if (TOO_CHEAP.test(text)) return { code: "price-too-low", provider, model: profile.modelName };
  if (OVERFLOW.test(text)) return { code: "context-overflow", provider, detail };
  if (NO_EMBEDDINGS.test(text)) return { code: "embeddings-unsupported", provider, detail };
  if (status < 500 && NO_MODEL.test(text)) {
    return { code: "model-not-found", provider, model: profile.modelName, detail };
  }
  if (status === 401 || (status === 403 && !isPage) || BAD_KEY.test(text)) {
    return hasKey ? { code: "key-rejected", provider, detail } : { code: "key-missing", provider };
  }
  // OpenRouter answers 404 when no host of the model takes a schema.
  const objects = status === 404 ? /requested parameters/.test(text) : BAD_GRAMMAR.test(text);
  if (objects) return { code: "request-rejected", provider, status, detail };
  if (status === 404 || status === 405 || NO_ROUTE.test(text)) {
    const lacksVersion = profile.apiType === "openai" && !/\/v\d\w*(?:\/openai)?$/.test(root);
    const suggestion = lacksVersion ? `${root}/v1` : null;
    return { code: "wrong-address", provider, status, address: root, suggestion };
  }
  if (status >= 500 || status === 408 || (status < 300 && body !== undefined)) {
    return { code: "server-error", provider, status, detail };
  }
  if (isPage || status < 400) return { code: "not-an-api", provider, status, address: root };
  return { code: "request-rejected", provider, status, detail };
}
