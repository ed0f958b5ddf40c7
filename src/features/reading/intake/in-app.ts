import type { OutsideFile } from "../../../core/ports/outside-file";
import { asFileError, fileNameOf } from "../../../core/ports/vault";
import type { SourcesOffer } from "../../../workbench/command-table";
import type { Views } from "../../../workbench/feature";
import type { Workbench } from "../../../workbench/workbench";
import { vaultPathFor } from "./command-line";
import { kindOfFile } from "./kinds";
import type { SourceInput } from "./source";
import { nameOfInput } from "./take-in";
import { intakeWords } from "./words";

/** Fetches and extracts at once. */
type OpenInputs = (workbench: Workbench, inputs: readonly SourceInput[]) => void;

const WEB_ADDRESS = /^https?:\/\/[^\s/]\S*$/i;
const WIKILINK = /^!?\[\[([^[\]|#]+)[^[\]]*\]\]$/;
/** As the app's "Copy Obsidian URL" gives it. */
const APP_ADDRESS = /^obsidian:\/\/open\?(\S+)$/;

const outsideFile = (file: File): OutsideFile => ({
  name: file.name,
  size: file.size,
  bytes: () => asFileError(file.name, async () => new Uint8Array(await file.arrayBuffer())),
});

/** The file that a lone link names. A link without an extension may as well be a concept to create. */
function linkedIn(text: string): string | null {
  const target = WIKILINK.exec(text)?.[1]?.trim();
  if (target !== undefined) return kindOfFile(target) ? target : null;
  return new URLSearchParams(APP_ADDRESS.exec(text)?.[1]).get("file");
}

/** Lets the console take dropped files, and a lone address or link once the user confirms it. */
export const consoleViews = (open: OpenInputs): Pick<Views, "dropTarget" | "typedOffer"> => ({
  dropTarget: {
    hint: (words) => intakeWords(words).drop,
    drop: (workbench, { paths, files }) =>
      open(workbench, [...paths.map((path) => ({ path })), ...files.map(outsideFile)]),
  },
  typedOffer(workbench, text) {
    const { readPasted } = intakeWords(workbench.words);
    if (WEB_ADDRESS.test(text)) {
      const label = readPasted(nameOfInput({ address: text }).replace(/^\w+:\/\//, ""));
      return { label, run: () => open(workbench, [{ address: text }]) };
    }
    const linked = linkedIn(text);
    if (!linked) return null;
    return {
      label: readPasted(fileNameOf(linked)),
      run: async () => open(workbench, [{ path: await vaultPathFor(workbench.razor, linked) }]),
    };
  },
});

/** For the menu of whatever files and folders hold something to read. */
export const sourcesOffer = (open: OpenInputs): SourcesOffer => ({
  on: "sources",
  at(workbench, { files, folders }) {
    const inputs = [...files.filter(kindOfFile), ...folders].map((path) => ({ path }));
    return inputs.length > 0 ? () => open(workbench, inputs) : null;
  },
});
