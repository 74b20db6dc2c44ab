import { useRoute } from "../api.tsx";
import { Loaded } from "../loaded.tsx";
import { Shelf } from "../shelf.tsx";
import { useAddress } from "../shell/address.ts";
import { LessonPage } from "./lesson-page.tsx";

export function Lessons() {
  const [id, version] = useAddress().path;
  const all = useRoute("GET /v1/lessons", {});
  if (id) return <LessonPage id={id} version={Number(version ?? 1)} />;
  return (
    <Loaded query={all}>
      {({ lessons }) => <Shelf lessons={lessons} flags={[]} whenEmpty="No lesson has been proposed." />}
    </Loaded>
  );
}
