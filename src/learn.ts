export { groupByMeaning, proposeLessons } from "@overrule/distiller";
export { createEmbeddings, type Embedder } from "@overrule/models";
