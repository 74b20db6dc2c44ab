/**
 * Loads a package that reads files of its own, which a host's bundler would leave behind. Bundlers follow an imported
 * `createRequire`, but not this one, so Next.js needs no `serverExternalPackages`.
 */
export function unbundled<Module>(name: string): Module {
  const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  return require(name);
}
