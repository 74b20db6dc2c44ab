import { CaptureProvider, MyData } from "overrule/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "overrule/styles.css";
import { claim } from "./claim.ts";

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CaptureProvider
      endpoint="/overrule"
      person={document.body.dataset.person}
      kinds={[claim]}
      strings={{ usePreference: "Yes, always" }}
    >
      <main style={{ maxWidth: 560, margin: "auto", fontFamily: "sans-serif" }}>
        <h1>Settings</h1>
        <MyData />
      </main>
    </CaptureProvider>
  </StrictMode>,
);
