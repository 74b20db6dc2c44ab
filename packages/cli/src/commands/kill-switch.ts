import type { RouteOutput } from "@overrule/client";
import type { Grounds } from "@overrule/core";
import { group } from "../command.ts";
import { call } from "../connect.ts";
import { type Columns, formatTime, printList } from "../terminal/columns.ts";

export const killSwitch = group(
  "kill-switch",
  "stop every lesson of a kind, or of all kinds, at once",
  "overrule kill-switch on --why incident",
  "overrule kill-switch off --as Ada",
);

type Switches = RouteOutput<"GET /v1/kill-switch">;

interface Options {
  kind?: string;
  as?: string;
  why?: Grounds;
  json?: boolean;
}

const COLUMNS: Columns<Switches["switches"][number]> = {
  "On for": ({ kind }) => kind ?? "every kind",
  Since: ({ at }) => formatTime(at),
  By: ({ by }) => by,
  Why: ({ why }) => why,
};

const show = ({ switches }: Switches, json?: boolean) => printList(switches, COLUMNS, json, "No kill switch is on.");

killSwitch
  .command("list")
  .description("list the switches that are on")
  .shared("json")
  .examples("overrule kill-switch list")
  .action(async ({ json }: Options) => show(await call("GET /v1/kill-switch", {}), json));

killSwitch
  .command("on")
  .description("stop recall and gates; capture and learning go on")
  .shared("kind", "as", "why", "json")
  .examples("overrule kill-switch on", "overrule kill-switch on --kind refund --why incident --as Ada")
  .action(async ({ json, ...options }: Options) =>
    show(await call("POST /v1/kill-switch", { ...options, on: true }), json),
  );

killSwitch
  .command("off")
  .description("let the lessons act again, in a person's name")
  .shared("kind", "as", "json")
  .examples("overrule kill-switch off --as Ada", "overrule kill-switch off --kind refund --as Ada")
  .action(async ({ json, ...options }: Options) =>
    show(await call("POST /v1/kill-switch", { ...options, on: false }), json),
  );
