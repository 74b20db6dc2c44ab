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
  if (version === undefined || !/^[1-9]\d{0,8}$/.test(version)) return <LeadingVersion id={id} />;
  const View = mode === "edit" ? EditLesson : LessonPage;
  return <View key={`${id}/${version}`} id={id} version={Number(version)} />;
}

function LeadingVersion({ id }: { id: string }) {
  return (
    <Loaded query={useRoute("GET /v1/lessons", { id })}>
      {({ lessons }) => {
        const version = leading(lessons)?.version;
        if (version === undefined) return <Notice title="Not found">There is no lesson {id}.</Notice>;
        return <LessonPage key={`${id}/${version}`} id={id} version={version} />;
      }}
    </Loaded>
  );
}
