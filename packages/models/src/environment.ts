export type Environment = Readonly<Record<string, string | undefined>>;

export const setting = (env: Environment, variable: string) => env[variable]?.trim() || undefined;
