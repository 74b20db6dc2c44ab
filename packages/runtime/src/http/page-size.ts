import { MAX_PAGE_BYTES } from "./limits.ts";

/** The first items whose JSON fits in a page. It is never none, or a reader could not get past a large one. */
export function fitPage<Item>(items: Item[]) {
  let bytes = 0;
  const firstOver = items.findIndex((item) => {
    bytes += Buffer.byteLength(JSON.stringify(item)) + 1;
    return bytes > MAX_PAGE_BYTES;
  });
  return firstOver < 0 ? items : items.slice(0, Math.max(firstOver, 1));
}
