// What the build changes in the libraries that it bundles. Most edits cut code that we never call but
// that a bundler must keep, because it hangs on a class. An edit that no longer fits stops the build.
import { readFile } from "node:fs/promises";

const replace = (before, after) => (source) => {
  const edited = source.replace(before, after);
  if (edited === source) throw new Error(`expected ${before}`);
  return edited;
};

/** Matches a function, method or object literal from its first words to its closing brace. */
const block = (head) => new RegExp(`^( *)${head}.*\\n(?:\\1 .*\\n|\\n)*\\1\\}.*\\n`, "m");

const withoutMethods = (...names) =>
  names.map((name) => replace(block(`(?:async )?${name}\\(`), ""));

const emptyClass = (name) => [() => `export class ${name} {}`];

const UNUSED_OPENAI_RESOURCES = [
  ...["Admin", "Audio", "Batches", "Beta", "Containers", "Conversations", "Evals", "Files"],
  ...["FineTuning", "Graders", "Images", "Models", "Moderations", "Realtime", "Skills", "Uploads"],
  ...["Responses", "VectorStores", "Videos", "Webhooks"],
];

/** Chat completions and embeddings stay, as whole JSON replies. The connection writes the headers. */
const openAi = {
  ...Object.fromEntries(
    UNUSED_OPENAI_RESOURCES.flatMap((name) => {
      const stem = name.replace(/\B[A-Z]/g, "-$&").toLowerCase();
      return [stem, `${stem}/${stem}`].map((at) => [
        `openai/resources/${at}.mjs`,
        emptyClass(name),
      ]);
    }),
  ),
  "openai/resources/chat/completions/completions.mjs": [
    ...withoutMethods("constructor", "retrieve", "update", "list", "delete"),
    ...withoutMethods("parse", "runTools", "stream"),
    replace(/^(?:import (?!\{ APIResource ).*|export \{.*|Completions\.Messages = .*)$/gm, ""),
  ],
  "openai/client.mjs": [
    ...withoutMethods("getAPIList", "requestAPIList", "withOptions"),
    // The queue retries, and the client never does.
    ...withoutMethods("retryRequest", "calculateDefaultRetryTimeoutMillis"),
    replace(/^(?:import \* as (?:Pagination|Uploads) .*|OpenAI\.to\w*File = .*)$/gm, ""),
    replace("...getPlatformHeaders(),", ""),
  ],
  "openai/index.mjs": [() => 'export { OpenAI as default } from "./client.mjs";'],
  "openai/auth/workload-identity-auth.mjs": emptyClass("WorkloadIdentityAuth"),
  "openai/core/streaming.mjs": emptyClass("Stream"),
  "openai/internal/utils/query.mjs": [
    () => "export const stringifyQuery = (query) => String(new URLSearchParams(query));",
  ],
};

const gemini = {
  "@google/generative-ai/dist/index.mjs": [
    // It calls the global `fetch`, which in Obsidian belongs to every plugin. Now a call carries its own.
    replace("const fetchOptions = {};", "const fetchOptions = { fetch: requestOptions.fetch };"),
    replace("await fetchFn(url, fetchOptions)", "await fetchOptions.fetch(url, fetchOptions)"),
    ...withoutMethods("generateContentStream", "startChat", "countTokens", "embedContent"),
    ...withoutMethods("getGenerativeModelFromCachedContent"),
  ],
};

/** ESLint refuses the methods that are cut here, which Zod's types still offer. */
const zod = {
  "zod/v4/classic/schemas.js": [
    // The compiler evaluates code, which a plugin must not.
    replace("core.$ZodObjectJIT.init", "core.$ZodObject.init"),
    // Values that contain themselves, which JSON never does.
    replace("core.config({ memoizer: core.memoizer() });", ";"),
    // The export to JSON Schema.
    replace(/^ *inst\._zod\.processJSONSchema = .*$/gm, ""),
    replace(block("jsonSchema: \\{"), ""),
    ...withoutMethods("toJSONSchema"),
    // Intersections.
    ...withoutMethods("and"),
    // The deprecated formats: `z.string().url()`, where `z.url()` stays.
    replace(/^\}, \{\n {4}email\(params\) \{\n(?: .*\n)*/m, ""),
    // Through the index, every helper would be kept.
    replace('import { util } from "../core/index.js"', 'import * as util from "../core/util.js"'),
    replace(/\bcore\.util\./g, "util."),
  ],
};

/** Notes are parsed whole, and never coloured. */
const markdown = {
  // Finding a node by its position. Some of these are methods of two or three classes.
  "@lezer/common/dist/index.js": [
    ...withoutMethods("cursorAt", "resolveStack", "enterUnfinishedNodesBefore", "moveTo"),
    ...withoutMethods(
      "resolve",
      "resolve",
      "resolveInner",
      "resolveInner",
      "enter",
      "enter",
      "enter",
    ),
    ...withoutMethods("matchContext", "matchContext", "toString", "toString", "childString"),
  ],
  "@lezer/markdown/dist/index.js": [
    replace(block("class FragmentCursor "), "class FragmentCursor {}\n"),
    replace(block("const markdownHighlighting = "), ""),
    replace(".extend(markdownHighlighting)", ""),
    replace(/, style: (?:\{ .*? \}|tags\.[\w.()]+) \}/g, " }"),
    replace(/^ *style: .*tags\..*\n/gm, ""),
    replace(block("if \\(style\\) \\{"), ""),
    replace(/^ *if \(styles\)\n.*styleTags.*\n/m, ""),
    replace("import { styleTags, tags, Tag } from '@lezer/highlight';", ""),
  ],
};

/** Lets the bundler drop the tags and schemas that we do not use. */
const yaml = {
  "js-yaml/dist/js-yaml.mjs": [
    replace(/^var \w+ = (?=define\w+Tag\(|new Schema\()/gm, "$&/* @__PURE__ */ "),
  ],
};

const EDITS = { ...openAi, ...gemini, ...zod, ...markdown, ...yaml };

const fileInPackage = (path) => path.replaceAll("\\", "/").split("node_modules/").at(-1);

function edit(file, source) {
  try {
    return EDITS[file].reduce((text, change) => change(text), source);
  } catch (error) {
    throw new Error(`${file} has changed: ${error.message}`, { cause: error });
  }
}

export const libraryEditsForEsbuild = {
  name: "library-edits",
  setup(build) {
    build.onLoad({ filter: /node_modules/ }, async ({ path }) => {
      const file = fileInPackage(path);
      return EDITS[file] && { contents: edit(file, await readFile(path, "utf8")) };
    });
  },
};

export const libraryEditsForVite = {
  name: "library-edits",
  transform(source, id) {
    const file = fileInPackage(id.split("?")[0]);
    return EDITS[file] && edit(file, source);
  },
};
