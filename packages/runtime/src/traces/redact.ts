import validator from "validator";

const EMAIL = /[\p{L}\p{N}._%+'-]{1,64}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,8}/gu;
const CARD = /(?<!\d)\d(?:[ -]?\d){12,18}(?!\d)/g;
const INTERNATIONAL_PHONE = /\+\d(?:[ .()-]{0,2}\d){7,14}/g;

/** Free text as it may be stored: without e-mail addresses, cards and international phone numbers. */
export function redact(text: string, names: readonly string[] = []) {
  return names
    .reduce((rest, name) => rest.replaceAll(name, "[name]"), text)
    .replace(/[\0\p{Surrogate}]/gu, "\uFFFD")
    .replace(EMAIL, "[e-mail]")
    .replace(INTERNATIONAL_PHONE, "[phone]")
    .replace(CARD, (digits) => (validator.isLuhnNumber(digits) ? "[card]" : digits));
}
