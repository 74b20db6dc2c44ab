import type { Subscription } from "@overrule/client";
import { counted } from "@overrule/language";
import { useState } from "react";
import { useChange, useRoute } from "../api.tsx";
import { useToast } from "../shell/toasts.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Problem } from "../ui/problem.tsx";
import { Time } from "../ui/time.tsx";
import { Choices } from "./choices.tsx";

export function Nudges() {
  // Only an admin may read this, so it is not polled.
  const { data: overview } = useRoute("GET /v1/nudges/subscriptions", {}, { every: false });
  return (
    <Page title="Nudges" about="Be asked where you already are when a lesson waits, and answer from there.">
      {overview?.failing.map((text) => (
        <p key={text} className="ovr-note" data-tone="bad">
          {text}
        </p>
      ))}
      <Loaded query={useRoute("GET /v1/nudges", {})}>
        {(settings) => {
          const { channels, subscription, digest } = settings;
          if (channels.length === 0 && !subscription)
            return (
              <Notice title="No channel is set up">
                Ask whoever runs Overrule to add e-mail, Slack, Telegram, Discord or a webhook.
              </Notice>
            );
          return (
            <div className="ovr-nudges">
              {subscription && <SubscriptionStatus subscription={subscription} usual={digest?.words} />}
              {channels.length > 0 && (
                <Choices key={[subscription?.address, subscription?.pending?.address].join()} settings={settings} />
              )}
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}

function SubscriptionStatus({ subscription, usual }: { subscription: Subscription; usual?: string }) {
  const { channel, address, confirmed, pending, mode, timing, sentAt, failures } = subscription;
  const stop = useChange("POST /v1/nudges/stop");
  const cancel = useChange("POST /v1/nudges");
  const toast = useToast();
  return (
    <section aria-label="Your nudges">
      <header>
        <p>
          <strong>
            {mode === "alerts" ? "Alerts" : "A digest"} to {address}
          </strong>{" "}
          <Badge tone={confirmed ? "good" : "warn"}>{confirmed ? "On" : "Waiting for the code"}</Badge>
        </p>
        <Button
          onClick={() =>
            stop.mutateAsync({}).then(
              () => toast("Stopped. Your address is deleted."),
              () => {},
            )
          }
        >
          Stop
        </Button>
      </header>
      {mode === "digest" && <p>{timing?.words ?? usual}</p>}
      {sentAt && (
        <p className="ovr-muted">
          Last sent <Time at={sentAt} />
        </p>
      )}
      {failures > 0 && (
        <p className="ovr-note" data-tone="bad">
          Sending has failed {counted(failures, "time")} in a row, and will be tried again. Check the address.
        </p>
      )}
      {pending && (
        <p className="ovr-note" data-tone="accent">
          A code was sent to <strong>{pending.address}</strong>. Until you enter it, nudges go on to {address}.{" "}
          <button type="button" className="ovr-link" onClick={() => cancel.mutate({ channel, address })}>
            Keep {address}
          </button>
        </p>
      )}
      {(!confirmed || pending) && <Code />}
      <Problem error={stop.error ?? cancel.error} />
    </section>
  );
}

function Code() {
  const [code, setCode] = useState("");
  const confirm = useChange("POST /v1/nudges");
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        confirm.mutate({ code });
      }}
    >
      <label>
        The code that was sent there
        <input
          className="ovr-input"
          autoComplete="one-time-code"
          required
          value={code}
          onChange={(event) => setCode(event.target.value)}
        />
      </label>
      <Problem error={confirm.error} />
      <Button type="submit" primary disabled={confirm.isPending}>
        Confirm
      </Button>
    </form>
  );
}
