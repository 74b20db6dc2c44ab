import type { Who } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { useState } from "react";
import { useRoute } from "../api.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { EraseDialog } from "./erase-dialog.tsx";
import { Person } from "./person.tsx";

export function People() {
  // Not in the address, which the browser's history would keep after the erasure.
  const [text, setText] = useState("");
  return (
    <Page title="People" about="See, download and erase what is held on a person who decides, or whom cases are about.">
      <search>
        <form
          className="ovr-toolbar"
          onSubmit={(event) => {
            event.preventDefault();
            setText(String(new FormData(event.currentTarget).get("text")).trim());
          }}
        >
          <input
            className="ovr-input"
            type="search"
            name="text"
            aria-label="Id or name"
            placeholder="Your id for them, or their name"
            autoComplete="off"
            maxLength={256}
          />
          <Button type="submit">Find</Button>
        </form>
      </search>
      {text ? (
        <Found key={text} text={text} />
      ) : (
        <Notice title="Find a person">
          Find someone who decides by name or id. Someone whom cases are about, such as a customer, is known only by
          your id for them.
        </Notice>
      )}
    </Page>
  );
}

function Found({ text }: { text: string }) {
  const [erasing, setErasing] = useState<Who & { traces: number }>();
  const query = useRoute("POST /v1/people/find", { search: text }, { every: false });
  return (
    <>
      {OverruleError.is(query.error) && query.error.status === 403 ? (
        <Notice title="Only admins can open this">Ask an admin to export or erase a person.</Notice>
      ) : (
        <Loaded query={query}>
          {({ people, more }) =>
            people.length === 0 ? (
              <Notice title="Nothing is held on such a person">Check the id, or try a part of it.</Notice>
            ) : (
              <>
                <ul className="ovr-people">
                  {people.map((held) => (
                    <Person key={held.part + held.id} held={held} onErase={() => setErasing(held)} />
                  ))}
                </ul>
                {more && <p className="ovr-muted">There are more. Type more of the id or name.</p>}
              </>
            )
          }
        </Loaded>
      )}
      {erasing && <EraseDialog {...erasing} onClose={() => setErasing(undefined)} />}
    </>
  );
}
