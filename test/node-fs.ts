import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { onTestFinished } from "vitest";

/** Calls `before` with the arguments of each call to a function of `node:fs`, until the test ends. It may throw. */
export function interceptFs(name, before, after = (_result, ..._args) => {}) {
  const real = fs[name];
  fs[name] = (...args) => {
    before(...args);
    const result = real(...args);
    after(result, ...args);
    return result;
  };
  syncBuiltinESMExports();
  onTestFinished(() => {
    fs[name] = real;
    syncBuiltinESMExports();
  });
}

/** The path of each file descriptor that is opened from now on. */
export function watchDescriptors() {
  const paths = new Map();
  interceptFs(
    "openSync",
    () => {},
    (descriptor, path) => paths.set(descriptor, String(path)),
  );
  return paths;
}
