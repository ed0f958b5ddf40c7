import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LinkResolver } from "../../../src/core/notes/link-resolver";
import { scanLinks } from "../../../src/core/notes/links";
import { hasPublicData, publicData } from "../../support/public-data";

describe.skipIf(!hasPublicData)("against captures of the real app", () => {
  const read = (name) => readFileSync(publicData("obsidian-captures", name), "utf8");
  const captures = () =>
    readdirSync(publicData("obsidian-captures"))
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(read(name)));

  test("the same links are found at the same offsets", () => {
    for (const { filePath, fileContents, cachedMetadata } of captures()) {
      const { links = [], embeds = [], frontmatterLinks = [] } = cachedMetadata;
      const recorded = [...frontmatterLinks, ...links, ...embeds].map((link) =>
        [link.link, link.original, link.position?.start.offset].join(),
      );
      const found = scanLinks(fileContents).map(({ target, subpath, start, end, property }) =>
        [target + subpath, fileContents.slice(start, end), property ? "" : start].join(),
      );
      expect(found.sort(), filePath).toEqual(recorded.sort());
    }
  });

  test("they resolve to the same files", () => {
    const resolver = new LinkResolver(read("vault-paths.txt").trim().split("\n"));
    for (const { filePath, resolveLinkToPath } of captures()) {
      for (const [link, path] of Object.entries(resolveLinkToPath)) {
        expect(resolver.resolve(link, filePath), link).toBe(path);
      }
    }
  });
});
