// Grouping 50,000 messages beside 5,000. Embedding costs the same for each message and would hide how the grouping
// itself grows, so the vectors are synthetic. Every message is distinct, and the instructions grow with the messages.
import { groupByMeaning } from "overrule/learn";
import { report } from "../report.mjs";
import { CATALOGUE } from "./catalogue.mjs";

const [SMALL, LARGE] = [5000, 50_000];
const DIMENSIONS = 384;
const [WORDINGS, SUBJECTS] = [4, 100];
/** Of a vector's squared length. Two wordings of an instruction have a cosine of 0.6, and two on one subject of 0.2. */
const SHARES = { subject: 0.2, instruction: 0.4, wording: 0.4 };
/** One message in five is said only once. */
const instructionOf = (index, count) => (index % 5 === 4 ? count + index : (index * 7919) % (count / WORDINGS));

const WORDS = [...new Set(CATALOGUE.flatMap(({ request }) => request.match(/\b[a-z]{5,}/g) ?? []))];

function addNoise(vector, seed, share) {
  const size = Math.sqrt(share / DIMENSIONS);
  let state = Math.imul(seed + 1, 0x9e3779b1);
  for (let at = 0; at < DIMENSIONS; at++) {
    state = Math.imul(state ^ (state >>> 15), 0x85ebca6b) + 0x6d2b79f5;
    vector[at] += state & 0x10000 ? size : -size;
  }
}

function messagesOf(count) {
  const vectors = new Map();
  const messages = Array.from({ length: count }, (_, index) => {
    const instruction = instructionOf(index, count);
    const vector = new Float32Array(DIMENSIONS);
    addNoise(vector, 3 * (instruction % SUBJECTS), SHARES.subject);
    addNoise(vector, 3 * instruction + 1, SHARES.instruction);
    addNoise(vector, 3 * index + 2, SHARES.wording);
    const [a, b, c] = [0, 1, 2].map((place) => WORDS[Math.floor(index / WORDS.length ** place) % WORDS.length]);
    const subject = `mention the ${a} and the ${b} with the ${c}`;
    vectors.set(subject, vector);
    return { text: `Always ${subject}`, instruction };
  });
  return { messages, embed: async (texts) => texts.map((text) => vectors.get(text)) };
}

const pairsIn = (count) => (count * (count - 1)) / 2;
function pairsOfOneInstruction(messages) {
  const counts = new Map();
  for (const { instruction } of messages) counts.set(instruction, (counts.get(instruction) ?? 0) + 1);
  return [...counts.values()].reduce((sum, count) => sum + pairsIn(count), 0);
}

async function measure(count, { scale }) {
  const { messages, embed } = messagesOf(count);
  const start = process.cpuUsage();
  const groups = await groupByMeaning(messages, { id: "synthetic", scale, isEnglishOnly: false, embed });
  const { user, system } = process.cpuUsage(start);
  const right = groups.reduce((sum, group) => sum + pairsOfOneInstruction(group.map((index) => messages[index])), 0);
  const precision = (100 * right) / groups.reduce((sum, group) => sum + pairsIn(group.length), 0);
  const recall = (100 * right) / pairsOfOneInstruction(messages);
  return { seconds: (user + system) / 1e6, precision, recall };
}

export async function measureGrouping(embedder) {
  // Warms the compiler up, which would otherwise slow the small run and flatter the ratio.
  await measure(SMALL / 2, embedder);
  const [small, large] = [await measure(SMALL, embedder), await measure(LARGE, embedder)];
  for (const [count, { seconds, precision, recall }] of [
    [SMALL, small],
    [LARGE, large],
  ])
    console.log(
      `${count} messages: ${seconds.toFixed(1)} s of processor time; of pairs, precision ${precision.toFixed(1)}% and recall ${recall.toFixed(1)}%`,
    );
  const ratio = large.seconds / small.seconds;
  report(ratio <= 15, `grouping 50,000 messages takes ${ratio.toFixed(1)} times as long as 5,000 (target 15)`);
}
