import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const HEADLESS = "CaptureProvider, useCapture, useConsent, useDecision, useLessons, useReason";
const COMPONENTS = "CaptureIndicator, Consent, DecisionCard, LessonsUsed, Objections, ReasonPrompt";

/** What a host's bundle grows by, JavaScript and CSS, beyond React, zod and the AG-UI client. */
async function gzipped(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) },
    external: ["react", "zod", "@ag-ui/client"],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    outdir: "unused",
  });
  return outputFiles.reduce((sum, file) => sum + gzipSync(file.contents).length, 0);
}

export async function sizes() {
  const kind = `export { defineKind } from "overrule";`;
  const styled = (names) => gzipped(`${kind} export ${names} from "overrule/react"; import "overrule/styles.css";`);
  return [
    {
      what: "Provider and hooks",
      bytes: await gzipped(`export { ${HEADLESS} } from "overrule/react";`),
      budget: 12_000,
    },
    {
      what: "The capture kit, with defineKind and the stylesheet",
      bytes: await styled(`{ ${HEADLESS}, ${COMPONENTS} }`),
      budget: 25_000,
    },
    {
      what: "The same with MyData and ReviewCount",
      bytes: await styled(`{ ${HEADLESS}, ${COMPONENTS}, MyData, ReviewCount, useReviewCount }`),
      budget: 30_000,
    },
    {
      what: "Provider, Consent and Approvals, with the stylesheet",
      bytes: await gzipped(
        `export { CaptureProvider, Consent, Approvals } from "overrule/react"; import "overrule/styles.css";`,
      ),
      budget: 32_000,
    },
  ];
}
