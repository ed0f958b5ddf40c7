// Scores fact verification on the public claim sets.
//
//   npm run bench claims                       passage selection by words, with no model
//   npm run bench claims -- --built-in         and with the built-in embeddings
//   npm run bench claims -- --sample 60 ...    a chat model too, named by the command line's own flags
import { Command } from "commander";
import { flag, readInput, wholeNumber } from "../src/core/commands/fields";
import {
  GLOBAL_OPTIONS,
  readGlobalOptions,
  type GlobalOptions,
} from "../src/hosts/cli/options.mts";
import { cliWords } from "../src/hosts/cli/program.mts";
import { flagOf, optionOf } from "../src/hosts/cli/usage.mts";
import { hostWords } from "../src/hosts/cli/words/index.mts";
import { hasPublicData } from "../test/support/public-data";
import { scoreSelection } from "./claims/selection";
import { scoreVerdicts } from "./claims/verdicts";
import { embeddersFrom } from "./duplicates/embedders";

const OWN = {
  sample: wholeNumber(300).optional(),
  skip: wholeNumber(300).optional(),
  builtIn: flag,
};

const words = cliWords("en");
const program = new Command("npm run bench claims --")
  .addOption(optionOf("sample", OWN.sample, "judge this many claims of each set"))
  .addOption(optionOf("skip", OWN.skip, "leave out the first so many, to tune on others"))
  .addOption(optionOf("builtIn", OWN.builtIn, "also select passages with the built-in embeddings"));
for (const key of Object.keys(GLOBAL_OPTIONS) as (keyof GlobalOptions)[])
  program.addOption(optionOf(key, GLOBAL_OPTIONS[key], hostWords(words).help[key]));
const given = program.parse().opts();
const options = readGlobalOptions(given, words);
const { sample, skip, builtIn } = readInput(OWN, given, words, flagOf);

if (hasPublicData) {
  const { embeddingUrl: url, embeddingModel } = options;
  const model = embeddingModel === undefined ? [] : [embeddingModel];
  await scoreSelection(await embeddersFrom({ "built-in": builtIn, url, model }));
  if (sample !== undefined) await scoreVerdicts(options, sample, skip);
} else {
  console.log("Skipped: set RAZOR_TEST_DATA to the folder that holds claims/.");
}
