/** The tab's storage, which a server lacks and a browser may block. Without it a reload forgets what is kept there. */
export function inSession<Result>(use: (storage: Storage) => Result) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

const KEY = "demo-tab";
const id = inSession((storage) => storage.getItem(KEY)) ?? crypto.randomUUID();

/** Tells this tab from the person's others, also after a reload. */
export function tabId() {
  inSession((storage) => storage.setItem(KEY, id));
  return id;
}
