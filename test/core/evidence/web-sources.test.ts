import { describe, expect, test, vi } from "vitest";
import { nodeClock } from "../../../src/hosts/cli/node-clock.mts";
import { nodeHttp } from "../../../src/hosts/cli/node-http.mts";
import { searxng, searxngApi } from "../../../src/core/evidence/searxng";
import { WebServices } from "../../../src/core/evidence/web-service";
import { wikipedia, wikipediaApi, wikipediaService } from "../../../src/core/evidence/wikipedia";
import * as z from "zod";
import { webServer, wikiServer } from "../../support/web-server";

const { signal } = new AbortController();
const web = (clock = nodeClock) => new WebServices({ http: nodeHttp, clock });
const QUERY = { subject: "Tin", claim: "It melts at 900 degrees." };

describe("Wikipedia", () => {
  const ARTICLES = {
    Tin: "Tin is a metal.\n\n== Properties ==\nIt melts at 232 degrees.",
    Lead: "Lead melts easily.\n\n== Uses ==\nIt is in batteries.",
  };
  const open = async () => {
    const server = await wikiServer(ARTICLES);
    return {
      server,
      source: wikipedia(web(), wikipediaApi(server.origin, "en"), "me@example.org"),
    };
  };

  test("reads the best match whole and the openings of the rest, and identifies itself", async () => {
    const { server, source } = await open();
    const passages = await source(QUERY, signal);
    expect(new Set(passages.map(({ text }) => text))).toEqual(
      new Set(["Tin is a metal.", "It melts at 232 degrees.", "Lead melts easily."]),
    );
    expect(passages[0].origin).toEqual({ title: "Tin", url: `${server.origin}/wiki/Tin` });
    for (const { headers } of server.requests) {
      expect(headers["user-agent"]).toMatch(/^cognitive-razor\/[\d.]+ \(me@example\.org\)$/);
      expect(headers["api-user-agent"]).toBe(headers["user-agent"]);
    }
    await source({ ...QUERY, claim: "It is a metal." }, signal);
    expect(server.requests).toHaveLength(4);
  });

  test("a query holds no operator, and keeps within 300 characters", async () => {
    const { server, source } = await open();
    const filler = Array.from({ length: 200 }, (_, at) => `word${at}`).join(" ");
    const claim = `insource:/x+/ NOT "zinc" -iron &action=edit ${filler}`;
    expect(await source({ subject: "", claim }, signal)).toHaveLength(0);
    const { searchParams } = server.requests[0].url;
    expect(searchParams.get("gsrsearch")).toMatch(/^insource OR zinc OR iron( OR \w+)+$/);
    expect(searchParams.getAll("action")).toEqual(["query"]);
  });

  test.each([
    [
      { body: { error: { code: "bad", info: "No." } } },
      { code: "evidence-refused", detail: "No." },
    ],
    [{ body: { error: { code: "ratelimited" } } }, { code: "evidence-busy", waitMs: null }],
    [{ body: "<html>Log in</html>" }, { code: "evidence-refused", status: 200 }],
    [{ status: 503, body: "" }, { code: "evidence-down" }],
    [{ body: "x".repeat(8_000_001) }, { code: "reply-too-large" }],
  ])("failure %# is never taken for an empty result", async (reply, problem) => {
    const { server, source } = await open();
    server.script(reply);
    await expect(source(QUERY, signal)).rejects.toMatchObject({ problem });
  });

  test("after Retry-After, nothing is sent until the time is up", async () => {
    const { server, source } = await open();
    server.script({ status: 429, headers: { "retry-after": "600" }, body: "" });
    const busy = { problem: { code: "evidence-busy", waitMs: expect.closeTo(600_000, -5) } };
    await expect(source(QUERY, signal)).rejects.toMatchObject(busy);
    await expect(source(QUERY, signal)).rejects.toMatchObject(busy);
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    ["", 10],
    ["me@example.org", 180],
  ])("with the contact %j, it sends %i requests a minute", async (contact, pace) => {
    vi.useFakeTimers();
    const http = vi.fn(async () => ({
      status: 200,
      headers: {},
      bytes: new Uint8Array(),
      body: "{}",
    }));
    const services = new WebServices({ http, clock: nodeClock });
    const api = wikipediaApi("", "en");
    const service = wikipediaService(api, contact);
    for (let sent = 0; sent < 3 * pace; sent++)
      void services.get(service, api, z.object({}), new AbortController().signal);
    await vi.advanceTimersByTimeAsync(59_000);
    const inFirstMinute = http.mock.calls.length;
    await vi.advanceTimersByTimeAsync(2_000);
    vi.useRealTimers();
    expect([inFirstMinute, http.mock.calls.length]).toEqual([pace, 2 * pace]);
  });

  test.each([
    ["", "https://zh.wikipedia.org/w/api.php"],
    ["wiki.example/", "https://wiki.example/w/api.php"],
    ["https://wiki.example/wiki/Tin?x=1", "https://wiki.example/w/api.php"],
    ["https://wiki.example/mw/api.php", "https://wiki.example/mw/api.php"],
  ])("the address %j means %s", (typed, api) => {
    expect(wikipediaApi(typed, "zh").href).toBe(api);
  });
});

describe("SearXNG", () => {
  const open = async (reply) => {
    const server = await webServer(() => reply);
    return { server, source: searxng(web(), searxngApi(`${server.origin}/search`), "en") };
  };

  test("gives the snippets of results that have a web address", async () => {
    const results = [
      { url: "https://a.example/tin", title: "Tin", content: "Tin melts low. It is soft." },
      { url: "javascript:alert(1)", title: "Bad", content: "Tin is gold." },
      { url: "https://b.example/", title: "No snippet" },
    ];
    const { server, source } = await open({ body: { results } });
    const origin = { url: "https://a.example/tin", title: "Tin" };
    expect(await source({ ...QUERY, claim: "!images :fr It melts" }, signal)).toEqual([
      { origin, text: "Tin melts low." },
      { origin, text: "It is soft." },
    ]);
    const { pathname, search } = server.requests[0].url;
    expect(pathname + search).toBe("/search?q=images+fr+melts+tin&format=json&language=en");
  });

  test.each([
    [{ status: 403, body: "<html>Forbidden</html>" }, "searxng-json-off"],
    [{ status: 429, body: "Too Many Requests" }, "evidence-busy"],
    [{ body: { results: [], unresponsive_engines: [["a", "timeout"]] } }, "evidence-down"],
    [{ body: { error: "No query" } }, "evidence-refused"],
  ])("%j is %s", async (reply, code) => {
    const { source } = await open(reply);
    await expect(source(QUERY, signal)).rejects.toMatchObject({ problem: { code } });
  });
});
