import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const LICENCE_FILE = /^(?:licen[cs]e|copying|copyright|notice)(?:[-.].*)?$/i;
const PACKAGE = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
/** How esbuild heads each file in a bundle that it does not minify. */
const FILE_HEADING = /^ *\/\/ (\S*node_modules\/\S+)$/gm;

const read = (path) => readFileSync(path, "utf8");

/** The files that left code in a build, with those in a generated bundle, such as the worker. */
function bundledFiles({ outputs }) {
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) =>
      path.endsWith(".generated.js")
        ? Array.from(read(path).matchAll(FILE_HEADING), ([, file]) => file)
        : path,
    );
}

const licencesIn = (folder) =>
  readdirSync(folder)
    .sort()
    .filter((name) => LICENCE_FILE.test(name))
    .map((name) => read(join(folder, name)).replaceAll("\r\n", "\n").trim());

/** A comment with our licence and that of each package in a build. A package without one stops it. */
export function licenceNotices(metafile) {
  const packages = new Set(
    bundledFiles(metafile)
      .sort()
      .flatMap((path) => PACKAGE.exec(path)?.[0] ?? []),
  );
  const notices = [".", ...packages].map((root) => {
    const texts = licencesIn(root);
    const { name, version } = JSON.parse(read(join(root, "package.json")));
    if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);
    return [`=== ${name} ${version} ===`, ...new Set(texts)].join("\n\n");
  });
  return `/*! Licences\n\n${notices.join("\n\n").replaceAll("*/", "* /")}\n*/\n`;
}
