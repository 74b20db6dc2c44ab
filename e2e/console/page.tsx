import { Console } from "overrule/console";
import { ReviewCount } from "overrule/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "overrule/styles.css";
import "overrule/console.css";

createRoot(document.querySelector("main")).render(
  <StrictMode>
    {location.search === "?count" ? <ReviewCount endpoint="/overrule" /> : <Console endpoint="/overrule" />}
  </StrictMode>,
);
