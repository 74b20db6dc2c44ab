const STORE = "outbox";

const open = () =>
  new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open("overrule", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    request.onsuccess = () => {
      // A tab that is left open must not block a later release's upgrade, or the host's deleting the database.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });

/** The outbox's store. The library `idb` would take a tenth of the size budget for this much. */
export function createDatabase(onFailure: (error: unknown) => void) {
  let opening: Promise<IDBDatabase> | undefined;

  /** Resolves once the transaction has committed, with the result of the request that `use` returns. Never rejects. */
  return async function transact<Result>(
    mode: IDBTransactionMode,
    use: (store: IDBObjectStore) => IDBRequest<Result> | undefined,
  ) {
    try {
      opening ??= open();
      const transaction = (await opening).transaction(STORE, mode);
      const request = use(transaction.objectStore(STORE));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return request?.result;
    } catch (error) {
      // A browser may close the connection, so the next transaction opens another.
      opening = undefined;
      onFailure(error);
    }
  };
}
