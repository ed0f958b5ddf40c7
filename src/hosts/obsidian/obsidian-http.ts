import { requestUrl } from "obsidian";
import { lowerCased, type Http, type HttpRequest, type HttpResponse } from "../../core/ports/http";
import { ProblemError } from "../../core/ports/problem";
import { hopByHop } from "../../core/ports/redirects";
import { pageHop } from "./page-hops";

/** `requestUrl` is exempt from CORS but cannot be aborted, so a cancelled reply is ignored. */
export const obsidianHttp: Http = (request) =>
  new Promise((resolve, reject) => {
    const { signal } = request;
    signal.throwIfAborted();
    const abort = (): void => reject(signal.reason as Error);
    signal.addEventListener("abort", abort, { once: true });
    void (request.isPage ? hopByHop(pageHop) : send)(request)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });

async function send({ url, method, headers, body, maxBytes }: HttpRequest): Promise<HttpResponse> {
  const reply = await requestUrl({ url, method, headers: { ...headers }, body, throw: false });
  if (reply.arrayBuffer.byteLength > maxBytes) {
    throw new ProblemError({ code: "reply-too-large", limitBytes: maxBytes });
  }
  return {
    status: reply.status,
    headers: lowerCased(reply.headers),
    bytes: new Uint8Array(reply.arrayBuffer),
    get body() {
      return reply.text;
    },
  };
}
