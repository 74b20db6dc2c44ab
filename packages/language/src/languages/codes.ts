/** The languages that are built in, by ISO 639-1. Apart from their data, so that a browser can validate a kind. */
export const BUILT_IN_LANGUAGES = ["en", "es", "pt", "fr", "de", "it", "nl", "pl", "ru", "ja", "zh"] as const;
