/**
 * Loads an optional peer dependency, as in `loadOptional("nodemailer", "E-mail", () => import("nodemailer"))`. The
 * caller writes the `import`, with a `webpackIgnore` comment, or a host without the package could not build.
 */
export async function loadOptional<Module>(name: string, neededBy: string, load: () => Promise<Module>) {
  try {
    return await load();
  } catch (error) {
    const { code, message } = error as { code?: string; message?: string };
    // If the package is installed but one of its dependencies is missing, rethrow that error.
    const isMissing = code?.endsWith("MODULE_NOT_FOUND") && message?.split(/['"]/)[1]?.startsWith(name);
    if (!isMissing) throw error;
    throw new Error(`${neededBy} needs the package ${name}. Install it: npm install ${name}`, { cause: error });
  }
}
