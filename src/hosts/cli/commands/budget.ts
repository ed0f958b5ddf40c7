import { Argument, Option } from "commander";
import {
  CAP_UNITS,
  STANDING_SCOPES,
  type Cap,
  type CapUnit,
  type StandingScope,
} from "../../../core/budget/caps";
import { RATE_NAMES, type Price } from "../../../core/budget/prices";
import { priceRows } from "../../../core/words/report-tables";
import { inColumns } from "../../../core/commands/columns";
import type { CommandTools, Report } from "../../../core/commands/command";
import { amountIn, oneOf, UsageError } from "../options";
import type { Session } from "../session";

const NONE = "none";

const isNone = (text: string): boolean => text.trim().toLowerCase() === NONE;

export function addBudgetCommands({ program, words, action }: CommandTools): void {
  const { cli: help, prices: priceWords } = words.budget;
  const budget = program.command("budget").description(help.budget).action(action(showBudget));
  const cap = budget
    .command("cap")
    .description(help.cap)
    .addArgument(
      new Argument("<scope>").choices(STANDING_SCOPES).argParser(oneOf(words, STANDING_SCOPES)),
    )
    .action(action(setCap));
  for (const unit of CAP_UNITS)
    cap.option(`--${unit} <n>`, help.capUnit[unit], (text) =>
      isNone(text) ? NONE : amountIn(words, unit)(text),
    );
  budget
    .command("cheaper <provider>")
    .description(help.cheaper)
    .action(
      action(async (session, providerId: string) => {
        await session.razor.spending.setCheaper(isNone(providerId) ? null : providerId);
        return showBudget(session);
      }),
    );

  const prices = program.command("prices").description(help.prices).action(action(showPrices));
  const changePrice = async (
    session: Session,
    model: string,
    price: Omit<Price, "asOf"> | null,
  ): Promise<Report> => {
    await session.razor.spending.setPrice(model, price);
    return showPrices(session);
  };
  const set = prices.command("set <model>").description(help.setPrice).action(action(changePrice));
  for (const rate of RATE_NAMES) {
    const flag = rate.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    set.addOption(
      new Option(`--${flag} <usd>`, priceWords.rates[rate])
        .argParser(amountIn(words, "usd"))
        .makeOptionMandatory(rate === "input" || rate === "output"),
    );
  }
  prices
    .command("reset <model>")
    .description(help.resetPrice)
    .action(action((session, model: string) => changePrice(session, model, null)));
}

async function setCap(
  session: Session,
  scope: StandingScope,
  given: Partial<Record<CapUnit, number | typeof NONE>>,
): Promise<Report> {
  const changes = Object.entries(given).map(([unit, limit]) => [
    unit,
    limit === NONE ? null : limit,
  ]);
  if (changes.length === 0) throw new UsageError(session.words.budget.cli.capWhat);
  await session.razor.spending.setCap(scope, Object.fromEntries(changes) as Partial<Cap>);
  return showBudget(session);
}

async function showBudget({ razor: { spending }, words }: Session): Promise<Report> {
  const say = words.budget;
  const status = await spending.status();
  const { caps } = spending;
  const limits = [
    ...status.gauges.map((gauge) => `${say.scopes[gauge.scope]}: ${say.gauge(gauge)}`),
    ...CAP_UNITS.flatMap((unit) => {
      const limit = caps.group[unit];
      return limit === null ? [] : `${say.scopes.group}: ${say.amount(unit, limit)}`;
    }),
  ];
  const byDay = status.days.flatMap(({ day, byPurpose }) =>
    Object.entries(byPurpose).map(
      ([taskType, totals]) => `  ${day}  ${words.task({ taskType })}: ${say.spent(totals)}`,
    ),
  );
  return {
    json: { ...status, caps },
    lines: [
      `${say.title}: ${say.modes[status.mode]}`,
      ...(limits.length > 0 ? limits : [say.noCaps]).map((line) => `  ${line}`),
      ...(caps.cheaperProviderId
        ? [`  ${say.settings.cheaper.name}: ${caps.cheaperProviderId}`]
        : []),
      `${say.scopes.day}: ${say.spent(status.today)}`,
      `${say.scopes.month}: ${say.spent(status.month)}`,
      ...byDay,
    ],
  };
}

function showPrices({ razor: { spending }, words }: Session): Report {
  const { prices } = words.budget;
  return {
    json: { prices: spending.prices },
    lines: [...inColumns(priceRows(spending.prices, prices)), prices.desc],
  };
}
