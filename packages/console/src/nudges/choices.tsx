import type { RouteOutput } from "@overrule/client";
import { type FormEvent, useState } from "react";
import { useChange } from "../api.tsx";
import { useToast } from "../shell/toasts.tsx";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/problem.tsx";
import { ReadBack, usePreview } from "./read-back.tsx";

type Settings = RouteOutput<"GET /v1/nudges">;

const formOf = ({ channels, subscription }: Settings) => ({
  channel:
    (channels.find(({ name }) => name === (subscription?.pending ?? subscription)?.channel) ?? channels[0])?.name ?? "",
  address: (subscription?.pending ?? subscription)?.address ?? "",
  when: subscription?.timing ? "own" : (subscription?.mode ?? "alerts"),
  schedule: subscription?.timing?.cron ?? "weekdays at 9",
  timeZone: subscription?.timing?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
});

/** Where and when the signed-in person is nudged. */
export function Choices({ settings }: { settings: Settings }) {
  const { channels, subscription, digest } = settings;
  const [form, setForm] = useState(() => formOf(settings));
  const { channel, address, when, schedule, timeZone } = form;
  const preview = usePreview(schedule, timeZone, when === "own");
  const save = useChange("POST /v1/nudges");
  const toast = useToast();
  const isProved = subscription?.confirmed && subscription.channel === channel && subscription.address === address;
  const whens = [
    ["alerts", "Alerts", "As things come up, and at most one an hour"],
    ["digest", "The team's digest", digest?.words],
    ["own", "A digest at my own time", "All that waits, when you choose"],
  ];
  const bound = (name: keyof typeof form) => ({
    className: "ovr-input",
    required: true,
    value: form[name],
    onChange: ({ target }: { target: { value: string } }) => setForm({ ...form, [name]: target.value }),
  });

  function submit(event: FormEvent) {
    event.preventDefault();
    // Only what has been read back is saved.
    const timing = when === "own" ? preview.timing : { cron: null, timeZone: undefined };
    if (!timing) return;
    save.mutate(
      { channel, address, mode: when === "alerts" ? when : "digest", cron: timing.cron, timeZone: timing.timeZone },
      { onSuccess: () => toast(isProved ? "Saved." : "A code is on its way.") },
    );
  }

  return (
    <form aria-label="Where and when" onSubmit={submit}>
      <label>
        Channel
        <select {...bound("channel")}>
          {channels.map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <label>
        {channels.find(({ name }) => name === channel)?.addressLabel}
        <input {...bound("address")} />
      </label>
      <fieldset>
        <legend>When</legend>
        {whens.map(([value = "", name, words]) => (
          <label key={value} className="ovr-check">
            <input
              type="radio"
              name="when"
              checked={when === value}
              onChange={() => setForm({ ...form, when: value })}
            />
            <span>
              {name} <span className="ovr-muted">· {words}</span>
            </span>
          </label>
        ))}
      </fieldset>
      {when === "own" && (
        <>
          <label>
            Schedule, in plain words or cron
            <input {...bound("schedule")} placeholder="weekdays at 9" />
          </label>
          <label>
            Time zone
            <input {...bound("timeZone")} list="ovr-time-zones" />
          </label>
          <datalist id="ovr-time-zones">
            {Intl.supportedValuesOf("timeZone").map((zone) => (
              <option key={zone} value={zone} />
            ))}
          </datalist>
          <ReadBack timing={preview.timing} />
          <Problem error={preview.error} />
        </>
      )}
      <Problem error={save.error} />
      <Button
        type="submit"
        primary={!subscription || (subscription.confirmed && !subscription.pending)}
        disabled={save.isPending || (when === "own" && !preview.timing)}
      >
        {isProved ? "Save" : subscription ? "Send a new code" : "Send me a code"}
      </Button>
    </form>
  );
}
