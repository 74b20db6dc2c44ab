import { Console } from "overrule/console";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "overrule/styles.css";

createRoot(document.querySelector("main")).render(
  <StrictMode>
    <Console endpoint="/overrule" />
  </StrictMode>,
);
