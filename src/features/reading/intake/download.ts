import manifest from "../../../../manifest.json";
import { oneLine } from "../../../core/evidence/web-service";
import { bareAddress } from "../../../core/models/address";
import { withDeadline } from "../../../core/models/lane";
import type { Host } from "../../../core/ports/host";
import type { HttpResponse } from "../../../core/ports/http";
import { LIMITS } from "../../../core/ports/limits";
import { ProblemError, problemOf, type Problem } from "../../../core/ports/problem";
import { RedirectRefused } from "../../../core/ports/redirects";

const DEADLINE = { providerId: "", timeoutSeconds: 120 };
const HEADERS = {
  accept: "text/html, application/pdf, text/*;q=0.9, */*;q=0.5",
  "user-agent": `${manifest.id}/${manifest.version}`,
};
const TRACKING = /^(?:utm_\w+|fbclid|gclid)=/;

/** One spelling for one page. Throws unless it is a web address without a password. */
export function pageAddress(typed: string): URL {
  const text = typed.trim();
  try {
    const url = new URL(text);
    url.hash = "";
    url.search = url.search
      .slice(1)
      .split("&")
      .filter((part) => !TRACKING.test(part))
      .join("&");
    if (/^https?:$/.test(url.protocol) && url.username + url.password === "") return url;
  } catch {
    // Told below.
  }
  throw new ProblemError({ code: "source-address" });
}

function faultOf(problem: Problem, name: string): Problem {
  switch (problem.code) {
    case "reply-too-large":
      return { code: "source-too-large", name, limitBytes: problem.limitBytes };
    case "timed-out":
      return { code: "page-unreachable", name, detail: `> ${problem.seconds} s` };
    case "unexpected":
      return { code: "page-unreachable", name, detail: oneLine(problem.detail) };
    default:
      return problem;
  }
}

/** One plain request, which carries nothing of the vault or the user. */
export async function download(
  { http, clock }: Host,
  url: URL,
  signal: AbortSignal,
): Promise<HttpResponse> {
  const name = bareAddress(url.href);
  const request = {
    url: url.href,
    method: "GET",
    headers: HEADERS,
    maxBytes: LIMITS.pdfBytes,
    isPage: true,
  } as const;
  const response = await withDeadline(clock, DEADLINE, signal, (limited) =>
    http({ ...request, signal: limited }),
  ).catch((error: unknown) => {
    signal.throwIfAborted();
    if (error instanceof RedirectRefused)
      throw new ProblemError({ code: "page-redirect", name, reason: error.reason });
    throw new ProblemError(faultOf(problemOf(error), name));
  });
  const { status } = response;
  if (status >= 300) throw new ProblemError({ code: "page-error", name, status });
  return response;
}
