import type { KindSpec, Lesson } from "@overrule/core";
import { isInForce } from "@overrule/core";
import { useState } from "react";
import { go, href, useAddress } from "../shell/address.ts";
import { useToast } from "../shell/toasts.tsx";
import { Button } from "../ui/button.tsx";
import { Approval } from "./approval.tsx";
import { Ending } from "./ending.tsx";

const DONE = {
  Approve: "Approved",
  Renew: "Renewed",
  Resume: "Resumed",
  Restore: "Restored",
  "Roll back to": "Rolled back to",
  Reject: "Rejected",
  Withdraw: "Withdrew",
};

/** What making this version active is called, where that can be asked for. */
function approvalOf({ status, version, warnings }: Lesson, inForce?: Lesson) {
  if (status === "proposed") return "Approve";
  if (status === "suspended") return "Resume";
  if (status === "retired") return inForce && inForce.version > version ? "Roll back to" : "Restore";
  const isDoubted = warnings.some(({ code }) => code !== "kind_changed");
  return status === "stale" || (status === "active" && isDoubted) ? "Renew" : undefined;
}

/** The buttons that approve, reject or stop a version, and their dialogs. */
export function Decide({
  lesson,
  versions,
  kind,
  isHeld,
  onDecided,
}: {
  lesson: Lesson;
  versions: Lesson[];
  kind: KindSpec;
  /** The reviewer has begun a change that approving would leave out. */
  isHeld?: boolean;
  onDecided?: () => void;
}) {
  const { id, version } = lesson;
  const { screen } = useAddress();
  const toast = useToast();
  const [asking, ask] = useState<keyof typeof DONE>();
  const inForce = versions.find(isInForce);
  const approval = approvalOf(lesson, inForce);
  const ending = lesson.status === "proposed" ? "Reject" : isInForce(lesson) ? "Withdraw" : undefined;
  const isUnfit = lesson.replay.verdict === "fail" || lesson.warnings.some(({ code }) => code === "kind_changed");

  const onClose = () => ask(undefined);
  function onDone() {
    toast(
      <>
        {asking && DONE[asking]}{" "}
        <a href={href(["lessons", id, version])}>
          lesson {id}, version {version}
        </a>
      </>,
    );
    onClose();
    onDecided?.();
  }

  return (
    <div className="ovr-actions">
      {ending && (
        <Button shortcut="r" onClick={() => ask(ending)}>
          {ending}
        </Button>
      )}
      <Button
        shortcut="e"
        onClick={() => go(href(["lessons", id, version, "edit"], { from: screen === "lessons" ? "" : "inbox" }))}
      >
        Edit
      </Button>
      {approval && (
        <Button primary shortcut="a" disabled={isUnfit || isHeld} onClick={() => ask(approval)}>
          {approval === "Roll back to" ? "Roll back to this" : approval}
        </Button>
      )}
      {asking === "Reject" || asking === "Withdraw" ? (
        <Ending verb={asking} {...{ lesson, versions, onDone, onClose }} />
      ) : (
        asking && <Approval verb={asking} {...{ lesson, versions, kind, onDone, onClose }} />
      )}
    </div>
  );
}
