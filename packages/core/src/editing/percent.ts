/** 0.07 × 100 is 7.000000000000001. */
const tidy = (value: number) => Number(value.toPrecision(12));

export const percentOf = (share: number) => tidy(share * 100);

/** Converts a percentage to a share. An unedited percentage returns `opened` exactly, with its hidden digits. */
export const shareOf = (percent: number, opened?: number) =>
  opened !== undefined && percentOf(opened) === percent ? opened : tidy(percent / 100);
