// The functions of a note's structure, for a built-in type given by its name.
import * as parse from "../../src/core/notes/parse";
import * as render from "../../src/core/notes/render";
import { bodyForm } from "../../src/core/notes/schema";
import { builtInType } from "../../src/core/notes/types/built-in";
import * as definition from "../../src/core/notes/types/definition";

export const fieldsOf = (id) => definition.fieldsOf(builtInType(id));
export const parseBody = (id, text) => parse.parseBody(builtInType(id), text);
export const renderBody = (id, ...rest) => render.renderBody(builtInType(id), ...rest);
export const checkBody = (id, value) => bodyForm(builtInType(id)).check(value);

/** What a model is asked for when it writes a whole body. */
export const bodySchema = (id) => bodyForm(builtInType(id)).schema;
