import { type Adapter, describeAdapterStatus } from "@overrule/core";
import { capitalized } from "@overrule/language";
import { useState } from "react";
import { useRoute } from "../api.tsx";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Pager, useOffset } from "../ui/pager.tsx";
import { AdapterDetails } from "./adapter-details.tsx";
import { DecideAdapter } from "./decide-adapter.tsx";
import { TrainDialog } from "./train-dialog.tsx";

const PAGE = 10;

const waitsForReview = ({ status, problem }: Adapter) => status === "proposed" && !problem;

function toneOf(adapter: Adapter): Tone | undefined {
  if (adapter.inUse) return "good";
  if (waitsForReview(adapter)) return "accent";
  return adapter.status === "failed" ? "bad" : adapter.problem ? "warn" : undefined;
}

export function Adapters() {
  const [isTraining, setTraining] = useState(false);
  return (
    <Page
      title="Adapters"
      about="Lessons trained into small LoRA weights, for an open model that does not follow their text."
      actions={<Button onClick={() => setTraining(true)}>Train an adapter</Button>}
    >
      <Loaded query={useRoute("GET /v1/adapters", {})}>
        {({ adapters }) =>
          adapters.length === 0 ? (
            <Notice title="No adapters yet">
              If your agent runs on llama.cpp or vLLM and Results shows that it ignores a lesson, train an adapter for
              that lesson.
            </Notice>
          ) : (
            <List adapters={adapters} />
          )
        }
      </Loaded>
      {isTraining && <TrainDialog onClose={() => setTraining(false)} />}
    </Page>
  );
}

function List({ adapters }: { adapters: Adapter[] }) {
  const [offset, move] = useOffset(adapters.length);
  return (
    <>
      {adapters.slice(offset, offset + PAGE).map((adapter) => (
        <article key={adapter.id} className="ovr-adapter" aria-label={`Adapter ${adapter.id.slice(0, 8)}`}>
          <header className="ovr-heading">
            <div className="ovr-actions">
              <h3>{adapter.id.slice(0, 8)}</h3>
              <span className="ovr-muted">{adapter.kind}</span>
              <Badge tone={toneOf(adapter)}>{capitalized(describeAdapterStatus(adapter))}</Badge>
            </div>
            <DecideAdapter adapter={adapter} mayApprove={waitsForReview(adapter)} />
          </header>
          <AdapterDetails adapter={adapter} />
        </article>
      ))}
      <Pager offset={offset} size={PAGE} total={adapters.length} onMove={move} />
    </>
  );
}
