import { isIPv4, isIPv6 } from "node:net";
import { lookUp } from "./lexicon/lexicon.ts";
import { anyOf, before, isReference } from "./nearby.ts";
import { spansOf } from "./spans.ts";

const DOMAIN = String.raw`(?!\dx\.(?:png|jpe?g))(?:[\p{L}\p{M}\p{N}-]{1,63}\.){1,8}(?:xn--[a-z\d-]+|\p{L}{2,63})`;
const AT = /@|%40| ?[[(]at[\])] ?/;
const LOCAL = String.raw`\p{L}\p{M}\p{N}_%+&.'-`;
// Starting only where a word starts keeps a long word from being read once for each of its letters.
const EMAIL = new RegExp(String.raw`(?<![${LOCAL}])['.-]*([\p{L}\p{N}_+][${LOCAL}]*(?:${AT.source})${DOMAIN})`, "gu");

export function findEmails(text: string) {
  return AT.test(text) ? spansOf(text, EMAIL, "e-mail") : [];
}

/** A mention, as in "ask @jsmith". Not a package ("@types/node") or a price ("3 @ 5"). */
const HANDLE = /(?<=(?<![^\s("',;:])@)\p{L}[\p{L}\p{N}_.-]{0,38}[\p{L}\p{N}](?![\p{L}\p{N}_/(-]|\.\p{L})/gu;

/** One made of ordinary words, such as "@finance" or "@support-team", is a group. */
const isPersonal = (handle: string) =>
  handle
    .toLowerCase()
    .split(/[_.-]/)
    .filter(Boolean)
    .map(lookUp)
    .some((word) => word.is("usualGivenName") || !(word.is("commonEnglish") || word.is("englishStopWord")));

export const findHandles = (text: string) => (text.includes("@") ? spansOf(text, HANDLE, "name", isPersonal) : []);

const IPV4 = /(?<![A-Za-z\d]|\d\.)\d{1,3}(?:\.\d{1,3}){3}(?![A-Za-z\d]|\.\d)/g;
const IPV6 = /(?<!\w)(?:[\da-f]{1,4}|(?=::))(?::{1,2}[\da-f]{1,4}){1,7}(?:(?:\.\d{1,3}){3}|::)?(?!\w)/gi;
const NETWORK = /(?:\b|_)(?:ips?|ipv4|address|host|server|dns|proxy|vpn|gateway|from|https?)\b[^.]*$/i;
const VERSION = new RegExp(
  String.raw`\b${anyOf(String.raw`
    v\.? ver\.? versions? build release firmware driver patch sdk chrome edge firefox section clause paragraph
    (?:up|down)graded? app ios android macos windows
  `)}(?:[ :/]{1,2}(?:is|was|from|to|and|or|[\d.]{7,15},?)){0,4}[ :/]{1,2}$`,
  "i",
);

export function findIps(text: string) {
  const v4 = spansOf(text, IPV4, "ip", (value, start, end) => {
    if (!isIPv4(value.replace(/\b0+(?=\d)/g, ""))) return false;
    const lead = before(text, start);
    if (VERSION.test(lead) || isReference(text, start, end)) return false;
    // 2.4.1.0 is more often a version, and 1.250.000.000 an amount.
    const isDoubtful = /^\d\.\d\d?\.\d\.\d$|^[1-9]\d*\.\d{3}\.\d{3}\.000$/.test(value);
    return !isDoubtful || NETWORK.test(lead);
  });
  return [...v4, ...spansOf(text, IPV6, "ip", (value) => /\d/.test(value) && isIPv6(value))];
}
