import { lowerCased, type HttpRequest } from "./http";
import { lazy } from "./lazy";
import { RedirectRefused, type Hop } from "./redirects";
import { ReplyBytes } from "./reply-bytes";

type Family = "ipv4" | "ipv6";
type Found = string | { address: string; family: number }[];
type Lookup = (
  hostname: string,
  options: object,
  done: (error: Error | null, found: Found, family?: number) => void,
) => void;

interface Message extends AsyncIterable<Uint8Array> {
  readonly statusCode?: number;
  readonly headers: object;
  readonly socket: { readonly remoteAddress?: string };
}

interface Client {
  request(
    url: string,
    options: object,
    onMessage: (message: Message) => void,
  ): {
    on(event: "error" | "close", listener: (error: Error) => void): unknown;
    end(body?: string): unknown;
    destroy(error: Error): unknown;
  };
}

/** Node's modules, which the command line imports and the desktop app hands to a plugin. */
export interface NodeNetwork {
  readonly http: Client;
  readonly https: Client;
  readonly dns: { readonly lookup: Lookup };
  readonly net: {
    isIP(text: string): number;
    BlockList: new () => {
      addSubnet(address: string, bits: number, family: Family): void;
      check(address: string, family: Family): boolean;
    };
  };
}

const LOCAL_NETWORKS = [
  ...["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16"],
  ...["172.16.0.0/12", "192.168.0.0/16", "::/127", "fc00::/7", "fe80::/10"],
];

type AddressTest = (address: string) => boolean;

/** Tells whether an IP address is this computer's, or one of a private network. */
export function localAddressTest({ net }: NodeNetwork): AddressTest {
  const familyOf = (address: string): Family => (net.isIP(address) === 6 ? "ipv6" : "ipv4");
  const networks = lazy(() => {
    const list = new net.BlockList();
    for (const [address = "", bits] of LOCAL_NETWORKS.map((network) => network.split("/")))
      list.addSubnet(address, Number(bits), familyOf(address));
    return list;
  });
  return (address) => networks().check(address, familyOf(address));
}

/** Judges the very addresses that will be connected to. */
const lookupWithout =
  ({ dns }: NodeNetwork, isBarred: AddressTest): Lookup =>
  (hostname, options, done) =>
    dns.lookup(hostname, options, (error, found, family) => {
      const all = error ? [] : typeof found === "string" ? [{ address: found }] : found;
      const isRefused = all.some(({ address }) => isBarred(address));
      done(isRefused ? new RedirectRefused("local") : error, found, family);
    });

function open(
  node: NodeNetwork,
  { url, method, headers, body, signal }: HttpRequest,
  isBarred: AddressTest | null,
): Promise<Message> {
  const { protocol, hostname } = new URL(url);
  const client = protocol === "https:" ? node.https : node.http;
  const address = hostname.replace(/^\[|\]$/g, "");
  if (node.net.isIP(address) && isBarred?.(address)) throw new RedirectRefused("local");
  // A connection that is open already would not be looked up.
  const guard = isBarred && { lookup: lookupWithout(node, isBarred), agent: false };
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const sent = client.request(url, { method, headers, ...guard }, resolve);
    // In the app, the signal is the window's kind and not Node's.
    const abort = (): unknown => sent.destroy(signal.reason as Error);
    signal.addEventListener("abort", abort);
    sent.on("close", () => signal.removeEventListener("abort", abort));
    // When every address of a host refuses, the error that gathers theirs has no message.
    sent.on("error", (error) => reject((error as { errors?: Error[] }).errors?.[0] ?? error));
    sent.end(body);
  });
}

/** Node reads each byte of a header as a letter, so an address in UTF-8 would be encoded twice. */
const withBytesEscaped = (address: string): string =>
  address.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);

/** Some sites store their pages packed, and send them so to everyone. */
async function unpacked(bytes: Uint8Array<ArrayBuffer>, maxBytes: number): Promise<Uint8Array> {
  const body = new ReplyBytes(maxBytes);
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) body.add(part.value);
  return body.joined();
}

export const nodeHop =
  (node: NodeNetwork, isLocalAddress = localAddressTest(node)): Hop =>
  async (request, sentBy) => {
    const message = await open(node, request, sentBy && isLocalAddress);
    const isLocal = isLocalAddress(message.socket.remoteAddress ?? "");
    const body = new ReplyBytes(request.maxBytes);
    for await (const chunk of message) body.add(chunk);
    const [status, headers] = [message.statusCode ?? 0, { ...lowerCased(message.headers) }];
    if (headers.location) headers.location = withBytesEscaped(headers.location);
    const isPacked = request.isPage && status === 200 && headers["content-encoding"] === "gzip";
    const bytes = isPacked ? await unpacked(body.joined(), request.maxBytes) : body.joined();
    return { status, headers, bytes, isLocal };
  };
