import type { Lesson } from "@overrule/core";
import { useState } from "react";
import { useRoute } from "../api.tsx";
import { EditLesson, NewLesson } from "../editor/open.tsx";
import { useAddress } from "../shell/address.ts";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { LessonList, leading } from "./lesson-list.tsx";
import { LessonPage } from "./lesson-page.tsx";

/** `#/lessons`, `#/lessons/new`, `#/lessons/L3`, `#/lessons/L3/2` and `#/lessons/L3/2/edit`. */
export function Lessons() {
  const [id, version, mode] = useAddress().path;
  if (id === undefined) return <LessonList />;
  if (id === "new") return <NewLesson />;
  if (version === undefined || !/^[1-9]\d{0,8}$/.test(version)) return <LeadingVersion key={id} id={id} />;
  const View = mode === "edit" ? EditLesson : LessonPage;
  return <View key={`${id}/${version}`} id={id} version={Number(version)} />;
}

function LeadingVersion({ id }: { id: string }) {
  return (
    <Loaded query={useRoute("GET /v1/lessons", { id })}>
      {({ lessons }) =>
        lessons.length > 0 ? (
          <Pinned id={id} versions={lessons} />
        ) : (
          <Notice title="Not found">There is no lesson {id}.</Notice>
        )
      }
    </Loaded>
  );
}

/** Stays on the version shown when the page opened. Switching to another would silently close an open dialog. */
function Pinned({ id, versions }: { id: string; versions: Lesson[] }) {
  const [version] = useState(leading(versions)?.version ?? 1);
  return <LessonPage id={id} version={version} />;
}
