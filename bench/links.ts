// How many of a real vault's own links the linker gives back once they are stripped, and how its time grows.
//
//   npm run bench links                        recall and speed
//   npm run bench links -- speed               speed alone
//   npm run bench links -- sample 100 7        that many added links from each vault, by that seed, to label
//   npm run bench links -- new 100 7           the same for added links that the author did not have
//   npm run bench links -- missed 100 7        the same for stripped links that name their target
//   npm run bench links -- strangers 100 7     the same for texts on other subjects, linked as a model's would be
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Linking } from "../src/core/engine/linking";
import { allNamesOf } from "../src/core/notes/concept-names";
import { LinkResolver } from "../src/core/notes/link-resolver";
import { phraseKey } from "../src/core/notes/linking/phrases";
import { scanLinks } from "../src/core/notes/links";
import { noteNameOf } from "../src/core/notes/names";
import { applySplices, type Range } from "../src/core/notes/splices";
import { quickHash } from "../src/core/similarity/hashes";
import { hasPublicData, publicData } from "../test/support/public-data";
import { generateNotes } from "./duplicates/generated-vault";
import { readLabelledSet } from "./duplicates/labelled-set";
import { writeVault } from "./duplicates/open-index";
import { labelledSet, type SetNote } from "./search/labelled-sets";
import { openVault, unpack, VAULTS } from "./vaults/public-vaults";

const [mode, size = "100", seed = "1"] = process.argv.slice(2);

/** Each note with its links to notes turned into the words that they showed. */
function stripped(vault: string) {
  const root = unpack(vault);
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".md"),
  );
  const resolver = new LinkResolver(paths);
  return paths.sort().map((path) => {
    const text = readFileSync(join(root, path), "utf8");
    const links = scanLinks(text)
      .filter(({ isEmbed, property }) => !isEmbed && property === null)
      .map((link) => ({
        ...link,
        text: link.display ?? noteNameOf(link.target),
        // The English vault was published without a folder that many of its links pass through.
        to: resolver.resolve(link.target, path) ?? resolver.resolve(noteNameOf(link.target), path),
      }));
    return {
      path,
      text: applySplices(text, links),
      links: links.filter(({ to }) => to && to !== path),
    };
  });
}

const share = (part: number, whole: number): string =>
  `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;

function printSample(lines: readonly string[]): void {
  const drawn = [...lines].sort((a, b) => quickHash(seed + a) - quickHash(seed + b));
  for (const [place, line] of drawn.slice(0, Number(size)).entries())
    console.log(`${place + 1}. ${line}`);
}

const around = (text: string, at: number, length: number): string =>
  text.slice(Math.max(0, at - 60), at + length + 40).replace(/\s+/g, " ");

const marked = (text: string, range: Range, label: string): string =>
  around(applySplices(text, [{ ...range, text: `⟦${label}⟧` }]), range.start, label.length);

async function measure(vault: string): Promise<void> {
  const notes = stripped(vault);
  const razor = await openVault(writeVault(notes));
  const index = await razor.catalog.index();
  const lines: Record<string, string[]> = { sample: [], new: [], missed: [] };
  const count = { all: 0, found: 0, naming: 0, namingFound: 0 };
  for (const { path, text, links } of notes) {
    const added = await razor.get(Linking).linksFor(path, text);
    const found = new Set(added.map((link) => link.path));
    // A note is linked to once, so a target counts once however often its author linked to it.
    for (const to of new Set(links.map((link) => link.to))) {
      const names = allNamesOf(index.at(to)).map(phraseKey);
      const naming = links.find((link) => link.to === to && names.includes(phraseKey(link.text)));
      count.all++;
      count.found += Number(found.has(to));
      count.naming += Number(Boolean(naming));
      count.namingFound += Number(Boolean(naming) && found.has(to));
      if (naming && !found.has(to))
        lines.missed.push(
          `${path} → ${to}: ${around(text, text.lastIndexOf(naming.text, naming.start), naming.text.length)}`,
        );
    }
    for (const { path: to, ...link } of added) {
      const line = `${noteNameOf(path)} → ${noteNameOf(to)}: ${marked(text, link, link.label)}`;
      lines.sample.push(line);
      if (!links.some((own) => own.to === to)) lines.new.push(line);
    }
  }
  await razor.close();
  console.log(
    `${vault}: ${lines.sample.length} links added to ${notes.length} notes, ${lines.new.length} of them new`,
  );
  console.log(`  stripped links given back: ${share(count.found, count.all)}`);
  console.log(
    `  of those whose words name their target: ${share(count.namingFound, count.naming)}`,
  );
  printSample(lines[mode] ?? []);
}

/** In these texts most names of a vault mean something else. No writer is asked, so the vault is the only witness. */
async function strangers(vault: string, sets: Record<string, readonly SetNote[]>): Promise<void> {
  const razor = await openVault(unpack(vault));
  const linking = razor.get(Linking);
  for (const [name, notes] of Object.entries(sets)) {
    const lines: string[] = [];
    let offered = 0;
    for (const { path, text } of notes) {
      const links = await linking.linksFor(path, text);
      const written = await linking.linkWritten(path, text, [{ start: 0, end: text.length }]);
      offered += links.length;
      for (const link of links.filter((one) => written.includes(one.text)))
        lines.push(
          `${noteNameOf(path)} → ${noteNameOf(link.path)}: ${marked(text, link, link.label)}`,
        );
    }
    console.log(
      `${name}: in ${notes.length} texts, ${lines.length} of ${offered} links have a witness`,
    );
    printSample(lines);
  }
  await razor.close();
}

async function allStrangers(): Promise<void> {
  const { notes: mixed } = readLabelledSet(publicData("duplicates"));
  await strangers(VAULTS[0], {
    textbook: labelledSet("textbook").notes,
    Wikipedia: mixed.filter(({ slice }) => slice === "wikipedia"),
    glossaries: mixed.filter(({ slice }) => slice === "glossary"),
    "XQuAD in English": labelledSet("xquad-en").notes,
  });
  await strangers(VAULTS[1], { "XQuAD in Chinese": labelledSet("xquad-zh").notes });
}

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

/** A text that names a note in every line, in vaults and at lengths ten times apart. */
async function speed(notes: number): Promise<void> {
  const generated = [...generateNotes(notes)];
  const razor = await openVault(writeVault(generated));
  const textOf = (lines: number): string =>
    generated
      .slice(0, lines)
      .map(
        ({ path }) =>
          `Here is a line that speaks of ${noteNameOf(path)}, at the length of most.\n\n`,
      )
      .join("");
  const link = (lines: number) => () => razor.get(Linking).linksFor("New.md", textOf(lines));
  const times = [
    `reading the vault ${await milliseconds(() => razor.catalog.index())}`,
    `first note ${await milliseconds(link(30))}`,
    `30 lines ${await milliseconds(link(30))}`,
    `300 lines ${await milliseconds(link(300))}`,
    `3,000 lines ${await milliseconds(link(3000))}`,
  ];
  console.log(`${notes} notes, in ms: ${times.join(", ")}`);
  await razor.close();
}

if (mode === "strangers") await allStrangers();
else if (mode !== "speed") for (const vault of hasPublicData ? VAULTS : []) await measure(vault);
if (!mode || mode === "speed") for (const notes of [10_000, 100_000]) await speed(notes);
