import { type SQLWrapper, sql } from "drizzle-orm";

// Both sides of the ledger's full-text search. An index holds `searchVector`, so a change to it needs a migration.

/** Amounts as bare digits: "$5,000.00" and "5.000 €" both become "5000", and "10-20" two numbers. */
const withPlainNumbers = (text: SQLWrapper) =>
  sql`regexp_replace(regexp_replace(${text}, '(?<=[0-9])([,.’](?=[0-9]{3}(?![0-9]))|[,.]00(?![0-9]))', '', 'g'), '[$€£¥₹]|(?<=[0-9])-(?=[0-9])', ' ', 'g')`;

/**
 * Indexes the reason's words, the whole case id, and the number in an id such as "A-1041". An
 * imported row has no case id, so its trace id is used.
 */
export function searchVector({ reason, caseId, id }: Record<"reason" | "caseId" | "id", SQLWrapper>) {
  const named = sql`lower(coalesce(${caseId}, ${id}))`;
  const ids = sql`array_remove(array[${named}, substring(${named} from '^[^0-9]+([0-9]+)$')], null)`;
  return sql`(to_tsvector('english', ${withPlainNumbers(sql`coalesce(${reason}, '')`)}) || array_to_tsvector(${ids}))`;
}

const asWords = (text: string) => sql`plainto_tsquery('english', ${withPlainNumbers(sql`${text}::text`)})`;
const asId = (text: string) => sql`lower(${`'${text.replace(/['\\]/g, "$&$&")}'`}::text)::tsquery`;

/**
 * Matches all of the words, or the whole text as an id. A word with a digit may also be an id, as
 * in "#A-1041 late". No character acts as a search operator.
 */
export function searchQuery(text: string) {
  const words = text.trim().split(/\s+/);
  const hasDigit = (word: string) => /\d/.test(word);
  const all = [
    asWords(words.filter((word) => !hasDigit(word)).join(" ")),
    ...words.filter(hasDigit).map((word) => sql`(${asWords(word)} || ${asId(word.replace(/^#|[,.:;]$/g, ""))})`),
  ];
  return sql`((${sql.join(all, sql` && `)}) || ${asId(text.trim() || text)})`;
}
