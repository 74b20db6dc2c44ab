// Pinned to 1.5.1, which has no types of its own: 1.6 crashes Node 20 when it is loaded.
declare module "fs-native-extensions" {
  export function tryLock(descriptor: number): boolean;
}
