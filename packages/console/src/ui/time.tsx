export function Time({ at }: { at: string }) {
  return <time dateTime={at}>{new Date(at).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" })}</time>;
}
