/** Interns values: equal ones share one object. A million decisions have only a few distinct actions and people. */
export class SharedValues {
  readonly #byKey = new Map<string, unknown>();

  share<Value, Made>(value: Value, make: (value: Value) => Made): Made {
    const key = JSON.stringify(value);
    if (!this.#byKey.has(key)) this.#byKey.set(key, make(value));
    return this.#byKey.get(key) as Made;
  }

  forget(values: ReadonlySet<unknown>) {
    for (const [key, value] of this.#byKey) if (values.has(value)) this.#byKey.delete(key);
  }
}
