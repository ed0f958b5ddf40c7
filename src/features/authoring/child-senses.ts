import type { Meant } from "../../core/engine/link-witnesses";
import { Linking } from "../../core/engine/linking";
import type { Razor } from "../../core/engine/razor";
import type { TypedNode } from "../../core/notes/catalog";
import type { NodeBody } from "../../core/notes/schema";
import { fieldsOf } from "../../core/notes/types/definition";
import { isRecord } from "../../core/ports/json";
import type { LanguageTag } from "../../core/ports/language-tag";
import type { ConceptNotes } from "./concept-notes";
import { typeNameFor } from "./naming";
import { stringsIn } from "./support";

/**
 * A child is known by its name. If a note on something else has that name, as one on generative models may
 * have "Diffusion", the child gets its type too, so that it neither links to that note nor passes for written.
 */
export async function withChildrenToldApart(
  razor: Razor,
  { path, type }: TypedNode,
  body: NodeBody,
  {
    notesOf,
    meant,
    tag,
  }: Readonly<Pick<ConceptNotes, "notesOf"> & { meant: Meant; tag: LanguageTag }>,
): Promise<NodeBody> {
  const parent = { path, text: stringsIn(body).join("\n\n") };
  const toldApart = async (child: unknown, nodeType: string): Promise<unknown> => {
    if (!isRecord(child) || typeof child.name !== "string") return child;
    const named = { name: child.name, nodeType, language: { tag } };
    const [namesake] = notesOf(named);
    const isOther =
      namesake &&
      !meant.get(namesake.path) &&
      (await razor.get(Linking).isOnOtherSense(namesake.path, named.name, parent));
    return isOther ? { ...child, name: `${named.name} (${typeNameFor(razor, named)})` } : child;
  };
  const renamed: Record<string, unknown> = { ...body };
  for (const { key, schema } of fieldsOf(type)) {
    const [{ childType }, children] = [schema, body[key]];
    if (childType && Array.isArray(children))
      renamed[key] = await Promise.all(children.map((child) => toldApart(child, childType)));
  }
  return renamed as NodeBody;
}
