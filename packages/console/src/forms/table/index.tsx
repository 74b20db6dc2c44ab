import type { Editor } from "../form.ts";
import { ActionFields } from "../rule/fields.tsx";
import { readAction } from "../rule/index.ts";
import { TableRows } from "./rows.tsx";

export const table: Editor = {
  Fields: (props) => (
    <>
      <p className="ovr-muted">The lesson’s table gives the decision.</p>
      <ActionFields {...props} />
    </>
  ),
  read: readAction,
  Details: (props) => props.lesson.table && <TableRows {...props} table={props.lesson.table} />,
  notCompared: "its rows",
};
