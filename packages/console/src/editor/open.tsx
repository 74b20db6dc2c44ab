import type { VersionRef } from "@overrule/core";
import { useRoute } from "../api.tsx";
import { go, href, useAddress } from "../shell/address.ts";
import { Button } from "../ui/button.tsx";
import { useKindLabel } from "../ui/kind-filter.tsx";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { WithKind } from "../ui/with-kind.tsx";
import { Editor } from "./editor.tsx";
import { Labelled } from "./labelled.tsx";

export function WriteLesson() {
  const from = useAddress().screen === "lessons" ? "" : "inbox";
  return (
    <Button shortcut="n" onClick={() => go(href(["lessons", "new"], { from }))}>
      Write a lesson
    </Button>
  );
}

export function EditLesson({ id, version }: VersionRef) {
  const screen = useAddress().query.from === "inbox" ? "inbox" : "lessons";
  const kinds = useRoute("GET /v1/kinds", {});
  return (
    <Loaded query={useRoute("GET /v1/lessons", { id })}>
      {({ lessons }) => (
        <Loaded query={kinds}>
          {({ kinds }) => {
            const base = lessons.find((one) => one.version === version);
            const kind = kinds.find(({ spec }) => spec.name === base?.kind)?.spec;
            if (!kind)
              return (
                <Notice title="Not found">
                  There is no version {version} of lesson {id}.
                </Notice>
              );
            return (
              <Editor
                name={`edit ${id} ${version}`}
                kind={kind}
                base={base}
                versions={lessons}
                back={href([screen, id, version])}
              />
            );
          }}
        </Loaded>
      )}
    </Loaded>
  );
}

export function NewLesson() {
  const { flag, from } = useAddress().query;
  const kindLabel = useKindLabel();
  if (flag) return <FromFlag key={flag} id={flag} />;
  return (
    <WithKind>
      {(kind, chooser) => (
        <Editor
          key={kind.name}
          name={`new ${kind.name}`}
          kind={kind}
          back={href([from === "inbox" ? from : "lessons"])}
        >
          {chooser && <Labelled label={kindLabel}>{chooser}</Labelled>}
        </Editor>
      )}
    </WithKind>
  );
}

/** Starts from what one side of a disagreement does. The form stays if the flag is settled meanwhile. */
function FromFlag({ id }: { id: string }) {
  const query = useRoute("GET /v1/flags/{id}", { id }, { every: false });
  if (!query.data) return <Loaded query={query}>{() => null}</Loaded>;
  const { flag, kind, lesson } = query.data;
  return (
    <Editor name={`flag ${id}`} kind={kind} start={lesson} back={href(["inbox", "flags", id])}>
      <p className="ovr-note" data-tone="accent">
        {flag.message}
      </p>
    </Editor>
  );
}
