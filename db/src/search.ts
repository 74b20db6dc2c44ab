import { type SQLWrapper, sql } from "drizzle-orm";

// Both sides of the ledger's full-text search. An index holds `searchVector`, so a change to it needs a migration.

/** Amounts as bare digits: "$5,000.00" and "5.000 €" both become "5000", and "10-20" two numbers. */
const withPlainNumbers = (text: SQLWrapper) =>
  sql`regexp_replace(regexp_replace(${text}, '(?<=[0-9])([,.’](?=[0-9]{3}(?![0-9]))|[,.]00(?![0-9]))', '', 'g'), '[$€£¥₹]|(?<=[0-9])-(?=[0-9])', ' ', 'g')`;

/** The reason's words, the case's whole id, and the number in an id such as "A-1041". An imported row has only its own id. */
export function searchVector({ reason, caseId, id }: Record<"reason" | "caseId" | "id", SQLWrapper>) {
  const named = sql`lower(coalesce(${caseId}, ${id}))`;
  const ids = sql`array_remove(array[${named}, substring(${named} from '^[^0-9]+([0-9]+)$')], null)`;
  return sql`(to_tsvector('english', ${withPlainNumbers(sql`coalesce(${reason}, '')`)}) || array_to_tsvector(${ids}))`;
}

/** All of the words, or the whole text as an id. Nothing in it is an operator. */
export function searchQuery(text: string) {
  const lexeme = `'${text.replace(/['\\]/g, "$&$&")}'`;
  return sql`(plainto_tsquery('english', ${withPlainNumbers(sql`${text}::text`)}) || lower(${lexeme}::text)::tsquery)`;
}
