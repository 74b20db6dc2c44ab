import { isInForce, LEVELS, type Lesson, replayCount, STATUSES } from "@overrule/core";
import { capitalized, counted } from "@overrule/language";
import { useMemo, useRef } from "react";
import { useRoute } from "../api.tsx";
import { WriteLesson } from "../editor/open.tsx";
import { href, useAddress } from "../shell/address.ts";
import { useKeys } from "../ui/keys.ts";
import { useKindLabel } from "../ui/kind-filter.tsx";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Pager, useOffset } from "../ui/pager.tsx";
import { Select } from "../ui/select.tsx";
import { isFlagged, StatusBadge } from "./badges.tsx";

const PAGE = 50;
const REFRESH_MS = 30_000;

const ORDERS = new Map<string, (a: Lesson, b: Lesson) => number>([
  ["", (a, b) => Date.parse(b.changedAt) - Date.parse(a.changedAt)],
  ["fixes", (a, b) => b.replay.fixed - a.replay.fixed],
  ["breaks", (a, b) => b.replay.broken - a.replay.broken],
]);

/** The version shown for a lesson: the one in force, or else the newest. */
export const leading = (versions: Lesson[]) => versions.find(isInForce) ?? versions.at(-1);

/** Each lesson's versions, and the text to search each by. Amounts are found with or without their commas. */
function index(versions: Lesson[]) {
  const lessons = new Map<string, Lesson[]>();
  for (const version of versions) lessons.set(version.id, [...(lessons.get(version.id) ?? []), version]);
  const textOf = ({ id, kind, sentences: s }: Lesson) =>
    searchable([id, kind, s.title, s.when, s.do, ...s.notIf, s.for, s.why].join(" "));
  return { lessons: [...lessons.values()], texts: new Map(versions.map((version) => [version, textOf(version)])) };
}
const searchable = (text: string) => text.toLowerCase().replaceAll(",", "");

export function LessonList() {
  return (
    <Page title="Lessons" about="What the agent has been taught, and what was turned down." actions={<WriteLesson />}>
      <Loaded query={useRoute("GET /v1/lessons", {}, { every: REFRESH_MS })}>
        {({ lessons }) =>
          lessons.length > 0 ? (
            <Found versions={lessons} />
          ) : (
            <Notice title="No lessons yet">
              They are proposed as people correct the agent. You can also write one yourself.
            </Notice>
          )
        }
      </Loaded>
    </Page>
  );
}

function Found({ versions }: { versions: Lesson[] }) {
  const { query, setQuery } = useAddress();
  const { q = "", status = "", kind = "", level = "", order = "" } = query;
  const kindLabel = useKindLabel();
  const search = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => search.current?.focus() });
  const { lessons, texts } = useMemo(() => index(versions), [versions]);

  const words = searchable(q).split(/\s+/);
  const hasStatus = (one: Lesson) => (status === "flagged" ? isFlagged(one) : one.status === status);
  const found = lessons
    .flatMap((all) => (status ? all.findLast(hasStatus) : leading(all)) ?? [])
    .filter((one) => (!kind || one.kind === kind) && (!level || one.level === level))
    .filter((one) => words.every((word) => texts.get(one)?.includes(word)))
    .sort(ORDERS.get(order));
  const [offset, move] = useOffset(found.length);

  const filter = (name: string) => (value: string) => setQuery({ [name]: value, offset: undefined });
  const any = (words: string, values: readonly string[]) => [
    ["", words] as const,
    ...values.map((value) => [value, capitalized(value)] as const),
  ];
  return (
    <section aria-label="Found">
      <div className="ovr-toolbar">
        <input
          ref={search}
          type="search"
          className="ovr-input"
          aria-label="Search lessons"
          placeholder="Search lessons"
          value={q}
          onChange={(event) => filter("q")(event.target.value)}
        />
        <Select
          label="Status"
          value={status}
          options={any("Any status", [...STATUSES, "flagged"])}
          onChange={filter("status")}
        />
        <Select
          label={kindLabel}
          value={kind}
          options={any(`Any ${kindLabel.toLowerCase()}`, [...new Set(versions.map((one) => one.kind))].sort())}
          onChange={filter("kind")}
        />
        <Select label="Level" value={level} options={any("Any level", LEVELS)} onChange={filter("level")} />
        <Select
          label="Order"
          value={order}
          options={[
            ["", "Last changed"],
            ["fixes", "Fixes most"],
            ["breaks", "Breaks most"],
          ]}
          onChange={filter("order")}
        />
      </div>
      <p className="ovr-unseen" role="status">
        {counted(found.length, "lesson")}
      </p>
      {found.length > 0 ? (
        <Table lessons={found.slice(offset, offset + PAGE)} />
      ) : (
        <Notice title="No lesson matches">
          Try fewer words, or <a href={href(["lessons"])}>show all lessons</a>.
        </Notice>
      )}
      <Pager offset={offset} size={PAGE} total={found.length} onMove={move} />
    </section>
  );
}

function Table({ lessons }: { lessons: Lesson[] }) {
  return (
    <table className="ovr-table ovr-lessons">
      <thead>
        <tr>
          <th>Lesson</th>
          <th>Status</th>
          <th data-wide>Level</th>
          <th data-wide data-number>
            Fixes
          </th>
          <th data-wide data-number>
            Breaks
          </th>
        </tr>
      </thead>
      <tbody>
        {lessons.map((lesson) => (
          <tr key={lesson.id}>
            <td>
              <a href={href(["lessons", lesson.id, lesson.version])}>{lesson.sentences.title}</a>
              <p className="ovr-eyebrow">
                {lesson.id} · version {lesson.version} · {lesson.kind}
                {lesson.note && " · note"}
                {lesson.scope.type !== "tenant" && ` · for ${lesson.sentences.for}`}
              </p>
            </td>
            <td>
              <StatusBadge lesson={lesson} />
            </td>
            <td data-wide>{capitalized(lesson.level)}</td>
            <td data-wide data-number>
              {replayCount(lesson.replay, "fixed")}
            </td>
            <td data-wide data-number>
              {replayCount(lesson.replay, "broken")}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
