/** A short stand-in for an id that cannot be kept as it is: 64-bit FNV-1a, since Web Crypto is asynchronous. */
export function fingerprint(text: string) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/**
 * Thread, run and call ids come from outside. An id with unusual characters could be personal or
 * get a trace rejected, so it is hashed.
 */
export const plainId = (id: string) => (/^[\w:.|/=+-]{1,200}$/.test(id) ? id : fingerprint(id));
