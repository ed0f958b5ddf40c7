// Compiles the node schemas to plain functions, because Obsidian forbids compiling code at run time.
import { readFileSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import Ajv from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";

const SOURCE = new URL("../docs/schemas/node_schemas.json", import.meta.url);
const OUTPUT = new URL("../src/core/notes/node-validators.generated.js", import.meta.url);
const VISIBLE_CHARACTER = "[^\\s\\p{C}]";

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/** Referring to these, not repeating them, keeps the bundle small. */
const SHARED = { text: { type: "string", pattern: VISIBLE_CHARACTER } };

/** A list of one shape is compiled once, however many fields have it. */
function shared(rules) {
  const names = Object.keys(SHARED);
  const known = names.find((name) => isDeepStrictEqual(SHARED[name], rules));
  const name = known ?? `list${names.length}`;
  SHARED[name] = rules;
  return { $ref: name };
}

/** What a reply must satisfy. Size bounds are left out: a long answer is not a wrong one. */
function rulesOf({ type, properties, items, enum: choices, mayBeBlank }) {
  if (properties) {
    return { type, properties: mapValues(properties, rulesOf), required: Object.keys(properties) };
  }
  if (items) return shared({ type, items: rulesOf(items) });
  if (choices) return { enum: choices };
  return mayBeBlank ? { type } : { $ref: "text" };
}

const { types, metadata } = JSON.parse(readFileSync(SOURCE, "utf8"));
const rules = mapValues({ ...mapValues(types, (type) => type.body), metadata }, rulesOf);
const ajv = new Ajv({
  schemas: { ...SHARED, ...rules },
  allErrors: true,
  inlineRefs: false,
  messages: false,
  loopRequired: 1,
  code: { source: true, esm: true },
});
const exportNames = mapValues(rules, (_, name) => name);

// Our messages name a fault by its place in the reply alone, and no rule changes the data.
const UNUSED = /schemaPath:"[^"]*",|,parentData:\w+,parentDataProperty:[\w"]+,rootData/g;
const code = standaloneCode(ajv, exportNames).replace(UNUSED, "");
writeFileSync(OUTPUT, code);
