// `npm run example`: the expenses example, on this checkout's library.
import { build, install } from "./set-up.mjs";

install();
build("library");
await import(new URL("../examples/expenses/start.mjs", import.meta.url).href);
