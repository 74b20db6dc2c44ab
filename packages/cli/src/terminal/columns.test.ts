import { expect, it } from "vitest";
import { labelled, table } from "./columns.ts";

const ID = "0b6f3c1e-52a7-4d0c-9c55-7e1d2a8f4b90";
const items = [
  { id: ID, count: 1200, says: "Pay when the trip is long and the receipt is there" },
  { id: "経費", count: 3, says: "Refuse" },
];
const columns = { Id: ({ id }) => id, Count: ({ count }) => count, Blank: () => null, Says: ({ says }) => says };

it("wraps prose to the width, but no id, and lines up wide letters and numbers", () => {
  expect(table(items, columns, 66).split("\n")).toEqual([
    "Id                                    Count  Says",
    `${ID}  1,200  Pay when the trip is`,
    "                                             long and the receipt",
    "                                             is there",
    "経費                                      3  Refuse",
  ]);
});

it("keeps a row on one line in a pipe", () => {
  expect(table(items, columns, Infinity).split("\n")).toHaveLength(3);
});

it("labels each item's lines where no table fits", () => {
  expect(table(items, columns, 45).split("\n\n")[1]).toBe("Id     経費\nCount  3\nSays   Refuse");
});

it("lets people's text neither steer the terminal nor forge a row", () => {
  const says = "a\x1b[2Jb\x9b31mc\rd\u202ee\nL9  active";
  expect(table([{ says }], { Says: columns.Says }, Infinity)).toBe("Says\na [2Jb 31mc d e L9  active");
  expect(labelled({ Why: says }, 80)).toBe("Why  a [2Jb 31mc d e\n     L9  active");
});
