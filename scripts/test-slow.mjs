// `npm run test:slow`: the checks that need Python, a downloaded model or another framework.
import { check, printTotal, vitest } from "./checks.mjs";
import { build, install } from "./set-up.mjs";

install();
build("library");
await check("node scripts/check-python.mjs");
await vitest("slow", "--project=slow");
printTotal();
