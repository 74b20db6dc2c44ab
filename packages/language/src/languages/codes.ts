/**
 * The built-in languages, by ISO 639-1 code. Separate from their data, so that a browser can
 * validate a kind without loading it.
 */
export const BUILT_IN_LANGUAGES = ["en", "es", "pt", "fr", "de", "it", "nl", "pl", "ru", "ja", "zh"] as const;
