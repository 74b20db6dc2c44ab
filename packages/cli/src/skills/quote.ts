const UNSAFE = /[<>`\p{C}\p{Zl}\p{Zp}]|(?<=-)-/gu;

const escaped = (text: string) =>
  text
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");

/**
 * A JSON value on one line that can open no tag, code span or heading, and hides no character. It holds no "---"
 * either, at which the reference parser ends the front matter even within quotes.
 */
export const quote = (value: string | number | boolean | object) => JSON.stringify(value).replace(UNSAFE, escaped);
