import type * as z from "zod";
import { parseAddress } from "../models/address";
import { jsonOf } from "../models/connection";
import { errorIn, waitIn } from "../models/faults";
import { Lane, withDeadline } from "../models/lane";
import type { Host } from "../ports/host";
import { Withdrawn, type HttpResponse, type Recheck } from "../ports/http";
import { isRecord } from "../ports/json";
import { LIMITS } from "../ports/limits";
import { ProblemError, problemOf, type Problem } from "../ports/problem";

export interface Service {
  readonly name: string;
  readonly requestsPerMinute: number;
  readonly headers: Readonly<Record<string, string>>;
}

const TIMEOUT_SECONDS = 30;
const DETAIL_CHARACTERS = 200;
/** MediaWiki's codes, sent inside a 200, for "later". */
const BUSY = /^(?:ratelimited|maxlag|cirrussearch-too-busy-error)$/;

/** A service's address as the user typed it. Throws unless it can be called and shown. */
export function serviceAddress(service: string, typed: string): URL {
  const url = parseAddress(typed);
  if (url && url.username + url.password === "") return url;
  throw new ProblemError({ code: "evidence-address", service });
}

/** Calls search services one request at a time, at their pace, however many tasks are asking. */
export class WebServices {
  private readonly lanes = new Map<string, Lane>();

  constructor(private readonly host: Pick<Host, "http" | "clock">) {}

  async get<T>(
    service: Service,
    url: URL,
    shape: z.ZodType<T>,
    signal: AbortSignal,
    recheck?: Recheck,
  ): Promise<T> {
    const { http, clock } = this.host;
    const limit = { providerId: service.name, timeoutSeconds: TIMEOUT_SECONDS };
    const headers = { accept: "application/json", ...service.headers };
    const request = { url: url.href, method: "GET", headers, maxBytes: LIMITS.replyBytes } as const;
    try {
      return await this.laneFor(service).run(signal, async () => {
        await recheck?.();
        const response = await withDeadline(clock, limit, signal, (limited) =>
          http({ ...request, signal: limited }),
        );
        const json = jsonOf(response.body);
        const parsed = shape.safeParse(json);
        if (response.status < 300 && errorIn(json) === null && parsed.success) return parsed.data;
        throw new ProblemError(this.faultOf(service.name, url.origin, response, errorIn(json)));
      });
    } catch (error) {
      if (signal.aborted || error instanceof Withdrawn) throw error;
      throw new ProblemError(reworded(error, service.name, url.origin));
    }
  }

  private faultOf(name: string, address: string, response: HttpResponse, error: unknown): Problem {
    const { status, headers } = response;
    const { code, info } = isRecord(error) ? error : { code: null, info: error };
    if (status === 429 || (typeof code === "string" && BUSY.test(code))) {
      const waitMs = waitIn(headers, "", this.host.clock.now());
      return { code: "rate-limited", provider: name, waitMs };
    }
    if (status >= 500) {
      return { code: "evidence-down", service: name, address, detail: `HTTP ${status}` };
    }
    const detail = typeof info === "string" ? oneLine(info) : "";
    return { code: "evidence-refused", service: name, address, status, detail };
  }

  private laneFor({ name: providerId, requestsPerMinute }: Service): Lane {
    const key = `${providerId} ${requestsPerMinute}`;
    const pace = { providerId, requestsPerMinute, maxConcurrency: 1 };
    const lane = this.lanes.get(key) ?? new Lane(this.host.clock, pace);
    this.lanes.set(key, lane);
    return lane;
  }
}

export const oneLine = (text: string): string =>
  text.replace(/[\s\p{Cc}]+/gu, " ").slice(0, DETAIL_CHARACTERS);

/** The pacing and the deadline are those of a model provider, whose remedies do not apply here. */
function reworded(error: unknown, service: string, address: string): Problem {
  const problem = problemOf(error);
  switch (problem.code) {
    case "rate-limited":
      return { code: "evidence-busy", service, waitMs: problem.waitMs };
    case "timed-out":
      return { code: "evidence-down", service, address, detail: `> ${problem.seconds} s` };
    case "unexpected":
      return { code: "evidence-down", service, address, detail: oneLine(problem.detail) };
    default:
      return problem;
  }
}
