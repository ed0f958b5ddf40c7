import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const PAGES = [
  ...["README.md", "README.zh.md", "CHANGELOG.md"],
  ...readdirSync("docs", { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];

const read = (path: string) => readFileSync(path, "utf8");

/** As GitHub makes them. */
const anchorsIn = (page: string) =>
  Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const prose = read(page).replace(/```[^]*?```|`[^`\n]*`/g, "");
  const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(
    ([, path, anchor]) => {
      const file = path ? join(dirname(page), decodeURI(path)) : page;
      return !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
