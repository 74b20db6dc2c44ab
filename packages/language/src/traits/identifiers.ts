import { plain } from "../reading/normalize.ts";
import { type Pick, vocabularyFor } from "../reading/vocabulary.ts";

const matching = (pick: Pick) => (text: string) => vocabularyFor().has(pick, plain(text));

/** Each of these classifies a fact by its name. */
export const namesProxy = matching(({ proxies }) => proxies);
export const namesIdentifier = matching(({ identifiers }) => identifiers);
export const namesPeople = matching(({ people }) => people);
export const namesPersonalKey = matching(({ personalKeys, people }) => personalKeys ?? people);

export const addressesAgent = matching(({ ordersToAgent }) => ordersToAgent);
