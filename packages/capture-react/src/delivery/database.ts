const STORE = "outbox";
const TIMEOUT_MS = 2500;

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

type Use<Result> = (store: IDBObjectStore) => IDBRequest<Result> | undefined;

/**
 * A small IndexedDB wrapper for the outbox. The library `idb` would take a tenth of the size budget. IndexedDB can hang
 * without an error, as when another tab blocks it. After one timeout, calls stop waiting for it until it responds and
 * `onRecovery` is called.
 */
export function createDatabase(onFailure: (error: unknown) => void, onRecovery: () => void) {
  let opening: Promise<IDBDatabase> | undefined;
  let stalled = false;
  let responses = 0;

  async function run<Result>(mode: IDBTransactionMode, use: Use<Result>) {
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
  }

  /**
   * Resolves once the transaction has committed, with the result of the request that `use` returns. It resolves with
   * undefined on a failure or a timeout. While the database is stalled, only deletions are queued, since they are never
   * retried.
   */
  return <Result>(action: "read" | "write" | "delete", use: Use<Result>) =>
    new Promise<Result | undefined>((resolve) => {
      if (stalled) resolve(undefined);
      if (stalled && action !== "delete") return;
      let seen = responses;
      const timer = setInterval(() => {
        // A burst of transactions makes each one wait, which is no hang.
        if (seen < responses) {
          seen = responses;
          return;
        }
        clearInterval(timer);
        stalled = true;
        onFailure(new Error("Timed out"));
        resolve(undefined);
      }, TIMEOUT_MS);
      void run(action === "read" ? "readonly" : "readwrite", use).then((result) => {
        clearInterval(timer);
        responses++;
        if (stalled) onRecovery();
        stalled = false;
        resolve(result);
      });
    });
}
