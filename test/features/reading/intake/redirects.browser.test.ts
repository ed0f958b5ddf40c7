import { describe, expect, test } from "vitest";
import { hasBrowser, startPlugin } from "../../../support/plugin";
import { webServer } from "../../../support/web-server";
import { ARTICLE, pageWith } from "./pages";

/** A site that redirects to what follows `?to=`, under a public name, and a private one beside it. */
async function sites(options) {
  const page = { headers: { "content-type": "text/html" }, body: pageWith(ARTICLE) };
  const outer = await webServer(({ url }) => {
    const location = url.searchParams.get("to");
    if (location) return { status: 302, headers: { location }, body: "Moved." };
    return url.pathname === "/gone" ? { status: 404, body: "Not here!" } : page;
  });
  const inner = await webServer(() => page);
  const host = await startPlugin(options);
  const named = ({ origin }, name) => origin.replace("127.0.0.1", name);
  const site = named(outer, "news.public.test");
  const read = (source: string) =>
    host.runCli("cognitive-razor:read", { source, extract: "true" }).catch(String);
  return {
    ...{ outer, inner, site, read },
    otherSite: named(outer, "other.public.test"),
    privateSites: ["127.0.0.1", "localhost", "nas.private.test"].map((name) => named(inner, name)),
    via: (...hops: string[]) =>
      read(hops.reduceRight((to, from) => `${from}/?to=${encodeURIComponent(to)}`)),
  };
}

const READ = "Entropy";
const SAVE_IT = "save it as a PDF or HTML file, and read that file.";

describe.skipIf(!hasBrowser)("a page's redirects in the plugin", { timeout: 240_000 }, () => {
  test("on a computer, lead to any public site and to no private one", async () => {
    const { outer, inner, site, otherSite, privateSites, via } = await sites({});
    expect(await via(site, otherSite)).toContain(READ);
    for (const target of privateSites) {
      expect(await via(site, target)).toContain("redirects to this device or a private network");
      expect(await via(outer.origin, site, otherSite, target)).toContain("a private network");
    }
    expect(inner.requests).toEqual([]);
    expect(await via(outer.origin, privateSites[2])).toContain(READ);
  });

  test.each([
    ["on a phone", { mobile: true }],
    ["behind a proxy", { hasProxy: true }],
  ])("%s, stay on their site", async (_, options) => {
    const { inner, site, otherSite, privateSites, read, via } = await sites(options);
    expect(await via(site, "/entropy")).toContain(READ);
    expect(await read(`${site}/gone`)).toContain("HTTP 404");
    for (const target of [...privateSites, otherSite])
      expect(await via(site, site, target)).toContain(SAVE_IT);
    expect(await via(site, site.replace("http", "ftp"))).toContain("HTTP 302");
    expect(inner.requests).toEqual([]);
  });

  test.each([
    ["en", SAVE_IT],
    ["zh", "另存为 PDF 或 HTML 文件"],
  ])("where none can be seen, nothing is fetched (%s)", async (language, remedy) => {
    const { outer, site, read } = await sites({ mobile: true, hasNativeHttp: false, language });
    expect(await read(site)).toContain(remedy);
    expect(outer.requests).toEqual([]);
  });
});
