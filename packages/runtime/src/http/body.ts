import { counted, OverruleError } from "@overrule/core";

const LARGEST_BODY_MB = 16;
const LARGEST_BODY = LARGEST_BODY_MB * 2 ** 20;
const DEEPEST = 32;
const MOST_FIELDS = 2000;
const MOST_ITEMS = 50_000;
const MOST_VALUES = 500_000;
const LONGEST_STRING = 1_000_000;

const tooLarge = (limit: string) =>
  new OverruleError(413, "too_large", `The body is over the limit of ${limit}. Send smaller batches.`);
const tooMany = (message: string) => new OverruleError(422, "over_limit", message);

async function streamedText({ body }: Request) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = body?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    size += chunk.value.length;
    if (size > LARGEST_BODY) throw tooLarge(`${LARGEST_BODY_MB} MB`);
    chunks.push(chunk.value);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** HTTP holds a sender to its Content-Length. Touching `request.body` would cost more than the rest of a recall. */
function textOf(request: Request) {
  const length = request.headers.get("content-length");
  if (length === null || request.headers.has("transfer-encoding")) return streamedText(request);
  if (Number(length) > LARGEST_BODY) throw tooLarge(`${LARGEST_BODY_MB} MB`);
  return request.text();
}

function endOfString(json: string, start: number) {
  const isEscaped = (at: number): boolean => {
    let first = at;
    while (json[first - 1] === "\\") first--;
    return (at - first) % 2 === 1;
  };
  let end = json.indexOf('"', start + 1);
  while (end >= 0 && isEscaped(end)) end = json.indexOf('"', end + 1);
  if (end < 0) end = json.length;
  if (end - start - 1 > LONGEST_STRING)
    throw tooMany(`A text is over the limit of ${counted(LONGEST_STRING, "character")}. Shorten it.`);
  return end;
}

function countOf(mark: string, text: string) {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

/** Before parsing: 16 MB of brackets would take seconds and a gigabyte to build and to check. */
function requireModest(json: string) {
  // Too short to pass any limit but that on nesting, and too few brackets for that.
  if (json.length < MOST_FIELDS && countOf("{", json) + countOf("[", json) <= DEEPEST) return;
  /** For each open list or object, the commas that it may still have. */
  const open: { isList: boolean; room: number }[] = [];
  let values = 0;
  for (let at = 0; at < json.length; at++) {
    const mark = json[at];
    if (mark === '"') at = endOfString(json, at);
    else if (mark === "]" || mark === "}") open.pop();
    else if (mark === "[" || mark === "{") {
      values++;
      if (open.push({ isList: mark === "[", room: mark === "[" ? MOST_ITEMS : MOST_FIELDS }) > DEEPEST)
        throw tooMany(`The body is nested deeper than the limit of ${DEEPEST} levels.`);
    } else if (mark === ",") {
      values++;
      const inner = open.at(-1);
      if (inner && --inner.room === 0) {
        throw tooMany(
          inner.isList
            ? `A list is over the limit of ${counted(MOST_ITEMS, "item")}. GET /v1/openapi.json gives each list's own limit.`
            : `An object, such as a case's facts, is over the limit of ${counted(MOST_FIELDS, "field")}. Send the declared ones only.`,
        );
      }
    }
    if (values > MOST_VALUES) throw tooLarge(counted(MOST_VALUES, "value"));
  }
}

/** The request's JSON object, within the limits on size, nesting and breadth. */
export async function bodyOf(request: Request): Promise<Record<string, unknown>> {
  try {
    const text = await textOf(request);
    requireModest(text);
    const body = JSON.parse(text || "{}");
    if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  } catch (error) {
    // Otherwise the sender broke off, or the parser failed. Its message quotes the body, which may be personal.
    if (OverruleError.is(error)) throw error;
  }
  throw new OverruleError(400, "invalid_json", "The body is not a JSON object.");
}
