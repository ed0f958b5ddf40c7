import { fieldsOf, partOfBody } from "../../src/core/notes/schema";

/** What a model is asked for when it writes a whole body. */
export const bodySchema = (type) =>
  partOfBody(
    type,
    fieldsOf(type).map(({ key }) => key),
  ).schema;
