import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inertBold, inertLine, inertText } from "../../../src/core/notes/inert-text";
import { toFileName } from "../../../src/core/notes/names";
import { BUILT_IN_TYPES } from "../../../src/core/notes/node-types";
import { splitSections } from "../../../src/core/notes/sections";
import { LANGUAGES } from "../../../src/core/ports/language";
import { builtInType } from "../../../src/core/notes/types/built-in";
import { fieldsOf, parseBody, renderBody } from "../../support/built-in-types";
import { bodyOf, hostileText, plainText } from "./arbitraries";
import { readFields } from "./read-fields";

const render = (type, body, language = "en", title = "Title") =>
  renderBody(type, body, { title, language, linkTarget: toFileName });

const anyLanguage = fc.constantFrom(...LANGUAGES);

describe.each(BUILT_IN_TYPES)("%s", (type) => {
  test("render then parse gives back the fields, however the file is saved", () => {
    fc.assert(
      fc.property(bodyOf(type, plainText), anyLanguage, (body, language) => {
        const text = render(type, body, language);
        expect(text).toMatch(/^# Title\n[^\r]*[^\n]\n$/);
        expect(readFields(builtInType(type), text)).toEqual(body);
        expect(readFields(builtInType(type), `\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(
          body,
        );
      }),
      { numRuns: 40 },
    );
  });

  test("hostile text comes back inert, and no section is forged or lost", () => {
    // The letter keeps the text from being blank or reading as a list marker.
    const text = hostileText.map((hostile) => `x${hostile}`);
    fc.assert(
      fc.property(bodyOf(type, text), anyLanguage, hostileText, (body, language, title) => {
        const note = render(type, body, language, title);
        expect(splitSections(note).map((section) => section.heading)).toEqual(
          fieldsOf(type).map((field) => field.heading[language]),
        );
        const fields = readFields(builtInType(type), note);
        const { children } = parseBody(type, note);
        const linked = [];
        for (const { key, schema } of fieldsOf(type)) {
          if (schema.childType) linked.push(...body[key].map((child) => toFileName(child.name)));
          else expect(fields[key]).toEqual(inertFormOf(body[key], schema));
        }
        expect(children.map((child) => child.target)).toEqual(linked);
      }),
      { numRuns: 60 },
    );
  });
});

function inertFormOf(value, schema) {
  const mapValues = (record, change) =>
    Object.fromEntries(Object.entries(record).map(([key, v], index) => [key, change(v, index)]));
  if (schema.type === "string") return inertText(value);
  if (schema.type === "object") {
    return mapValues(value, (v) => (Array.isArray(v) ? v.map(inertLine) : inertLine(v)));
  }
  return value.map((item) =>
    typeof item === "string"
      ? inertLine(item)
      : mapValues(item, (text, index) => (index === 0 ? inertBold(text) : inertLine(text))),
  );
}
