export { type FieldName, fieldName, type Personal, singular, wordsOfKey } from "@overrule/language";
