import type { Signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { editorWords } from "../../i18n/editor-words";
import { useWorkbench } from "../workbench";

/** One control, under its name. */
export const Field = ({
  name,
  children,
}: Readonly<{ name: string; children: ComponentChildren }>): VNode => (
  <label class="razor-field">
    <span class="razor-field-name">{name}</span>
    {children}
  </label>
);

export function GuidanceField({ guidance }: Readonly<{ guidance: Signal<string> }>): VNode {
  const { form } = editorWords(useWorkbench().words);
  return (
    <Field name={form.guidance}>
      <input
        type="text"
        data-autofocus
        placeholder={form.guidanceExample}
        value={guidance.value}
        onInput={(event) => (guidance.value = event.currentTarget.value)}
      />
    </Field>
  );
}
