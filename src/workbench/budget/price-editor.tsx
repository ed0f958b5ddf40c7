import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { priceKey, priceSchema, RATE_NAMES } from "../../core/budget/prices";
import { priceRows } from "../../core/words/report-tables";
import { Callout, ProblemCallout } from "../controls";
import { Field } from "../dialogs/fields";
import { useAction, useLoaded } from "../hooks";
import { useWorkbench } from "../workbench";
import { FigureTable } from "./figure-table";

type Typed = Partial<Record<(typeof RATE_NAMES)[number], string>>;

const ratesSchema = priceSchema.omit({ asOf: true });

/** The price table, and a form for one row. Naming a listed model fills in its prices. */
export function PriceEditor(): VNode {
  const { razor, words } = useWorkbench();
  const { prices: say } = words.budget;
  const rows = useLoaded(() => razor.spending.prices, [], ["settings"]).value ?? [];
  const model = useSignal("");
  const typed = useSignal<Typed>({});
  const isRefused = useSignal(false);
  const { problem, run } = useAction();
  const rowOf = (name: string): (typeof rows)[number] | undefined =>
    rows.find((row) => row.model === priceKey(name));

  const name = (text: string): void => {
    const [left, row] = [rowOf(model.value), rowOf(text)];
    model.value = text;
    // A name passes through its own prefixes as it is typed, and must not keep their prices.
    if (row !== left)
      typed.value = Object.fromEntries(RATE_NAMES.map((rate) => [rate, String(row?.[rate] ?? "")]));
  };
  const save = (): void => {
    const given = Object.entries(typed.value).filter(([, text]) => text.trim() !== "");
    const { data } = ratesSchema.safeParse(
      Object.fromEntries(given.map(([rate, text]) => [rate, Number(text)])),
    );
    isRefused.value = !data || model.value.trim() === "";
    if (data && !isRefused.value) run(() => razor.spending.setPrice(model.value, data));
  };
  return (
    <div class="razor-form razor-stack">
      <div class="razor-muted">{say.desc}</div>
      <div class="razor-prices" role="group" tabIndex={0} aria-label={say.name}>
        <FigureTable table={priceRows(rows, say)} />
      </div>
      <Field name={say.model}>
        <input
          type="text"
          list="razor-priced-models"
          value={model.value}
          onInput={(event) => name(event.currentTarget.value)}
        />
      </Field>
      <datalist id="razor-priced-models">
        {rows.map((row) => (
          <option key={row.model} value={row.model} />
        ))}
      </datalist>
      <div class="razor-rates">
        {RATE_NAMES.map((rate) => (
          <Field key={rate} name={say.rates[rate]}>
            <input
              type="text"
              inputMode="decimal"
              value={typed.value[rate] ?? ""}
              onInput={(event) =>
                (typed.value = { ...typed.value, [rate]: event.currentTarget.value })
              }
            />
          </Field>
        ))}
      </div>
      {isRefused.value && <Callout tone="error">{say.needed}</Callout>}
      <ProblemCallout problem={problem} />
      <div class="razor-form-buttons">
        {rowOf(model.value)?.isOwn && (
          <button
            type="button"
            onClick={() => run(() => razor.spending.setPrice(model.value, null))}
          >
            {say.reset}
          </button>
        )}
        <button type="button" class="mod-cta" onClick={save}>
          {say.save}
        </button>
      </div>
    </div>
  );
}
