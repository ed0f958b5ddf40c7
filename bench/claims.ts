// Scores fact verification on the public claim sets.
//
//   npm run bench claims                       passage selection by words, with no model
//   npm run bench claims -- --built-in         and with the built-in embeddings
//   npm run bench claims -- --sample 60 ...    a chat model too, named by the command line's own flags
import { Command } from "commander";
import { addGlobalOptions, wholeNumber, type GlobalOptions } from "../src/hosts/cli/options";
import { cliWords } from "../src/i18n/cli-words";
import { hasPublicData } from "../test/support/public-data";
import { scoreSelection } from "./claims/selection";
import { scoreVerdicts } from "./claims/verdicts";
import { embeddersFrom } from "./duplicates/embedders";

const words = cliWords("en");
const program = new Command("npm run bench claims --")
  .option("--sample <n>", "judge this many claims of each set", wholeNumber(words, 300))
  .option("--built-in", "also select passages with the built-in embeddings");
addGlobalOptions(program, words);
const options = program.parse().opts<GlobalOptions & { sample?: number; builtIn?: true }>();

if (hasPublicData) {
  const { builtIn, embeddingUrl: url, embeddingModel, sample } = options;
  const model = embeddingModel === undefined ? [] : [embeddingModel];
  await scoreSelection(await embeddersFrom({ "built-in": builtIn, url, model }));
  if (sample !== undefined) await scoreVerdicts(options, sample);
} else {
  console.log("Skipped: set RAZOR_TEST_DATA to the folder that holds claims/.");
}
