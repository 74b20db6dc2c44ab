/** A number is one that the file itself typed as a number. All else is text, and an empty cell is "". */
export type Cell = string | number;

/** Rows of cells, before anything is known of a header. */
export interface Sheet {
  /** Its name in a workbook. */
  name?: string;
  isHidden?: boolean;
  /** The first rows, which are searched for the header. */
  top: Cell[][];
  /** Whether the format writes 1.234 for a fraction wherever it was saved. */
  hasDecimalPoints: boolean;
  /** The currency that a number is shown in, where the format keeps that apart from the number. */
  unitAt?(row: number, column: number): string | undefined;
  /** Visits the rows below `top[header]`, each with the row number that the user sees. */
  eachRow(header: number, visit: (cells: Cell[], row: number) => void): void;
}

export const TOP_ROWS = 50;

/** Stands for a formula whose result the workbook does not hold, as when a script wrote it. */
export const UNCALCULATED = "#UNCALCULATED!";
