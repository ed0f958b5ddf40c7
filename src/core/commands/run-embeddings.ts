import type { EmbeddingModel } from "../engine/embeddings";
import { embeddingProfile } from "../models/presets";
import { localityOf, type Locality } from "../models/profile";
import { asksIfLocal, hasDollarCap } from "./locality";
import { embeddingModelFromFlags } from "./run-profiles";
import type { Session } from "./session";

/** Where an embedding model runs, as far as its server tells. */
export const localityOfEmbeddings = async (
  { razor }: Session,
  { profile, modelName }: EmbeddingModel,
): Promise<Locality> =>
  localityOf(await razor.providers.detect(embeddingProfile(profile, modelName)));

/** States what a model's embeddings would cost, and asks before any text goes to a remote one. */
export async function agreesToEmbed(
  session: Session,
  model: EmbeddingModel,
  bodies = 0,
): Promise<boolean> {
  const { razor, terminal, words } = session;
  if ((await localityOfEmbeddings(session, model)) !== "remote") return true;
  const cost = await razor.embeddings.estimate(model, bodies);
  const question = `${words.questions.embeddingCost(cost, model.profile.providerId)} ${words.questions.goOn}`;
  return cost.notes === 0 || terminal.confirm(question, true);
}

const settled = new WeakSet<Session>();

/** Before a scan, or a job that writes so many `bodies`: settles which embeddings this run uses, by its flags. */
export async function chooseEmbeddings(session: Session, bodies = 0): Promise<void> {
  const { razor, words, options } = session;
  const isRehearsal = options.dryRun ?? options.preview;
  if (isRehearsal) razor.embeddings.withhold();
  const model = embeddingModelFromFlags(options, words);
  if (!model || settled.has(session)) return;
  const agrees = isRehearsal ?? (await agreesToEmbed(session, model, bodies));
  settled.add(session);
  if (!agrees) return;
  razor.embeddings.useForThisRun(model);
  const matters = razor.settings.current.localOnlyFolders.length > 0 || hasDollarCap(session);
  if (isRehearsal || !matters || (await localityOfEmbeddings(session, model)) !== "unknown") return;
  if (await asksIfLocal(session, model.profile))
    razor.providers.stateLocalForThisRun(model.profile);
  else session.terminal.say(words.hints.embeddingLocal);
}
