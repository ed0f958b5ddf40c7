// What Electron and Capacitor give a plugin for the network, as far as ours uses it. Every request
// goes to a loopback server: the addresses here are only what a look-up reports.

/** `*.public.test` has an address that is kept for documentation. Any other name is this computer's. */
const addressOf = (name) => (name.endsWith(".public.test") ? "203.0.113.1" : "127.0.0.1");

const lookup = (name, _, done) => done(null, [{ address: addressOf(name), family: 4 }]);

const isIP = (text) => (/^[\d.]+$/.test(text) ? 4 : text.includes(":") ? 6 : 0);

/** IPv4 only. */
class BlockList {
  prefixes = [];
  bitsOf = (address) =>
    address.replace(/(\d+)\.?/g, (_, byte) => Number(byte).toString(2).padStart(8, "0"));
  addSubnet(address, length, family) {
    if (family === "ipv4") this.prefixes.push(this.bitsOf(address).slice(0, length));
  }
  check = (address) => this.prefixes.some((prefix) => this.bitsOf(address).startsWith(prefix));
}

function emitter(parts) {
  const listeners = {};
  const self = {
    ...parts,
    on: (name, listener) => ((listeners[name] = listener), self),
    emit: (name, ...values) => listeners[name]?.(...values),
  };
  return self;
}

export function electronModules(machine, hasProxy) {
  function nodeRequest(url, { method, headers, lookup: given = lookup }, onMessage) {
    const { hostname } = new URL(url);
    async function send(body) {
      // Node looks up no literal address.
      const [{ address }] = await new Promise((resolve, reject) =>
        (isIP(hostname) ? lookup : given)(hostname, { all: true }, (error, found) =>
          error ? reject(error) : resolve(found),
        ),
      );
      if (hasProxy) throw new Error("connect ETIMEDOUT");
      const reply = await machine.request({ url, method, headers, body, follows: false });
      onMessage({
        statusCode: reply.status,
        headers: reply.headers,
        socket: { remoteAddress: address },
        async *[Symbol.asyncIterator]() {
          yield reply.bytes;
        },
      });
    }
    const request = emitter({
      destroy() {},
      end: (body) => void send(body).catch((error) => request.emit("error", error)),
    });
    return request;
  }

  function netRequest({ url, method, headers, redirect }) {
    async function send() {
      const reply = await machine.request({ url, method, headers, follows: redirect !== "manual" });
      if (reply.headers.location) {
        request.emit("redirect", reply.status, method, new URL(reply.headers.location, url).href);
        throw new Error("Redirect was cancelled");
      }
      const message = emitter({ statusCode: reply.status, headers: reply.headers });
      request.emit("response", message);
      message.emit("data", reply.bytes);
      message.emit("end");
    }
    const request = emitter({
      abort() {},
      end: () => void send().catch((error) => request.emit("error", error)),
    });
    return request;
  }

  const resolveProxy = async () => (hasProxy ? "PROXY proxy.test:8080" : "DIRECT");
  return {
    dns: { lookup },
    net: { isIP, BlockList },
    http: { request: nodeRequest },
    https: { request: nodeRequest },
    electron: {
      remote: { net: { request: netRequest }, session: { defaultSession: { resolveProxy } } },
    },
  };
}

/** As on Android: an error's body is text, any other is base64 in lines, and headers keep their capitals. */
export const capacitorOn = (machine) => ({
  Plugins: {
    CapacitorHttp: {
      async request({ url, method, headers, disableRedirects }) {
        const reply = await machine.request({ url, method, headers, follows: !disableRedirects });
        const text = Array.from(reply.bytes, (byte) => String.fromCharCode(byte)).join("");
        const named = Object.entries(reply.headers).map(([name, it]) => [name.toUpperCase(), it]);
        return {
          status: reply.status,
          headers: Object.fromEntries(named),
          data: reply.status >= 400 ? text : btoa(text).replace(/.{76}/g, "$&\n"),
        };
      },
    },
  },
});
