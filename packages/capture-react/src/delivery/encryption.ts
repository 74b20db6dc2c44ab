import type { TraceInput } from "@overrule/core";

/** Each key encrypts one value, once, so a fixed IV is safe. */
const AES_GCM = { name: "AES-GCM", length: 256, iv: new Uint8Array(12) };

export interface Encrypted {
  trace: ArrayBuffer;
  /** Not extractable. With one for each trace, tabs need not agree on a key, and it is deleted with its trace. */
  cryptoKey: CryptoKey;
}

/** Rejects where there is no WebCrypto, as on a page that is served over plain HTTP. */
export async function encrypt(value: object): Promise<Encrypted> {
  const cryptoKey = await crypto.subtle.generateKey(AES_GCM, false, ["encrypt", "decrypt"]);
  const plain = new TextEncoder().encode(JSON.stringify(value));
  return { trace: await crypto.subtle.encrypt(AES_GCM, cryptoKey, plain), cryptoKey };
}

export const decrypt = async <Value = TraceInput>({ trace, cryptoKey }: Encrypted): Promise<Value> =>
  new Response(await crypto.subtle.decrypt(AES_GCM, cryptoKey, trace)).json();
