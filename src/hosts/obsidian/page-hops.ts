// `requestUrl` follows redirects unseen, so a web page is fetched by what lies beneath the app.
import { base64ToArrayBuffer, Platform } from "obsidian";
import { lowerCased, type HttpRequest } from "../../core/ports/http";
import { nodeHop, type NodeNetwork } from "../../core/ports/node-hop";
import { RedirectRefused, withinHost, type Hop } from "../../core/ports/redirects";
import { ReplyBytes } from "../../core/ports/reply-bytes";

interface ElectronMessage {
  readonly statusCode: number;
  readonly headers: object;
  on(event: "data", listener: (chunk: Uint8Array) => void): void;
  on(event: "end" | "error", listener: (error: Error) => void): void;
}

interface ElectronRequest {
  on(event: "response", listener: (message: ElectronMessage) => void): void;
  on(event: "redirect", listener: (status: number, method: string, url: string) => void): void;
  on(event: "error", listener: (error: Error) => void): void;
  end(): void;
  abort(): void;
}

interface ElectronRemote {
  readonly net: { request(options: object): ElectronRequest };
  readonly session: { readonly defaultSession: { resolveProxy(url: string): Promise<string> } };
}

interface CapacitorHttp {
  request(options: object): Promise<Readonly<{ status: number; headers: object; data: unknown }>>;
}

/** Electron gives the desktop window Node's `require`, and Capacitor gives a phone's its plugins. */
interface AppWindow {
  require<Name extends keyof NodeNetwork>(name: Name): NodeNetwork[Name];
  require(name: "electron"): { remote?: ElectronRemote };
  readonly Capacitor?: { readonly Plugins?: { readonly CapacitorHttp?: CapacitorHttp } };
}

/** Chromium's network, which goes through the system's proxy. The proxy resolves the name. */
const electronHop = ({ net }: ElectronRemote): Hop =>
  withinHost(
    ({ url, method, headers, signal, maxBytes }: HttpRequest) =>
      new Promise((resolve, reject) => {
        const sent = net.request({ url, method, headers, redirect: "manual" });
        const body = new ReplyBytes(maxBytes);
        const stop = (error: Error): void => {
          reject(error);
          sent.abort();
        };
        signal.addEventListener("abort", () => stop(signal.reason as Error), { once: true });
        sent.on("error", reject);
        sent.on("redirect", (status, _, location) =>
          resolve({ status, headers: { location }, bytes: body.joined() }),
        );
        sent.on("response", (message) => {
          const reply = { status: message.statusCode, headers: lowerCased(message.headers) };
          message.on("error", reject);
          message.on("end", () => resolve({ ...reply, bytes: body.joined() }));
          message.on("data", (chunk) => {
            try {
              body.add(chunk);
            } catch (error) {
              stop(error as Error);
            }
          });
        });
        sent.end();
      }),
  );

const capacitorHop = (http: CapacitorHttp): Hop =>
  withinHost(async ({ url, method, headers, maxBytes }) => {
    const options = { url, method, headers, disableRedirects: true, responseType: "blob" };
    const { status, data, ...reply } = await http.request(options);
    // An error page comes as text and JSON comes parsed. Neither is a source.
    const base64 = status < 300 && typeof data === "string" ? data : "";
    const body = new ReplyBytes(maxBytes).add(new Uint8Array(base64ToArrayBuffer(base64)));
    return { status, headers: lowerCased(reply.headers), bytes: body.joined() };
  });

/** For a GET. Takes the way that can check the most, and makes no request where none shows a redirect. */
export const pageHop: Hop = async (request, sentBy) => {
  const app = window as unknown as AppWindow;
  request.signal.throwIfAborted();
  if (!Platform.isDesktopApp) {
    const http = app.Capacitor?.Plugins?.CapacitorHttp;
    if (!http) throw new RedirectRefused("unseen");
    return capacitorHop(http)(request, sentBy);
  }
  const { remote } = app.require("electron");
  if (remote && (await remote.session.defaultSession.resolveProxy(request.url)) !== "DIRECT")
    return electronHop(remote)(request, sentBy);
  const node = {
    http: app.require("http"),
    https: app.require("https"),
    dns: app.require("dns"),
    net: app.require("net"),
  };
  return nodeHop(node)(request, sentBy);
};
