import { isDataKey } from "@overrule/core";
import { type FieldName, fieldName, singular, wordsOfKey } from "@overrule/language";

/** Escapes a key for use in a path. */
export const keyInPath = (key: string) => key.replace(/[.[\](),"$\p{C}]|^(?=__proto__$)|^$/gu, "_");

const MAX_CACHED_PATHS = 20_000;
const roots = new Map<string, Path>();
let held = 0;

/**
 * A location in nested values. Paths are interned, so that the analysis of each name is done once.
 */
export class Path {
  readonly #children = new Map<string, Path>();
  #items: Path | undefined;
  #root: Path | undefined;
  #name: FieldName | undefined;
  #words: string[] | undefined;

  private constructor(readonly text: string) {
    held++;
  }

  static of(text: string) {
    if (held > MAX_CACHED_PATHS) {
      roots.clear();
      held = 0;
    }
    let path = roots.get(text);
    if (!path) {
      path = new Path(text);
      roots.set(text, path);
    }
    return path;
  }

  get name() {
    this.#name ??= fieldName(this.text);
    return this.#name;
  }

  /** The words of the last key, in the singular. */
  get words() {
    this.#words ??= wordsOfKey(this.text.slice(this.text.lastIndexOf(".") + 1)).map(singular);
    return this.#words;
  }

  /** Its first key, which for a fact is the name of the record. */
  get root(): Path {
    this.#root ??= Path.of(this.text.replace(/[.[].*/s, ""));
    return this.#root;
  }

  get items() {
    this.#items ??= new Path(`${this.text}[]`);
    return this.#items;
  }

  /** Undefined for a key that is data, such as an id or a date. A tool's own arguments are always names. */
  child(key: string) {
    let path = this.#children.get(key);
    if (path || (this.text !== "" && isDataKey(key))) return path;
    path = new Path(this.text ? `${this.text}.${keyInPath(key)}` : keyInPath(key));
    this.#children.set(key, path);
    return path;
  }
}
