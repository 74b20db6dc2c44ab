// Notes, with the configured embedding model. `node bench/notes/run.mjs recall` runs one part.
import { createEmbeddings } from "overrule/learn";
import { measureGrouping } from "./grouping.mjs";
import { measureLearning } from "./learning.mjs";
import { measureRecall } from "./recall.mjs";

const PARTS = { learning: measureLearning, recall: measureRecall, grouping: measureGrouping };

const embeddings = createEmbeddings({ onNotice: console.error });
const embedder = await embeddings.load();
if (!embedder) throw new Error("This benchmark needs an embedding model. Check the network and OVERRULE_EMBEDDINGS.");
for (const [name, measure] of Object.entries(PARTS))
  if (process.argv.length === 2 || process.argv.includes(name)) await measure(embedder);
embeddings.close();
