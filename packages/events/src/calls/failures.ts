// Tools report failure in their results, each in its own way.
import { isNamedAsLookup, Recent } from "@overrule/core";
import { wordsOfKey } from "@overrule/language";

type Fields = Record<string, unknown>;

const ERROR_TEXT = /^\W*(?:\w*(?:error|exception)\b|traceback\b|failed\b)/i;
/** "Error: none" and "Failed logins: 3" are the first lines of records. */
const DATA_TEXT =
  /^\W*\w+\W*: *(?:none|null|false|0) *(?:\r?\n|$)|^\W*\w+(?: (?!code|status)\w+){1,3}\W*: *[\d.]+%? *\r?\n/i;
/** One short line, such as "Order W1 not found" or "Identity could not be verified." */
const FAILURE_SENTENCE =
  /^(?=.{0,120}$).*\b(?:not found|no such|does(?: not|n't) exist|could(?: not|n't)|unable to|timed out|unauthori[sz]ed|(?:access|permission) denied|rate limit(?:ed| exceeded)|server error|HTTP [45]\d\d|(?:verification|authentication|lookup|request|execution|call) failed)\b|^an? (?:\w+ )?error (?:has )?occurred/i;

const isErrorText = (text: unknown) =>
  typeof text === "string" && (ERROR_TEXT.test(text) || FAILURE_SENTENCE.test(text.trim())) && !DATA_TEXT.test(text);

const ERROR_KEY = /^(?:err|errors?|exception|(?:err|error)_?(?:code|message|msg|description|type))$/i;
const MESSAGE_KEY = /^(?:message|msg|detail)$/i;
const SUCCESS_KEY = /^(?:ok|success|successful|succeeded)$/i;
const STATUS_KEY = /^(?:status|(?:status|http)_?(?:code|status))$/i;
/** What an error may hold besides: its cause, and which request it answers. */
const ABOUT_ERROR =
  /^(?:type|title|code|reason|details|description|hint|suggestion|instance|path|url|timestamp|fields|count|warnings|_?meta|metadata|extensions|headers|jsonrpc|object|status_?text|stack_?(?:trace)?|traceback|retry\w*|(?:request|trace|correlation)_?id)$/i;
const isRecordId = (key: string) => /(?:^|_)id$|(?:^|[a-z])I[dD]$/.test(key) && !ABOUT_ERROR.test(key);

const isEmpty = (value: unknown): boolean =>
  !value || (typeof value === "object" ? Object.values(value).every((part) => part === null) : value === "none");

function reportsError(key: string, value: unknown) {
  if (ERROR_KEY.test(key)) return !isEmpty(value);
  if (SUCCESS_KEY.test(key)) return value === false;
  if (STATUS_KEY.test(key)) return value === "error" || /^[45]\d\d$/.test(`${value}`);
  return MESSAGE_KEY.test(key) ? isErrorText(value) : undefined;
}

/** A record may have a field called "error" or "success", so only an object with nothing else in it is a failure. */
function isErrorObject(fields: Fields) {
  if (fields.isError === true || fields.is_error === true || /^error-/.test(`${fields.type}`)) return true;
  const reporting: string[] = [];
  let hasId = false;
  for (const key in fields) {
    const value = fields[key];
    const reports = reportsError(key, value);
    if (reports) reporting.push(key);
    if (reports !== undefined || ABOUT_ERROR.test(key)) continue;
    if (isRecordId(key)) hasId = true;
    else if (typeof value !== "object" || !isEmpty(value)) return false;
  }
  // An error may repeat the id that was asked for. With a status too, it is the record of a job that failed.
  if (hasId) return reporting.some((key) => ERROR_KEY.test(key)) && !("status" in fields);
  const saysSuccess = fields.success === true || fields.ok === true;
  return reporting.some((key) => !saysSuccess || !MESSAGE_KEY.test(key));
}

/** Whether a result is only an error, and so gives no facts. Parse JSON first: `{"error": null}` is no failure. */
export function isError(result: unknown): boolean {
  if (typeof result !== "object" || result === null) return isErrorText(result);
  if (!Array.isArray(result)) return isErrorObject(result as Fields);
  // Some APIs answer with a list of errors. A list of jobs, each with its id and its error, is data.
  const isBareError = (item: Fields) => !!item?.errorCode && !Object.keys(item).some(isRecordId) && isError(item);
  return result.length > 0 && result.every(isBareError);
}

const VERIFIES = /^(?:verif|authentic|authori[sz]|validat|confirm|approv|identity$|kyc$|otp$|pin$|consent$)/;
const STARTS_VERIFYING = /^(?:send|resend|start|begin|create|initiate)$/;
const PASSED_KEY =
  /^(?:\w+_|is)?(?:verified|valid|authenticated|authori[sz]ed|confirmed|approved|passed|match(?:ed|es)?|result)$/i;
const OUTCOME_KEY = /^(?:status|state|result|outcome)$/i;
const FAILED_WORD = /(?<!\d )\b(?:fail(?:ed|ure)?|unsuccessful|declined|denied|refused)\b/i;
const NOT_PASSED_WORD =
  /^(?:no|false)$|\b(?:invalid|incorrect|wrong|mismatch|rejected|unverified|(?:not|no)[ _](?:be )?(?:verified|valid|authenticated|confirmed|approved|match))\b/i;

function jobOf(tool: string) {
  const words = wordsOfKey(tool);
  const verifies = words.some((word) => VERIFIES.test(word)) && !STARTS_VERIFYING.test(words[0] ?? "");
  if (isNamedAsLookup(tool) && !(verifies && words.includes("check"))) return "reading";
  // `deny_claim` answers "denied" when it has worked, and so may `set_status`.
  if (words.some((word) => /^(?:den[yi]|declin|refus|reject|fail|status$)/.test(word)) && !words.includes("check"))
    return "reading";
  return verifies ? "verifying" : "acting";
}

const MAX_CACHED_TOOLS = 1000;
const jobs = new Recent<string, ReturnType<typeof jobOf>>(MAX_CACHED_TOOLS);

/**
 * Whether a call gave an answer, but did not do its job: a declined refund, or a verification that the person failed.
 * Its result still gives facts. A lookup has done its job whatever it found, even a failed payment.
 */
export function wasUnsuccessful(tool: string, result: Fields) {
  const job = jobs.get(tool) ?? jobOf(tool);
  jobs.set(tool, job);
  if (job === "reading") return false;
  const verifies = job === "verifying";
  // A tool may answer with the record that it changed, whose status is then not the call's.
  const hasOwnStatus = verifies || !Object.keys(result).some(isRecordId);
  return Object.entries(result).some(([key, value]) => {
    if (value === false) return SUCCESS_KEY.test(key) || (verifies && PASSED_KEY.test(key));
    if (typeof value !== "string" || value.length > 120 || !hasOwnStatus || !OUTCOME_KEY.test(key)) return false;
    return FAILED_WORD.test(value) || (verifies && NOT_PASSED_WORD.test(value));
  });
}
