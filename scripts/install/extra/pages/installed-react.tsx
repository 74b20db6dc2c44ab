// The App Router brings a React of its own. Only the Pages Router uses the one that is installed.
import { Console } from "overrule/console";
import Page from "../app/overrule/page";
import "overrule/console.css";

export default function InstalledReact() {
  return (
    <>
      <Page />
      <div style={{ height: 600 }}>
        <Console endpoint="/api/overrule" />
      </div>
    </>
  );
}
