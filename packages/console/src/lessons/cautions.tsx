import type { RouteOutput } from "@overrule/client";
import { href } from "../shell/address.ts";

export type Caution = RouteOutput<"POST /v1/lessons/replay">["cautions"][number];

/** Says that a lesson can never match, or contradicts a gate. */
export const Cautions = ({ cautions }: { cautions: Caution[] }) =>
  cautions.map(({ message, lesson }) => (
    <p key={message} className="ovr-note" role="note">
      {message} {lesson && <a href={href(["lessons", lesson.id, lesson.version])}>Open {lesson.id}</a>}
    </p>
  ));
