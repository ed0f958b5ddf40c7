import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)(?:[-.].*)?$/i;
const IN_PACKAGE = /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)\/(.*)$/;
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
  (existsSync(folder) ? readdirSync(folder).sort() : [])
    .filter((name) => LICENCE_FILE.test(name))
    .map((name) => read(join(folder, name)).replaceAll("\r\n", "\n").trim());

/** Code that a package took from elsewhere has a licence of its own, beside it or beside its source. */
function licencesOf(root, file) {
  const steps = file.split("/");
  return steps
    .map((_, depth) => join(...steps.slice(0, depth)))
    .flatMap((folder) => [join(root, folder), join(root, "src", folder)])
    .flatMap(licencesIn);
}

/** A comment with our licence and that of each package in a build. A package without one stops it. */
export function licenceNotices(metafile) {
  const byPackage = new Map();
  for (const path of bundledFiles(metafile).sort()) {
    const [, root, file] = IN_PACKAGE.exec(path) ?? [];
    if (root) byPackage.set(root, [...(byPackage.get(root) ?? []), ...licencesOf(root, file)]);
  }
  const notices = [[".", licencesIn(".")], ...byPackage].map(([root, texts]) => {
    const { name, version } = JSON.parse(read(join(root, "package.json")));
    if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);
    return [`=== ${name} ${version} ===`, ...new Set(texts)].join("\n\n");
  });
  return `/*! Licences\n\n${notices.join("\n\n").replaceAll("*/", "* /")}\n*/\n`;
}
