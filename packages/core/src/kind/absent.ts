/** In an edited call, an argument that only the other side has. */
export const ABSENT = "~0";
export const absentAt = (path: string) => (path.includes("[]") ? [ABSENT] : ABSENT);
export const isAbsent = (value: unknown) =>
  value === undefined || value === ABSENT || (Array.isArray(value) && value[0] === ABSENT);
