import { OverruleError } from "@overrule/core";

/**
 * Throws unless every entry is an exact origin. A wildcard would let any site use the session
 * cookie.
 */
export function checkOrigins(origins: readonly string[]) {
  for (const origin of origins) {
    if (URL.canParse(origin) && new URL(origin).origin === origin && !origin.includes("*")) continue;
    throw new Error(`"${origin}" is not an origin. Write it as https://shop.example, with no path and no wildcard.`);
  }
}

function isOwnPage({ headers, url }: Request, origin: string | null) {
  // Prefer Sec-Fetch-Site: the browser sets it, so proxies cannot skew it. It is not sent over
  // plain HTTP, except to localhost.
  const site = headers.get("sec-fetch-site");
  if (site) return site === "same-origin" || site === "none";
  if (origin === null) return true;
  // A page cannot set X-Forwarded-Host on a request to another origin without a preflight.
  const hosts = [headers.get("x-forwarded-host")?.split(",")[0]?.trim(), headers.get("host") ?? new URL(url).host];
  return URL.canParse(origin) && hosts.includes(new URL(origin).host);
}

/** CSRF protection for cookie-authenticated requests. */
export function refuseCrossSite(request: Request, origins: readonly string[] = []) {
  const origin = request.headers.get("origin");
  if (!isOwnPage(request, origin) && !origins.includes(origin ?? "")) {
    throw new OverruleError(
      403,
      "cross_site",
      "This request came from a page of another origin. To allow that page, list it in `origins`, or with `overrule serve --origin`. A proxy must pass on Host or X-Forwarded-Host.",
    );
  }
  // A browser that sends neither header still needs a CORS preflight to send JSON cross-origin.
  if (request.method === "POST" && !/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw new OverruleError(415, "not_json", "Send the body with `Content-Type: application/json`.");
  }
}
