import type { OwnInstruction } from "@overrule/client";
import { useEffect, useState } from "react";
import { useRecorder } from "../provider.tsx";
import { InstructionList, useInstructionStrings } from "./instruction-list.tsx";

/** A section of `<MyData>`. It is read again whenever `held` changes, as after an erasure. */
export function MyInstructions({ held }: { held: object }) {
  const { client, signedIn, onError } = useRecorder();
  const { yourInstructions } = useInstructionStrings();
  const [read, setRead] = useState<{ of: object; instructions: OwnInstruction[] }>();
  useEffect(() => {
    client("GET /v1/instructions/mine", signedIn).then((answer) => setRead({ ...answer, of: held }), onError);
  }, [client, signedIn, onError, held]);
  if (read?.of !== held || read.instructions.length === 0) return null;
  return (
    <section aria-label={yourInstructions}>
      <h2>{yourInstructions}</h2>
      <InstructionList instructions={read.instructions} />
    </section>
  );
}
