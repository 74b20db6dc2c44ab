// The capture kit's budgets, measured on the built package in Chromium. Exits with 1 if one is missed.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { installedChromium } from "../../scripts/chromium.mjs";
import { sizes } from "./size.mjs";

const WARM_UP = 3;
/** With 30 the median moves by three points from run to run, which is most of the budget. */
const ROUNDS = 120;

function report(what, figure, budget, met) {
  console.log(`${met ? "ok    " : "MISSED"} ${what}: ${figure} (budget: ${budget})`);
  if (!met) process.exitCode = 1;
}
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

for (const { what, bytes, budget } of await sizes()) {
  report(what, `${(bytes / 1000).toFixed(1)} KB gzipped`, `${budget / 1000} KB`, bytes <= budget);
}

const entryPoints = [fileURLToPath(new URL("page.tsx", import.meta.url))];
const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, jsx: "automatic", write: false });

// Only the page is measured, so a stand-in acknowledges its traces.
let received = 0;
const server = createServer(async (request, response) => {
  if (request.url === "/page.js") return response.end(outputFiles[0].text);
  if (!request.url.startsWith("/overrule"))
    return response.end(`<!doctype html><body><script src="/page.js"></script>`);
  if (request.method === "GET") return response.end(JSON.stringify({ capturing: true, basis: "consent" }));
  const created = (await json(request)).traces.length;
  received += created;
  response.end(JSON.stringify({ created, updated: 0, unchanged: 0 }));
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await chromium.launch({ executablePath: installedChromium() });
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}`);
  const run = (name, ...args) => page.evaluate(([name, args]) => window.bench[name](...args), [name, args]);
  await run("start");

  // The main thread's CPU time, which other work on the machine disturbs far less than it does the clock.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuTime = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value * 1000;
  const races = [];
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    races[round] = {};
    for (const side of round % 2 ? ["bare", "captured"] : ["captured", "bare"]) {
      await devtools.send("HeapProfiler.collectGarbage");
      const start = await cpuTime();
      await run("stream", side, round);
      races[round][side] = (await cpuTime()) - start;
    }
  }
  races.splice(0, WARM_UP);
  const added = median(races.map(({ bare, captured }) => captured / bare - 1)) * 100;
  const bareTime = median(races.map(({ bare }) => bare)).toFixed(0);
  report(
    "CPU time added to 10,000 events",
    `${added.toFixed(1)}% of the bare client's ${bareTime} ms`,
    "5%",
    added <= 5,
  );

  const renders = await run("rendersFor", 2000);
  report("React renders for 2,000 streamed tokens", renders, 0, renders === 0);

  async function heapAfter(from, to) {
    await run("decide", from, to);
    await devtools.send("HeapProfiler.collectGarbage");
    return (await devtools.send("Runtime.getHeapUsage")).usedSize / 1e6;
  }
  const [early, late] = [await heapAfter(0, 2000), await heapAfter(2000, 10_000)];
  const heap = `${early.toFixed(1)} MB after 2,000, ${late.toFixed(1)} MB after 10,000, ${received} delivered`;
  report("Heap over decisions in one tab", heap, "10% growth", late <= early * 1.1 && received === 10_000);
} finally {
  await browser.close();
  server.close();
}
