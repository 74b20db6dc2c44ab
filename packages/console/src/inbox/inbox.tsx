import type { InboxItem } from "@overrule/client";
import { counted } from "@overrule/language";
import { useEffect, useRef, useState } from "react";
import { useOptimisticUpdate, useRoute } from "../api.tsx";
import { WriteLesson } from "../editor/open.tsx";
import { VerdictBadge } from "../lessons/badges.tsx";
import { LessonPage } from "../lessons/lesson-page.tsx";
import { go, href, useAddress } from "../shell/address.ts";
import { useKeys } from "../ui/keys.ts";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { FlagPage } from "./flag-page.tsx";
import { NeedBadge } from "./needs.tsx";

/** `#/inbox/L3/2` or `#/inbox/flags/<id>`. */
const pathOf = (item: InboxItem) => ("version" in item ? [item.id, String(item.version)] : ["flags", item.id]);
const addressOf = (path: string[]) => href(["inbox", ...path]);

export function InboxCount() {
  const count = useRoute("GET /v1/inbox/count", {}).data?.count;
  return count ? <span className="ovr-review-count">{count.toLocaleString("en")}</span> : null;
}

export function Inbox() {
  const query = useRoute("GET /v1/inbox", {});
  const amend = useOptimisticUpdate("GET /v1/inbox", {});
  const items = query.data?.items ?? [];
  const isRead = query.data !== undefined;
  const { path } = useAddress();
  // With no item in the address, the first is open. It stays open when the order changes or someone else decides it, so
  // that a shortcut never acts on an item that the reviewer has not read.
  const [first, setFirst] = useState<string[]>();
  if (path.length === 0 && !first && items[0]) setFirst(pathOf(items[0]));
  if (path.length > 0 && first) setFirst(undefined);
  const open = path.length > 0 ? path : first;
  const address = open && addressOf(open);

  const index = items.findIndex((item) => addressOf(pathOf(item)) === address);
  // The open item's current or last index. After it leaves the list, its successor has that index.
  const [place, setPlace] = useState(0);
  if (index >= 0 && index !== place) setPlace(index);

  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    const link = address && isRead && list.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (!link) return;
    link.scrollIntoView({ block: "nearest" });
    if (path.length > 0) link.focus();
  }, [address, isRead, path.length]);

  const show = (item?: InboxItem) => item && go(addressOf(pathOf(item)), { replace: true });
  const next = items[index < 0 ? place : index + 1];
  const previous = items[Math.min(place, items.length) - 1];
  useKeys({ j: () => show(next), k: () => show(previous) });

  function onDecided() {
    // Remove it optimistically, or the next shortcut could lead back to it.
    amend((read) => ({ ...read, items: read.items.filter((item) => addressOf(pathOf(item)) !== address) }));
    setFirst(undefined);
    const item = next ?? previous;
    go(addressOf(item ? pathOf(item) : []), { replace: true });
  }

  // If a flag opened automatically and is then resolved, as by a late reason, move on to the new first item.
  const onSettled = first && index < 0 ? () => setFirst(undefined) : undefined;

  const [id = "", second = ""] = open ?? [];
  return (
    <Loaded query={query}>
      {() => (
        <div className="ovr-inbox" data-open={path.length > 0 || undefined} data-empty={!open || undefined}>
          <section aria-label="Inbox">
            <div className="ovr-bar">
              <h2>Inbox</h2>
              <WriteLesson />
            </div>
            <ul ref={list} aria-label="Waiting for review">
              {items.map((item, at) => (
                <Row key={addressOf(pathOf(item))} item={item} isOpen={at === index} />
              ))}
            </ul>
            {items.length === 0 && (
              <Notice title="Nothing waits for you">
                When someone overrides the agent and says why, a lesson or a flag appears here within seconds.
              </Notice>
            )}
          </section>
          {open && (
            <div key={address}>
              <a className="ovr-back" href={addressOf([])}>
                ← Inbox
              </a>
              {id === "flags" ? (
                <FlagPage id={second} onDecided={onDecided} onSettled={onSettled} />
              ) : (
                <LessonPage id={id} version={Number(second)} onDecided={onDecided} />
              )}
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}

function Row({ item, isOpen }: { item: InboxItem; isOpen: boolean }) {
  const isLesson = "version" in item;
  return (
    <li>
      <a href={addressOf(pathOf(item))} aria-current={isOpen}>
        <span className="ovr-actions">
          <NeedBadge type={item.type} />
          {isLesson && item.verdict !== "pass" && (
            <VerdictBadge verdict={item.verdict} replayed={item.replayed} isNote={item.isNote} />
          )}
          <span className="ovr-eyebrow">
            {isLesson
              ? item.isNote
                ? `said ${counted(item.count, "time")}`
                : item.replayed &&
                  `fixes ${item.count.toLocaleString("en")}${item.comparedWith === null ? "" : " more"}`
              : counted(item.count, "decision")}
          </span>
        </span>
        <span className="ovr-title">{item.title}</span>
        <span className="ovr-eyebrow">
          {isLesson && `${item.id} · ${item.version > 1 ? `version ${item.version} · ` : ""}`}
          {item.kind}
        </span>
      </a>
    </li>
  );
}
